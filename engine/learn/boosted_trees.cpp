#include "learn/boosted_trees.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include <QThreadStorage>

#include <fmt/format.h>
#include <xgboost/c_api.h>

#include "core/text.h"

namespace digestwin {
namespace {

using Handle = std::shared_ptr<void>;

constexpr std::size_t kCheckRows = 8;

void check(int status) {
    if (status != 0) throw std::runtime_error(fmt::format("XGBoost failed: {}", XGBGetLastError()));
}

std::vector<float> toFloats(std::span<const double> values) {
    std::vector<float> floats(values.size());
    std::ranges::transform(values, floats.begin(), [](double value) {
        constexpr double kLargest = 1e30;  // XGBoost refuses infinity.
        return static_cast<float>(std::clamp(value, -kLargest, kLargest));
    });
    return floats;
}

Handle matrixOf(const FeatureRows& rows, int threads) {
    // This setting belongs to the calling thread, and caps the calls that take no count of their
    // own.
    check(XGBSetGlobalConfig(fmt::format(R"({{"verbosity": 0, "nthread": {}}})", threads).c_str()));
    DMatrixHandle matrix = nullptr;
    check(XGDMatrixCreateFromMat_omp(toFloats(rows.values).data(), rows.size(), rows.width,
                                     std::numeric_limits<float>::quiet_NaN(), &matrix, threads));
    return {matrix, XGDMatrixFree};
}

Handle matrixOf(const Samples& samples, int threads) {
    Handle matrix = matrixOf(samples.features, threads);
    check(XGDMatrixSetFloatInfo(matrix.get(), "label", toFloats(samples.targets).data(),
                                samples.size()));
    return matrix;
}

Handle boosterOf(const BoostedTrees::Plan& plan, int seed, int threads,
                 std::span<const DMatrixHandle> matrices) {
    BoosterHandle created = nullptr;
    check(XGBoosterCreate(matrices.data(), matrices.size(), &created));
    Handle booster(created, XGBoosterFree);
    const auto set = [&](const char* name, const auto& value) {
        check(XGBoosterSetParam(created, name, fmt::to_string(value).c_str()));
    };
    set("objective", "reg:squarederror");
    set("tree_method", "hist");
    set("nthread", threads);
    set("seed", seed);
    set("learning_rate", plan.rate);
    set("max_depth", plan.depth);
    set("subsample", plan.rowShare);
    set("colsample_bytree", plan.featureShare);
    set("max_bin", plan.bins);
    return booster;
}

void boost(const Handle& booster, const Handle& training, int fromRound, int toRound,
           const Monitor& monitor) {
    for (int round = fromRound; round < toRound; ++round) {
        monitor.throwIfCancelled();
        check(XGBoosterUpdateOneIter(booster.get(), round, training.get()));
    }
}

/// Reads "[7]\ttraining-rmse:12.5\tvalidation-rmse:13.1".
Loss lossOf(int round, std::string_view report) {
    const auto numberAfter = [&](std::size_t colon) {
        const std::string_view rest = report.substr(colon + 1);
        return parseNumber(rest.substr(0, rest.find('\t')))
            .value_or(std::numeric_limits<double>::max());
    };
    return {round, numberAfter(report.find(':')), numberAfter(report.rfind(':'))};
}

/// A backtest asks for a row at a time, and each new matrix would read the system's CPU quota.
DMatrixHandle threadProxy() {
    // Not thread_local, whose memory MinGW frees before it runs the destructor. It is never
    // destroyed, as the pool's threads outlive it otherwise.
    static auto& proxies = *new QThreadStorage<Handle>;
    if (!proxies.hasLocalData()) {
        check(XGBSetGlobalConfig(R"({"verbosity": 0})"));
        DMatrixHandle proxy = nullptr;
        check(XGProxyDMatrixCreate(&proxy));
        proxies.setLocalData(Handle(proxy, XGDMatrixFree));
    }
    return proxies.localData().get();
}

/// A copy of the values, or with `shap` of their parts, as XGBoost's buffer lasts only until this
/// thread's next call. `ask` takes the settings, and where to put the answer.
template <class Ask>
std::vector<double> run(bool shap, const Ask& ask) {
    const std::string config = fmt::format(
        R"({{"type": {}, "training": false, "iteration_begin": 0, "iteration_end": 0, "strict_shape": false, "missing": NaN}})",
        shap ? 2 : 0);
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* values = nullptr;
    check(ask(config.c_str(), &shape, &dimensions, &values));
    std::size_t count = 1;
    for (const bst_ulong extent : std::span(shape, dimensions)) count *= extent;
    const std::span result(values, count);
    return {result.begin(), result.end()};
}

}  // namespace

const ParameterTable& boostingParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "rounds", .symbol = "Rounds", .group = "XGBoost",
         .standard = 400, .minimum = 1, .maximum = 20000, .scale = Scale::Log,
         .help = "Most trees to grow", .whole = true},
        {.key = "learning_rate", .symbol = "Rate", .group = "XGBoost",
         .standard = 0.03, .minimum = 0.001, .maximum = 1, .scale = Scale::Log,
         .help = "Share of each tree's correction that is kept"},
        {.key = "max_depth", .symbol = "Depth", .group = "XGBoost",
         .standard = 3, .minimum = 1, .maximum = 16,
         .help = "Most splits from a tree's root to a leaf", .whole = true},
        {.key = "samples", .symbol = "Samples", .group = "XGBoost",
         .standard = 0.8, .minimum = 0.1, .maximum = 1,
         .help = "Share of the rows, and of the features, that each tree sees"},
        {.key = "patience", .symbol = "Patience", .group = "XGBoost",
         .standard = 40, .minimum = 1, .maximum = 1000, .scale = Scale::Log,
         .help = "Rounds without a better validation loss before training stops", .whole = true},
        {.key = "bins", .symbol = "Bins", .group = "XGBoost",
         .standard = 64, .minimum = 8, .maximum = 1024, .scale = Scale::Log,
         .help = "Values of a feature at which a tree may split. Fewer are faster", .whole = true},
    };
    // clang-format on
    return kTable;
}

