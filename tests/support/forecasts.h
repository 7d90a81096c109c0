#pragma once

#include <fmt/format.h>

#include "studies/forecast/forecast.h"
#include "support/edition.h"
#include "support/support.h"

namespace digestwin::testing {

inline constexpr int kLogDays = 300;
inline constexpr int kTestFrom = 240;

/// For a log as syntheticLog writes it, with the columns that their roles suggest.
inline ForecastOptions optionsFor(const std::string& csv, int horizon = 1, bool feedPlan = false) {
    ForecastOptions options{.log = logOf(csv),
                            .target = "Biogas (m3/d)",
                            .feeds = {"Feed (t/d)"},
                            .feedPlanKnown = feedPlan};
    options.digesters = proposeDigesters(options.log, options.log.notes);
    options.testFrom =
        formatDay(options.log.table.days.front() + kTestFrom, options.log.table.calendar);
    options.settings.set("horizon", horizon);
    options.settings.set("rounds", 30);
    options.settings.set("epochs", 10);
    options.settings.set("ensemble_folds", 3);
    return options;
}

inline std::vector<std::string> runnableModels() {
    std::vector<std::string> models = forecastModels();
    std::erase_if(models, [](const std::string& model) {
        return !hasNetworks() && candidateNamed(model).family == Candidate::Family::Neural;
    });
    return models;
}

/// Gives a test's data a row for every model, and perhaps one for the champion.
inline void addRowForEachModel(bool champion = true) {
    QTest::addColumn<std::string>("model");
    if (champion) QTest::newRow("the champion") << std::string();
    for (const std::string& model : runnableModels()) QTest::newRow(model.c_str()) << model;
}

}  // namespace digestwin::testing
