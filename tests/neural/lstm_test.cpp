#include <algorithm>

#include <hwy/targets.h>

#include "core/random.h"
#include "reference.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

std::vector<float> draws(RandomStream& random, std::size_t count, double size) {
    std::vector<float> values(count);
    std::ranges::generate(values, [&] { return static_cast<float>(size * random.normal()); });
    return values;
}

double largestGap(std::span<const float> ours, std::span<const float> theirs) {
    double gap = ours.size() == theirs.size() ? 0 : INFINITY;
    for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
        const double apart = std::abs(ours[i] - theirs[i]);
        if (!(apart <= gap)) gap = std::isnan(apart) ? INFINITY : apart;
    }
    return gap;
}

}  // namespace

class LstmTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { hwy::DisableTargets(0); }

    void itAnswersAsLibTorchsOwnLstm_data() {
        QTest::addColumn<qint64>("disabled");
        QTest::newRow("the widest lanes") << qint64{0};
        QTest::newRow("AVX2") << qint64{HWY_AVX3};
        QTest::newRow("SSE2") << qint64{HWY_AVX3 | HWY_AVX2};
    }

    void itAnswersAsLibTorchsOwnLstm() {
        QFETCH(const qint64, disabled);
        hwy::DisableTargets(disabled);
        RandomStream random(1, "shapes");
        for (int trial = 0; trial < 12; ++trial) {
            Sequences sequences{
                .steps = 1 + 3 * trial, .width = 1 + 5 * trial % 23, .outputs = 1 + trial};
            sequences.values =
                draws(random, (1 + std::size_t{7} * trial) * sequences.steps * sequences.width,
                      trial == 5 ? 100 : 1);
            Network network{16 * (1 + trial % 2)};
            network.weights = draws(random, network.weightCount(sequences.width), 0.2);

            const ReferenceRun expected = referenceRun(network, sequences);
            VERIFY_NEAR(largestGap(neuralModule().run(network, sequences), expected.answers), 0.0,
                        5e-5);
            const GateTrace trace = neuralModule().trace(network, sequences);
            VERIFY_NEAR(largestGap(std::span(trace.cell).last(network.units), expected.lastCell),
                        0.0, 5e-5);
        }
    }

    // With weights of zero, each gate is the sigmoid of its own bias, and the cell a geometric sum.
    void eachGateIsTheOneThatItIsCalled() {
        Network network{16};
        network.weights.resize(network.weightCount(1));
        const std::array biases{-1.0F, 0.5F, 0.3F, 2.0F};
        for (int i = 0; i < 64; ++i) network.weights[17 * 64 + i] = biases.at(i / 16);
        const GateTrace trace = neuralModule().trace(network, {.steps = 3, .values = {0, 0, 0}});
        const auto sigmoid = [](double x) { return 1 / (1 + std::exp(-x)); };
        VERIFY_NEAR(trace.input.back(), sigmoid(-1), 1e-6);
        VERIFY_NEAR(trace.forget.back(), sigmoid(0.5), 1e-6);
        VERIFY_NEAR(trace.output.back(), sigmoid(2), 1e-6);
        VERIFY_NEAR(trace.cell.back(),
                    sigmoid(-1) * std::tanh(0.3) * (1 + sigmoid(0.5) + std::pow(sigmoid(0.5), 2)),
                    1e-6);
    }

    void itLearnsAsAutogradDoesWithEachLossTerm() {
        RandomStream random(2, "training");
        Sequences sequences{.steps = 6, .width = 3, .outputs = 2};
        sequences.values = draws(random, std::size_t{20} * 6 * 3, 1);
        Goals goals{draws(random, 40, 2), std::vector(40, -0.1F), draws(random, 40, 0.1),
                    draws(random, 40, 0.3)};
        for (float& highest : goals.highest) highest = std::abs(highest);
        goals.targets[3] = NAN;
        goals.highest[4] = goals.highestWhileSouring[5] = INFINITY;
        // The held-out sequences are the training ones again, so that the last epoch is the best.
        for (auto* values : {&sequences.values, &goals.targets, &goals.lowest, &goals.highest,
                             &goals.highestWhileSouring})
            std::ranges::copy(std::vector(*values), std::back_inserter(*values));
        Network start{32};
        start.weights = draws(random, start.weightCount(3), 0.2);

        std::vector<float> before = start.weights;
        for (const Penalties penalties :
             {Penalties{}, {.bounds = 3}, {.souring = 3}, {.size = 3}}) {
            int epochs = 0;
            const NetworkTraining training{
                .epochs = 8,
                .patience = 8,
                .learningRate = 0.002,
                .penalties = penalties,
                .validationFrom = 20,
                .permutation = [&](std::size_t count) { return random.permutation(count); },
                .throwIfCancelled = [] {},
                .onEpoch = [&](const Loss&) { ++epochs; }};
            const Network trained = neuralModule().train(start, sequences, goals, training);
            QCOMPARE(epochs, 8);
            VERIFY_NEAR(largestGap(trained.weights,
                                   referenceTraining(start, sequences, goals, training).weights),
                        0.0, 2e-4);
            QVERIFY(largestGap(trained.weights, std::exchange(before, trained.weights)) > 0.005);
        }
    }
};

DIGESTWIN_TEST(LstmTest)

}  // namespace digestwin::testing

#include "lstm_test.moc"
