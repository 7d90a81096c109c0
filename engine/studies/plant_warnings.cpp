#include "studies/plant_warnings.h"

#include <algorithm>

#include <fmt/format.h>

#include "audit/baselines.h"
#include "audit/chemistry.h"
#include "audit/stability.h"
#include "process/run.h"

namespace digestwin {

PlantAudit auditIndicators(Indicators indicators, const ParameterSet& limits) {
    PlantAudit audit{std::move(indicators)};
    const StabilityLimits stability(limits);
    const ChemistryLimits chemistry(limits);
    const auto check = [&](const Table& table, Episode::Kind kind, Figure figure,
                           const auto& episodesOf, const auto& own) {
        for (const Column& column : table.columns) {
            figure.series.push_back(lineOverDays(column.name, table.days, column.values,
                                                 static_cast<int>(figure.series.size())));
            mergeEpisodes(audit.episodes, episodesOf(column.name, table.days, column.values, own));
        }
        figure.x = Axis::time(table.calendar);
        figure.synthetic = table.synthetic;
        if (!table.columns.empty()) audit.figures.emplace_back(kind, std::move(figure));
    };
    using enum Episode::Kind;
    check(audit.ratios, Stability,
          {.id = "stability",
           .title = "VFA/ALK",
           .y = {"VFA/ALK"},
           .guides = thresholdsOf(Run::kVfaOverAlkalinity, limits)},
          stabilityEpisodes, stability);
    for (const Column& ratio : audit.ratios.columns)
        mergeEpisodes(audit.episodes,
                      departureEpisodes(ratio.name, audit.ratios.days, ratio.values));
    check(audit.ph, Ph,
          {.id = "ph", .title = "pH", .y = {"pH"}, .guides = thresholdsOf(Run::kPh, limits)},
          phEpisodes, chemistry);
    check(audit.ammonia, Ammonia,
          {.id = "ammonia",
           .title = "Free ammonia",
           .y = {"Free ammonia as N", "mg/L"},
           .guides = thresholdsOf(Run::kFreeAmmonia, limits)},
          ammoniaEpisodes, chemistry);
    check(audit.yields, Yield,
          {.id = "yield",
           .title = "Yield against its baseline",
           .y = {"Gas per load", "%"},
           .guides = {{Guide::Kind::Horizontal, 100 * (1 - stability.yieldDrop), "Warning"}}},
          yieldEpisodes, stability.yieldDrop);
    return audit;
}

ParameterSet warningLimits() {
    static const ParameterTable kTable = [] {
        ParameterTable table = stabilityParameters();
        std::ranges::copy(chemistryParameters(), std::back_inserter(table));
        return table;
    }();
    return ParameterSet(kTable);
}

std::vector<Guide> thresholdsOf(std::string_view quantityKey, const ParameterSet& limits) {
    for (const auto& [key, prefix] :
         {std::pair(Run::kVfaOverAlkalinity, "vfa_alk"), std::pair(Run::kPh, "ph"),
          std::pair(Run::kFreeAmmonia, "nh3")}) {
        if (key != quantityKey) continue;
        return {{Guide::Kind::Horizontal, limits[fmt::format("{}_warning", prefix)], "Warning"},
                {Guide::Kind::Horizontal, limits[fmt::format("{}_critical", prefix)], "Critical"}};
    }
    return {};
}

}  // namespace digestwin
