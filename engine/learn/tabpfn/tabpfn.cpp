#include "learn/tabpfn/tabpfn.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "learn/metrics.h"
#include "learn/tabpfn/tokeniser.h"
#include "learn/tabpfn/weight_cache.h"

namespace digestwin {
namespace {

/// The makers' default, which sharpens each distribution a little.
constexpr double kTemperature = 0.9;

constexpr double kMostContextBytes = 2.0 * (1U << 30U);

bool allFinite(std::span<const double> values) {
    return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

void requireComplete(std::span<const double> values) {
    if (!allFinite(values)) throw InputError("TabPFN cannot take a missing or infinite value.");
}

/// It keeps one head's keys and values of each layer, and works on three whole tokens for each.
void requireRoom(const TabPfnNetwork& network, const TokenRows& rows, std::size_t count) {
    auto floats = static_cast<double>(3 * network.target.front().weights.shape[0]);
    for (const TabPfnNetwork::Layer& layer : network.layers)
        floats += static_cast<double>(2 * layer.downColumn.in.shape[2]);
    if (!network.thinkingRows.shape.empty()) count += network.thinkingRows.shape[0];
    if (floats * static_cast<double>(sizeof(float) * count * (rows.tokens + 1)) > kMostContextBytes)
        throw InputError("TabPFN would need over 2 GiB of memory. Give it fewer rows or inputs.");
}

void softmax(std::span<const float> logits, std::vector<double>& probabilities) {
    const double highest = std::ranges::max(logits);
    double sum = 0;
    for (std::size_t bar = 0; bar < logits.size(); ++bar)
        sum += probabilities[bar] = std::exp((logits[bar] - highest) / kTemperature);
    if (!std::isfinite(sum))
        throw InputError("These TabPFN weights give no numbers: they are damaged.");
    for (double& probability : probabilities) probability /= sum;
}

}  // namespace

struct TabPfn::Fitted {
    std::size_t width;
    std::vector<double> features;
    std::vector<double> targets;
    double mean;
    double deviation;
    Tokeniser tokenise;
    std::unique_ptr<const TabPfnContext> context;
};

TabPfn::TabPfn(std::shared_ptr<const TabPfnWeights> weights, TabPfnOptions options)
    : weights_(std::move(weights)), options_(std::move(options)) {
    if (options_.contextRows < 1 || options_.contextRows > kMostContextRows) {
        throw InputError("TabPFN's context cannot have {} rows. Choose from 1 to {}.",
                         options_.contextRows, kMostContextRows);
    }
}

TabPfn::~TabPfn() = default;

// The version, the count of samples, their targets, and their rows. The bytes are the SHA-256.
SavedModel TabPfn::save() const {
    SavedModel saved{kKind,
                     {weights_->version == TabPfnVersion::V2 ? 2 : 2.5,
                      static_cast<double>(fitted_->targets.size())},
                     weights_->sha256};
    std::ranges::copy(fitted_->targets, std::back_inserter(saved.numbers));
    std::ranges::copy(fitted_->features, std::back_inserter(saved.numbers));
    return saved;
}

TabPfn::TabPfn(const SavedModel& saved) : options_{.contextRows = kMostContextRows} {
    const std::span<const double> n = saved.numbers;
    saved.require(n.size() > 2 && allFinite(n) && (n[0] == 2 || n[0] == 2.5) && n[1] >= 1 &&
                  n[1] <= kMostContextRows && saved.bytes.size() == 64);
    const auto count = static_cast<std::size_t>(n[1]);
    saved.require((n.size() - 2) % count == 0 && n.size() - 2 > count);

    const TabPfnVersion version = n[0] == 2 ? TabPfnVersion::V2 : TabPfnVersion::V25;
    weights_ = TabPfnCache().load(version);
    if (weights_->sha256 != saved.bytes) {
        throw InputError(
            "This model was made with other weights of TabPFN {}, whose SHA-256 is {}. Add that "
            "file from {}, or run the study again.",
            nameOf(version), inQuotes(saved.bytes), hubPageOf(version));
    }
    fit({{n.subspan(2 + count), (n.size() - 2) / count - 1}, n.subspan(2, count)}, {});
}

void TabPfn::fit(const Samples& samples, const Monitor& monitor) {
    const std::size_t width = samples.features.width;
    if (samples.size() == 0) throw InputError("TabPFN has no rows to learn from.");
    if (width > kMostFeatures)
        throw InputError("TabPFN takes at most {} inputs, and was given {}.", kMostFeatures, width);
    requireComplete(samples.features.values);
    requireComplete(samples.targets);

    std::vector<std::size_t> chosen =
        RandomStream(options_.seed, "TabPFN context").permutation(samples.size());
    chosen.resize(std::min(chosen.size(), options_.contextRows));
    std::ranges::sort(chosen);
    std::vector<double> features;
    std::vector<double> targets;
    for (const std::size_t row : chosen) {
        std::ranges::copy(samples.features.slice(row, row + 1).values,
                          std::back_inserter(features));
        targets.push_back(samples.targets[row]);
    }

    // The bars were made for targets with a population deviation of 1.
    const double mean = meanOf(targets);
    const auto count = static_cast<double>(targets.size());
    const double deviation = count > 1 ? deviationOf(targets) * std::sqrt(1 - 1 / count) : 0;
    std::vector<float> scaled;
    for (const double target : targets)
        scaled.push_back(deviation > 0 ? static_cast<float>((target - mean) / deviation) : 0);

    Tokeniser tokenise({features, width}, *weights_);
    const TokenRows rows = tokenise({features, width});
    requireRoom(weights_->network, rows, targets.size());
    auto context = tabPfnModule().read(weights_->network, rows, scaled, [&](double fraction) {
        monitor.report("TabPFN", fraction);
    });
    fitted_ = std::make_unique<const Fitted>(width, std::move(features), std::move(targets), mean,
                                             deviation, std::move(tokenise), std::move(context));
}

void TabPfn::forEachDistribution(const FeatureRows& rows,
                                 const std::function<void(std::span<const double>)>& visit) const {
    if (!fitted_ || rows.width != fitted_->width) refuseModel(kKind);
    requireComplete(rows.values);
    constexpr std::size_t kBlock = TabPfnModule::kBlockRows;
    std::vector<double> probabilities(weights_->bars.size());
    for (std::size_t from = 0; from < rows.size(); from += kBlock) {
        const std::vector<float> logits = fitted_->context->logits(
            fitted_->tokenise(rows.slice(from, std::min(from + kBlock, rows.size()))),
            [this] { Monitor{options_.stop}.throwIfCancelled(); });
        for (std::size_t first = 0; first < logits.size(); first += probabilities.size()) {
            softmax(std::span(logits).subspan(first, probabilities.size()), probabilities);
            visit(probabilities);
        }
    }
}

std::vector<double> TabPfn::predict(const FeatureRows& rows) const {
    std::vector<double> means;
    forEachDistribution(rows, [&](std::span<const double> probabilities) {
        means.push_back(fitted_->mean + fitted_->deviation * weights_->bars.mean(probabilities));
    });
    return means;
}

std::vector<double> TabPfn::quantiles(const FeatureRows& rows,
                                      std::span<const double> levels) const {
    std::vector<double> found;
    forEachDistribution(rows, [&](std::span<const double> probabilities) {
        for (const double level : levels) {
            found.push_back(fitted_->mean +
                            fitted_->deviation * weights_->bars.quantile(probabilities, level));
        }
    });
    return found;
}

}  // namespace digestwin
