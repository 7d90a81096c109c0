#include "learn/forecast/recurrent_forecaster.h"

#include <algorithm>
#include <cmath>

#include "learn/forecast/physics_limits.h"
#include "learn/metrics.h"
#include "learn/shapley.h"

namespace digestwin {
namespace {

constexpr int kLongestHistoryDays = 2000;

/// Goals as corrections to the baseline, in the target's unit.
void appendGoals(const LogView& outcomes, const LogView& view, const Path& baseline, Goals& goals) {
    const Path ceilings = ceilingsOf(view);
    for (int lead = 1; lead <= view.horizon(); ++lead) {
        const int row = view.origin() + lead;
        const auto correction = [&](double gas) {
            return static_cast<float>(gas - baseline[lead - 1]);
        };
        const auto bound = [&](double gas) { return std::isnan(gas) ? INFINITY : correction(gas); };
        goals.targets.push_back(correction(outcomes.target()[row]));
        goals.lowest.push_back(correction(0));
        goals.highest.push_back(bound(ceilings[lead - 1]));
        goals.highestWhileSouring.push_back(bound(
            row <= outcomes.origin() ? souringLimit(outcomes, view.origin(), row) : kMissing));
    }
}

/// Divides the goals by their typical size, and returns that.
double standardise(Goals& goals) {
    const std::vector<double> targets(goals.targets.begin(), goals.targets.end());
    const double typical = robustSizeOf(targets);
    const double scale = typical > 0 ? typical : 1;
    for (auto* values :
         {&goals.targets, &goals.lowest, &goals.highest, &goals.highestWhileSouring}) {
        for (float& value : *values) value = static_cast<float>(value / scale);
    }
    return scale;
}

}  // namespace

const ParameterTable& networkParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "window", .symbol = "Window", .unit = "d", .group = "Networks",
         .standard = 7, .minimum = 1, .maximum = 60,
         .help = "Days of measurements that a network reads", .whole = true},
        {.key = "epochs", .symbol = "Epochs", .group = "Networks",
         .standard = 60, .minimum = 1, .maximum = 1000, .scale = Scale::Log,
         .help = "Most passes over the training days", .whole = true},
        {.key = "epoch_patience", .symbol = "Patience", .group = "Networks",
         .standard = 6, .minimum = 1, .maximum = 1000, .scale = Scale::Log,
         .help = "Epochs without a better validation loss before training stops", .whole = true},
        {.key = "network_rate", .symbol = "Rate", .group = "Networks",
         .standard = 0.003, .minimum = 0.0001, .maximum = 0.1, .scale = Scale::Log,
         .help = "Learning rate of the AdamW optimiser"},
        {.key = "seeds", .symbol = "Seeds", .group = "Networks",
         .standard = 5, .minimum = 2, .maximum = 30,
         .help = "Repeats of each window, and of each ablation, in the full study", .whole = true},
        {.key = "lambda_bounds", .symbol = "λ_bounds", .group = "Physics-guided loss",
         .standard = 1, .minimum = 0, .maximum = 20,
         .help = "Weight of a forecast's excess over its ceiling, or below zero"},
        {.key = "lambda_stability", .symbol = "λ_stability", .group = "Physics-guided loss",
         .standard = 1, .minimum = 0, .maximum = 20,
         .help = "Weight of a rise in yield while VFA/ALK worsens to Warning or Critical"},
        {.key = "lambda_size", .symbol = "λ_size", .group = "Physics-guided loss",
         .standard = 0.5, .minimum = 0, .maximum = 20,
         .help = "Weight of the size of the correction to the baseline"},
    };
    // clang-format on
    return kTable;
}

NetworkSettings NetworkSettings::plain(const ParameterSet& parameters) {
    return {.units = 32,
            .windowDays = parameters.whole("window"),
            .epochs = parameters.whole("epochs"),
            .patience = parameters.whole("epoch_patience"),
            .learningRate = parameters["network_rate"]};
}

NetworkSettings NetworkSettings::physicsGuided(const ParameterSet& parameters) {
    NetworkSettings settings = plain(parameters);
    settings.units = 16;
    settings.penalties = {parameters["lambda_bounds"], parameters["lambda_stability"],
                          parameters["lambda_size"]};
    return settings;
}

RecurrentForecaster::RecurrentForecaster(std::shared_ptr<const Forecaster> baseline,
                                         const NetworkSettings& settings,
                                         const RandomStream& random)
    : baseline_(std::move(baseline)), recipe_(std::make_unique<Recipe>(Recipe{settings, random})) {}

// The units, the window, the scale, the count of columns, their scales, and the weights.
SavedModel RecurrentForecaster::save() const {
    const std::vector<double>& scales = encoder_.scales();
    SavedModel saved{
        .kind = kKind,
        .numbers = {1.0 * units(), 1.0 * windowDays(), scale_, static_cast<double>(scales.size())},
        .parts = {baseline_->save()}};
    saved.numbers.insert(saved.numbers.end(), scales.begin(), scales.end());
    saved.numbers.insert(saved.numbers.end(), network_.weights.begin(), network_.weights.end());
    return saved;
}

