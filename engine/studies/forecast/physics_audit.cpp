#include "studies/forecast/physics_audit.h"

#include <fmt/format.h>

#include "audit/stability.h"
#include "core/text.h"
#include "learn/forecast/physics_limits.h"
#include "learn/metrics.h"

namespace digestwin {

PhysicsAudit::PhysicsAudit(const ForecastOptions& options, const DailyLog& log)
    : options_(options), log_(log) {}

void PhysicsAudit::add(int origin, int lead, double forecast, const TrainingRange& range) {
    const LogView view(log_, origin);
    days_.push_back({origin + lead, forecast, ceilingsOf(view)[lead - 1],
                     view.vfaOverAlkalinity().heldAt(origin, LogView::kInputLifeDays),
                     range.leftBy(view, lead)});
}

std::vector<Column> PhysicsAudit::columns() const {
    const std::string& unit = log_.target.unit;
    std::vector<Column> all{{"ceiling", unit},
                            {"above_ceiling"},
                            {"corrected", unit},
                            {"vfa_alk"},
                            {"outside_training"}};
    for (const Day& day : days_) {
        const double above = day.forecast > day.ceiling ? 1 : 0;
        auto column = all.begin();
        for (const double value :
             {day.ceiling, std::isnan(day.ceiling) ? kMissing : above, day.corrected(),
              day.vfaOverAlkalinity, day.outside.empty() ? 0.0 : 1.0})
            (column++)->values.push_back(value);
    }
    return all;
}

Sheet PhysicsAudit::sheet() const {
    const std::string& unit = log_.target.unit;
    Sheet sheet{.id = "audit",
                .title = "Physics audit",
                .finding = finding(),
                .headings = {{"time", "Day"},
                             {"predicted", withUnit("Raw", unit)},
                             {"ceiling", ceilingLabel(options_.gasName())},
                             {"flag", "Flag"},
                             {"corrected", "Corrected"},
                             {"vfa_alk", "VFA/ALK"},
                             {"stability", "Stability"},
                             {"outside_training", "Out of range"}}};
    const StabilityLimits limits(options_.settings);
    for (const Day& day : days_) {
        const char* flag = day.forecast > day.ceiling ? "above ceiling" : "";
        sheet.rows.push_back({formatDay(log_.firstDay + day.row, options_.log.table.calendar),
                              day.forecast, day.ceiling,
                              std::isnan(day.ceiling) ? "not audited" : flag, day.corrected(),
                              day.vfaOverAlkalinity,
                              std::string(std::isnan(day.vfaOverAlkalinity)
                                              ? ""
                                              : nameOf(stabilityOf(day.vfaOverAlkalinity, limits))),
                              joined(day.outside)});
    }
    return sheet;
}

std::string PhysicsAudit::finding() const {
    std::size_t audited = 0;
    std::size_t above = 0;
    std::size_t observedAbove = 0;
    std::size_t outside = 0;
    std::vector<double> squares;
    for (const Day& day : days_) {
        const double observed = log_.target.values[day.row];
        audited += std::isnan(day.ceiling) ? 0 : 1;
        above += day.forecast > day.ceiling ? 1 : 0;
        observedAbove += observed > day.ceiling ? 1 : 0;
        outside += day.outside.empty() ? 0 : 1;
        squares.push_back(std::pow(observed - day.corrected(), 2));
    }
    std::string text =
        audited == 0
            ? "No day has a ceiling, as the load is not known, so no forecast is corrected."
            : fmt::format("{} of {} days ({} %) have a ceiling. Forecasts above it: {}.", audited,
                          days_.size(), 100 * audited / days_.size(), above);
    if (const double rmse = std::sqrt(meanOf(squares)); above > 0 && !std::isnan(rmse))
        text += fmt::format(" Corrected, the RMSE is {}.", formatQuantity(rmse, log_.target.unit));
    if (observedAbove > 0) {
        text += fmt::format(
            " Days with measured gas above it: {}, so check the feeds, their strengths and the "
            "units.",
            observedAbove);
    }
    return text + fmt::format(" Days with an input outside the training range: {}.", outside);
}

std::string ceilingLabel(std::string_view targetLabel) {
    return targetLabel.starts_with("Methane") ? "Methane ceiling" : "Biogas ceiling";
}

}  // namespace digestwin
