#pragma once

#include "learn/forecast/conformal.h"
#include "studies/forecast/options.h"
#include "studies/training_result.h"

namespace digestwin {

struct OutlookOptions {
    /// The log with rows appended, or those rows alone. Where both have a day, this one counts.
    std::shared_ptr<const PlantLog> newerLog;

    /// Any of the feed columns on any of the coming days. The rest is taken from rows of the log
    /// after its last gas, or else from the same weekday a week before.
    Table plan;
};

/// The days after a log ends.
struct Outlook {
    std::string title;
    Table days;  ///< `predicted`, `lower`, `upper`, and the columns of PhysicsAudit.
    Table plan;  ///< The feed that was assumed. It has no columns unless the model takes a plan.
    Sheet sheet;
    Figure figure;
    std::vector<std::string> notes;

    /// `days`, with the plan beside them, so that the file can be edited and given as a plan.
    [[nodiscard]] std::string csv() const;
};

/// The champion of a forecast study, fitted on its whole log, and ready to forecast past it.
class FittedForecast {
public:
    /// Reads the study's log again. Throws InputError if the model cannot run here.
    explicit FittedForecast(const TrainingResult& result);

    /// With a band for each day ahead, from the errors of the model's backtest.
    static SavedModel pack(const Forecaster& forecaster, const Forecasts& backtest, int horizon,
                           int updateDays);

    [[nodiscard]] const InputFile& log() const { return options_.log; }
    [[nodiscard]] const Mapping& mapping() const { return options_.log.mapping; }

    [[nodiscard]] const std::string& logPath() const { return options_.log.source->path(); }

    /// Reads a newer log as the model's own was read, but for what `read` says.
    [[nodiscard]] std::shared_ptr<const PlantLog> readNewerLog(const std::string& path,
                                                               const ReadOptions& read) const;

    /// Reads a table of days and amounts, whose headings are those of the model's feeds.
    [[nodiscard]] Table readPlan(const std::string& path, const ReadOptions& read) const;

    /// The log at its last gas, with a row for each day up to the horizon.
    struct Present {
        ForecastOptions options;
        DailyLog log;
        int origin = 0;
        Table plan;
        std::vector<std::vector<double>>
            logged;                      ///< Each feed on those days, where the log has it.
        std::vector<double> halfWidths;  ///< They have also learnt from the appended rows.
        std::vector<std::string> notes;
    };

    [[nodiscard]] Present presentOf(const OutlookOptions& given, const Monitor& monitor) const;
    [[nodiscard]] const Forecaster& forecaster() const { return *forecaster_; }

    [[nodiscard]] Outlook predict(const OutlookOptions& given, const Monitor& monitor = {}) const;

private:
    ForecastOptions options_;
    std::string model_;
    std::string targetLabel_;
    std::string caution_;
    bool synthetic_;
    int updateDays_ = 1;
    std::shared_ptr<const Forecaster> forecaster_;
    std::vector<ConformalBand> bands_;
};

/// The options of a finished forecast study, with its log read again from the bytes that it keeps.
ForecastOptions forecastOptionsOf(const TrainingResult& result);

/// `lower` and `upper`.
std::vector<Column> intervalColumns(std::span<const Interval> intervals, const std::string& unit);

QJsonObject toJson(const Outlook& outlook);

}  // namespace digestwin