RecurrentForecaster::RecurrentForecaster(const SavedModel& saved) {
    const std::span n = saved.numbers;
    saved.require(saved.parts.size() == 1 && n.size() > 4 && n[0] >= 1 && n[0] <= 1024 &&
                  n[1] >= 1 && n[1] <= 1000 && n[3] >= 1 &&
                  4 + n[3] < static_cast<double>(n.size()));
    const auto weights = n.begin() + 4 + static_cast<std::ptrdiff_t>(n[3]);
    baseline_ = loadForecaster(saved.parts.front());
    encoder_ = {static_cast<int>(n[1]), {n.begin() + 4, weights}};
    network_.units = static_cast<int>(n[0]);
    network_.weights = toSingle({weights, n.end()});
    scale_ = n[2];
}

void RecurrentForecaster::fit(const LogView& history, const Monitor& monitor) {
    const NetworkSettings& settings = recipe_->settings;
    encoder_ = SequenceEncoder(history, settings.windowDays);
    Sequences sequences = encoder_.shapeFor(history);
    Goals goals;
    // Counted from the last measurement, so that a long gap leaves something to learn from.
    const int last = history.target().lastKnownRow(history.origin());
    forEachPastOrigin(
        history, last - kLongestHistoryDays, [&](const LogView& outcomes, const LogView& view) {
            monitor.throwIfCancelled();
            if (std::isnan(
                    outcomes.target().heldAt(view.origin() + view.horizon(), view.horizon())))
                return;
            const Path baseline = baseline_->forecast(view);
            encoder_.append(view, baseline, sequences);
            appendGoals(outcomes, view, baseline, goals);
        });
    scale_ = standardise(goals);
    network_ = untrained({settings.units}, sequences.width, recipe_->random);
    epochs_.clear();
    if (sequences.size() < 2) return;

    network_ = neuralModule().train(
        network_, sequences, goals,
        {.epochs = settings.epochs,
         .patience = settings.patience,
         .learningRate = settings.learningRate,
         .penalties = settings.penalties,
         .validationFrom = sequences.size() * 5 / 6,
         .permutation = [&](std::size_t count) { return recipe_->random.permutation(count); },
         .throwIfCancelled = [&] { monitor.throwIfCancelled(); },
         .onEpoch =
             [&](const Loss& loss) {
                 epochs_.push_back({loss.round, scale_ * loss.training, scale_ * loss.validation});
             }});
}

Sequences RecurrentForecaster::sequenceOf(const LogView& view, const Path& baseline) const {
    Sequences sequence = encoder_.shapeFor(view);
    if (network_.weights.size() != network_.weightCount(sequence.width)) refuseModel(kKind);
    encoder_.append(view, baseline, sequence);
    return sequence;
}

Path RecurrentForecaster::forecast(const LogView& view) const {
    Path path = baseline_->forecast(view);
    std::ranges::transform(
        path, neuralModule().run(network_, sequenceOf(view, path)), path.begin(),
        [&](double baseline, float answer) { return std::max(0.0, baseline + scale_ * answer); });
    return path;
}

ExplainedForecast RecurrentForecaster::explain(const LogView& view) const {
    const Sequences whole = sequenceOf(view, baseline_->forecast(view));
    ExplainedForecast players;
    std::vector<std::size_t> playerOf;  // For each value of a step.
    for (const Contribution& value : SequenceEncoder::describe(view)) {
        players.add(value);
        playerOf.push_back(std::ranges::find(players.parts, value.feature, &Contribution::feature) -
                           players.parts.begin());
    }

    const std::vector<double> row(whole.values.begin(), whole.values.end());
    const Attributions shapley =
        shapleyOfRow(row, playerOf, std::array{0.0}, [&](const FeatureRows& rows) {
            Sequences masked = encoder_.shapeFor(view);
            masked.values = toSingle(rows.values);
            const std::vector<float> answers = neuralModule().run(network_, masked);
            std::vector<double> worth;
            for (std::size_t i = 1; i <= rows.size(); ++i)
                worth.push_back(scale_ * answers[i * masked.outputs - 1]);
            return worth;
        });

    ExplainedForecast result = baseline_->explain(view);
    result.base += shapley.bases.front();
    for (std::size_t player = 0; player < players.parts.size(); ++player) {
        players.parts[player].shap = shapley.values[player];
        result.add(std::move(players.parts[player]));
    }
    result.floorAtZero();
    return result;
}

GateTrace RecurrentForecaster::trace(const LogView& view) const {
    return neuralModule().trace(network_, sequenceOf(view, baseline_->forecast(view)));
}

}  // namespace digestwin
