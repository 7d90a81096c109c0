#pragma once

#include <QJsonObject>

#include "process/batch.h"
#include "studies/explore/range.h"

namespace digestwin {

/// Something that an ensemble can record.
struct Output {
    std::string name;  ///< Its column in a saved run, without the tank if it is the worst tank's.
    std::string label;
    std::string unit;
    Probe probe;
};

std::vector<Output> outputsOf(const Scenario& scenario);

/// One of `count` about equal parts of a study's runs, from 1.
struct Shard {
    int number = 1;
    int count = 1;

    /// From "K/N".
    static Shard parse(std::string_view text);
};

enum class Design : std::uint8_t { MonteCarlo, Sobol, Sweep };

/// What stands for a run's days, as the setting `statistic` has it.
enum class Statistic : std::uint8_t { Mean, Last, Highest, Lowest };

/// Its name in a manifest.
std::string_view studyOf(Design design);

constexpr std::size_t mostRangesOf(Design design) {
    return design == Design::Sweep ? 2 : 40;
}

const ParameterTable& ensembleParameters(Design design);

struct EnsembleOptions {
    /// The places of two of the outputs that are always recorded.
    static constexpr std::size_t kMethane = 0;
    static constexpr std::size_t kVfaOverAlkalinity = 1;

    EnsembleOptions(Scenario base, Design kind)
        : scenario(std::move(base)), design(kind), settings(ensembleParameters(kind)) {}

    Scenario scenario;
    Design design;
    ParameterSet settings;
    std::vector<Range> ranges;
    std::vector<std::string> moreOutputs;  ///< By name.
    Shard shard;

    /// Throws InputError.
    void validate() const;

    /// Methane and the highest VFA/ALK; with chemistry, biogas and the lowest pH; then the others.
    [[nodiscard]] std::vector<Output> outputs() const;

    [[nodiscard]] bool ownFeeds() const;

    /// Of a sweep, along one range.
    [[nodiscard]] std::size_t pointsOf(std::size_t range) const;

    /// Of the whole study.
    [[nodiscard]] std::size_t runs() const;

    /// The first of the shard's runs, and the first after them.
    [[nodiscard]] std::pair<std::size_t, std::size_t> ownRuns() const;

    /// In a sweep of two parameters, the second changes fastest.
    [[nodiscard]] std::vector<Member> members(std::size_t first, std::size_t end) const;
};

QJsonObject toJson(const EnsembleOptions& options);

/// None unless the manifest is an ensemble's.
std::optional<Design> designOf(const QJsonObject& manifest);

EnsembleOptions ensembleOptionsOf(const QJsonObject& manifest, Scenario scenario);

}  // namespace digestwin
