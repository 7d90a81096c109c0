#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include <QJsonObject>

#include "core/random.h"
#include "process/scenario.h"
#include "studies/codigestion/feedstock.h"
#include "studies/input_file.h"
#include "studies/plant_warnings.h"

namespace digestwin {

enum class GasKind : std::uint8_t { Methane, Biogas };

/// The horizon, and the settings of the audits and of the models.
const ParameterTable& forecastParameters();

/// What the user knows of a feed that the log does not say. It serves the ceiling alone.
struct FeedFacts {
    std::optional<double> yieldNlPerGVs;     ///< The most methane. By default, `vs_yield`.
    std::optional<double> assumedVsPercent;  ///< Of fresh mass, on days without a recent sample.

    /// Throws InputError for a number that is out of range.
    void validate(const std::string& feed) const;
};

struct ForecastOptions {
    static constexpr std::size_t kMostColumns = 50;  ///< Of feed and inputs together.

    static constexpr const char* kNoFeedstock = "none";

    InputFile log;
    std::string target;
    std::string reactor;  ///< Picks among the series of a column whose rows are by reactor.
    GasKind gas = GasKind::Biogas;
    std::string unit;  ///< Of the target, if its heading states none.
    std::vector<std::string> feeds;
    std::vector<std::string> inputs;
    std::vector<DigesterColumns> digesters;
    std::map<std::string, FeedFacts> feedFacts;   ///< By the feed's column.
    std::map<std::string, Feedstock> feedstocks;  ///< The same, for the Gompertz model's spans.
    bool feedPlanKnown = false;
    bool poolReactors = false;  ///< Also learn from the log's other reactors.
    bool fullStudy = false;     ///< Also run the window study and the ablation.
    bool codigestion = false;   ///< Also run the fold ensemble, the hybrid and their offsets.
    std::string testFrom;  ///< An ISO date or a day number. If empty, the last fifth is the test.
    std::string model;     ///< If empty, the best on validation.
    std::string baseline = "linear";  ///< What the physics-guided network corrects.
    std::optional<Scenario> twin;     ///< What the twin model starts from, if not the usual one.
    ParameterSet settings{forecastParameters()};
    Seed seed = kDefaultSeed;

    /// The daily column of that name, for the chosen reactor.
    [[nodiscard]] std::size_t columnOf(const std::string& name) const {
        return log.indexOf(name, reactor);
    }

    /// Gives each feed without an entry the one that its heading names, if any.
    void matchFeedstocks(const FeedstockLibrary& library);

    /// Throws InputError unless `name` is in the library, or is kNoFeedstock.
    void chooseFeedstock(const std::string& feed, const std::string& name,
                         const FeedstockLibrary& library);

    /// "Methane" or "Total biogas".
    [[nodiscard]] std::string gasName() const;
};

std::optional<GasKind> gasKindOf(Role role);

// By role, the columns that bear on the reactor of a target column, or on the whole plant.
std::vector<std::string> feedsFor(const PlantLog& log, std::size_t target);
std::vector<std::string> inputsFor(const PlantLog& log, std::size_t target);

/// All but the log.
QJsonObject toJson(const ForecastOptions& options);
ForecastOptions forecastOptionsOf(const QJsonValue& json, InputFile log);

}  // namespace digestwin