std::string xgboostVersion() {
    int major = 0;
    int minor = 0;
    int patch = 0;
    XGBoostVersion(&major, &minor, &patch);
    return fmt::format("{}.{}.{}", major, minor, patch);
}

BoostedTrees::BoostedTrees(const Plan& plan, RandomStream random, int threads)
    : plan_(plan), seed_(random.librarySeed()), threads_(threads) {}

BoostedTrees::BoostedTrees(const ParameterSet& settings, const RandomStream& random, int threads)
    : BoostedTrees({settings.whole("rounds"), settings["learning_rate"],
                    settings.whole("max_depth"), settings["samples"], settings["samples"],
                    settings.whole("bins"), settings.whole("patience")},
                   random, threads) {}

std::vector<std::vector<double>> BoostedTrees::tryAll(std::span<const Plan> plans,
                                                      RandomStream random, const Samples& samples,
                                                      const FeatureRows& rows,
                                                      const Monitor& monitor) {
    const Handle training = matrixOf(samples, 1);
    const int seed = random.librarySeed();
    BoostedTrees trees(Plan{.rounds = 0}, random);
    std::vector<std::vector<double>> predictions;
    for (const Plan& plan : plans) {
        int grown = std::exchange(trees.plan_.rounds, plan.rounds);
        if (std::exchange(trees.plan_, plan) != plan || grown > plan.rounds || grown == 0) {
            trees.booster_ = boosterOf(plan, seed, 1, std::array{training.get()});
            grown = 0;
        }
        boost(trees.booster_, training, grown, plan.rounds, monitor);
        predictions.push_back(trees.predict(rows));
    }
    return predictions;
}

BoostedTrees::BoostedTrees(const SavedModel& saved) {
    saved.require(saved.numbers.size() >= 2 * kCheckRows &&
                  saved.numbers.size() % kCheckRows == 0 && !saved.bytes.empty());
    BoosterHandle created = nullptr;
    check(XGBoosterCreate(nullptr, 0, &created));
    booster_ = Handle(created, XGBoosterFree);
    saved.require(XGBoosterLoadModelFromBuffer(created, saved.bytes.data(), saved.bytes.size()) ==
                  0);
    check(XGBoosterSetParam(created, "nthread", "1"));
    checkRows_.assign(saved.numbers.begin() + kCheckRows, saved.numbers.end());
    const std::vector<double> now = predict({checkRows_, checkRows_.size() / kCheckRows});
    saved.require(std::ranges::equal(
        now, std::span(saved.numbers).first(kCheckRows),
        [](double a, double b) { return std::abs(a - b) <= 1e-5 * std::abs(b) + 1e-9; }));
}

// The numbers are the check rows' predictions, and then those rows.
SavedModel BoostedTrees::save() const {
    SavedModel saved{kKind, predict({checkRows_, checkRows_.size() / kCheckRows})};
    std::ranges::copy(checkRows_, std::back_inserter(saved.numbers));
    bst_ulong size = 0;
    const char* bytes = nullptr;
    check(XGBoosterSaveModelToBuffer(booster_.get(), R"({"format": "ubj"})", &size, &bytes));
    saved.bytes.assign(bytes, size);
    return saved;
}

void BoostedTrees::fit(const Samples& samples, const Monitor& monitor) {
    const auto checked = samples.features.slice(0, kCheckRows).values;
    checkRows_.assign(checked.begin(), checked.end());
    const std::size_t learnt = plan_.patience ? samples.holdOutStart() : samples.size();
    const Handle training = matrixOf(samples.slice(0, learnt), threads_);
    if (!plan_.patience) {
        booster_ = boosterOf(plan_, seed_, threads_, std::array{training.get()});
        boost(booster_, training, 0, plan_.rounds, monitor);
        return;
    }
    const Handle validation = matrixOf(samples.slice(learnt, samples.size()), threads_);
    std::array matrices{training.get(), validation.get()};
    std::array names{"training", "validation"};
    const Handle booster = boosterOf(plan_, seed_, threads_, matrices);
    const int rounds = plan_.rounds;
    const int patience = *plan_.patience;
    Loss best{.round = 1, .validation = std::numeric_limits<double>::infinity()};
    for (int round = 1; round <= rounds && round <= best.round + patience; ++round) {
        monitor.report("Growing trees", static_cast<double>(round) / rounds);
        boost(booster, training, round - 1, round, monitor);
        const char* report = nullptr;
        check(XGBoosterEvalOneIter(booster.get(), round - 1, matrices.data(), names.data(),
                                   matrices.size(), &report));
        const Loss loss = lossOf(round, report);
        if (loss.validation < best.validation) best = loss;
        if (monitor.onLoss) monitor.onLoss(loss);
    }

    BoosterHandle kept = nullptr;
    check(XGBoosterSlice(booster.get(), 0, best.round, 1, &kept));
    booster_ = Handle(kept, XGBoosterFree);
    check(XGBoosterSetParam(kept, "nthread", std::to_string(threads_).c_str()));
}

std::vector<double> BoostedTrees::predict(const FeatureRows& rows) const {
    const std::vector<float> floats = toFloats(rows.values);
    const std::string array =
        fmt::format(R"({{"data": [{}, true], "shape": [{}, {}], "typestr": "<f4", "version": 3}})",
                    reinterpret_cast<std::uintptr_t>(floats.data()), rows.size(), rows.width);
    return run(false, [&](const char* config, auto... answer) {
        return XGBoosterPredictFromDense(booster_.get(), array.c_str(), config, threadProxy(),
                                         answer...);
    });
}

std::vector<double> BoostedTrees::importances() const {
    bst_ulong used = 0;
    const char** names = nullptr;
    bst_ulong dimensions = 0;
    const bst_ulong* shape = nullptr;
    const float* scores = nullptr;
    check(XGBoosterFeatureScore(booster_.get(), R"({"importance_type": "total_gain"})", &used,
                                &names, &dimensions, &shape, &scores));
    std::vector<double> gains(checkRows_.size() / kCheckRows);
    for (bst_ulong i = 0; i < used; ++i) gains.at(std::stoul(names[i] + 1)) = scores[i];  // "f12"
    return gains;
}

Attributions BoostedTrees::explain(const FeatureRows& rows) const {
    // XGBoost ends each row with the base value.
    const std::vector<double> raw =
        run(true, [&, matrix = matrixOf(rows, threads_)](auto... arguments) {
            return XGBoosterPredictFromDMatrix(booster_.get(), matrix.get(), arguments...);
        });
    Attributions result{.width = rows.width};
    for (std::size_t i = 0; i < raw.size(); ++i) {
        (i % (rows.width + 1) == rows.width ? result.bases : result.values).push_back(raw[i]);
    }
    return result;
}

}  // namespace digestwin
