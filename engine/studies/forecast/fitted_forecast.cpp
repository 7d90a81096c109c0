#include "studies/forecast/fitted_forecast.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "data/question.h"
#include "data/reading/numbers.h"
#include "studies/forecast/column_notes.h"
#include "studies/forecast/extended_log.h"
#include "studies/forecast/physics_audit.h"
#include "studies/forecast/problem.h"
#include "studies/manifest.h"
#include "studies/newer_rows.h"

namespace digestwin {
namespace {

constexpr const char* kKind = "fitted-forecast";

/// How the model did at its horizon on the rows that it has not learnt from. Empty if none.
std::string recordSince(const DailyLog& log, const Forecasts& forecasts, int firstRow,
                        const std::vector<double>& halfWidths) {
    std::vector<double> observed;
    std::vector<double> predicted;
    std::vector<double> last;
    int covered = 0;
    for (int row = firstRow; row < log.rows(); ++row) {
        const double error = forecasts.errorAt(row, log.horizon);
        if (std::isnan(error)) continue;
        observed.push_back(log.target.values[row]);
        predicted.push_back(forecasts.at(row, log.horizon));
        last.push_back(LogView(log, row - log.horizon).lastTarget());
        covered += std::abs(error) <= halfWidths[row] ? 1 : 0;
    }
    if (observed.empty()) return {};
    return fmt::format(
        "On the {} days that it could forecast since it was trained, the model's RMSE is {}, "
        "against persistence's {}, and its band held on {}.",
        observed.size(), formatQuantity(score(observed, predicted).rmse, log.target.unit),
        formatNumber(score(observed, last).rmse), covered);
}

Figure figureOf(const Table& ahead, const DailyLog& log, int origin, const std::string& label) {
    std::vector<int> days;
    std::vector<double> observed;
    for (int row = std::max(0, origin - std::max(28, 3 * log.horizon)); row <= origin; ++row) {
        days.push_back(log.firstDay + row);
        observed.push_back(log.target.values[row]);
    }
    // The forecast and its band fan out from the last measurement.
    const int last = log.target.lastKnown[origin];
    const auto fromLast = [&](const char* name) {
        std::vector<double> values = ahead.column(name).values;
        values.insert(values.begin(), log.target.values[last]);
        return values;
    };
    std::vector<int> coming = ahead.days;
    coming.insert(coming.begin(), log.firstDay + last);
    return {
        .id = "outlook",
        .title = "The days ahead",
        .x = Axis::time(ahead.calendar),
        .y = {label, log.target.unit},
        .series = {areaOverDays("90 % interval", coming, fromLast("lower"), fromLast("upper"), 1),
                   lineOverDays("Observed", days, observed, 0),
                   lineOverDays("Forecast", coming, fromLast("predicted"), 1)},
        .guides = {{Guide::Kind::Vertical, 1.0 * log.firstDay + origin}},
        .synthetic = ahead.synthetic};
}

/// The audit's sheet, with the band after the forecast.
Sheet withBand(Sheet audit, const Table& ahead) {
    audit.id = "outlook";
    audit.title = "Forecast";
    audit.headings.insert(audit.headings.begin() + 2, {{"lower", "90 % from"}, {"upper", "to"}});
    for (std::size_t row = 0; row < audit.rows.size(); ++row) {
        audit.rows[row].insert(audit.rows[row].begin() + 2, {ahead.column("lower").values[row],
                                                             ahead.column("upper").values[row]});
    }
    return audit;
}

}  // namespace

ForecastOptions forecastOptionsOf(const TrainingResult& result) {
    if (result.manifest["study"] != "forecast")
        throw InputError("This run is no forecast of a plant's log.");
    return forecastOptionsOf(result.manifest["options"],
                             importedLog(result.manifest["data"], result.source));
}

std::vector<Column> intervalColumns(std::span<const Interval> intervals, const std::string& unit) {
    std::vector<Column> columns{{"lower", unit}, {"upper", unit}};
    for (const auto& [lower, upper] : intervals) {
        columns.front().values.push_back(lower);
        columns.back().values.push_back(upper);
    }
    return columns;
}

// The number is the days between updates. The parts are the forecaster, and then the bands.
SavedModel FittedForecast::pack(const Forecaster& forecaster, const Forecasts& backtest,
                                int horizon, int updateDays) {
    SavedModel saved{.kind = kKind, .numbers = {1.0 * updateDays}, .parts = {forecaster.save()}};
    for (int lead = 1; lead <= horizon; ++lead) {
        ConformalBand band;
        band.follow(backtest, lead);
        saved.parts.push_back(band.save());
    }
    return saved;
}

FittedForecast::FittedForecast(const TrainingResult& result)
    : options_(forecastOptionsOf(result)),
      model_(result.model),
      targetLabel_(result.targetLabel),
      synthetic_(result.synthetic) {
    if (result.scoreOf(model_).test.rmse > result.scoreOf(kPersistence).test.rmse)
        caution_ = "This model did worse than persistence on its test days.";
    // Only what the champion needs is computed again.
    options_.model = model_;
    options_.codigestion = options_.fullStudy = false;
    const SavedModel saved = result.saveModel();
    if (saved.kind != kKind) {
        throw InputError(
            "This run keeps no model that this Digestwin can use for the days ahead. Run it again "
            "to get one.");
    }
    saved.require(saved.numbers.size() == 1 && saved.numbers.front() >= 1 &&
                  saved.numbers.front() < static_cast<double>(saved.parts.size()));
    updateDays_ = static_cast<int>(saved.numbers.front());
    forecaster_ = loadForecaster(saved.parts.front());
    for (const SavedModel& part : std::span(saved.parts).subspan(1)) bands_.emplace_back(part);
}

std::shared_ptr<const PlantLog> FittedForecast::readNewerLog(const std::string& path,
                                                             const ReadOptions& read) const {
    return digestwin::readNewerLog(options_.log, path, read);
}

Table FittedForecast::readPlan(const std::string& path, const ReadOptions& read) const {
    // A plan holds a day's amounts, also where the log reads a meter.
    Mapping given{.read = read};
    for (const std::string& feed : options_.feeds) {
        const std::size_t column = options_.columnOf(feed);
        for (const std::string& name :
             {options_.log.table.columns[column].name, options_.log.meanings[column].source}) {
            if (!name.empty() && given.find(name) == nullptr)
                given.columns.push_back(
                    {.name = name, .role = Role::Feedstock, .readings = Readings::Rate});
        }
    }
    const Import import = beginLike(options_.log, path, given);
    const InputFile plan = finishImport(import);
    inContext(inQuotes(path), [&] {
        plan.requireTime();
        for (const RawColumn& column : import.raw->columns) {
            for (const RawColumn::Text& text : column.texts) {
                if (given.find(column.name) == nullptr || isDash(column.labels[text.label]))
                    continue;
                throw InputError("{} on line {} is no amount of {}.",
                                 inQuotes(column.labels[text.label]), import.raw->lines[text.row],
                                 inQuotes(column.name));
            }
        }
        if (plan.table.columns.empty()) throw InputError("It has no column of numbers.");
    });
    return plan.table;
}

FittedForecast::Present FittedForecast::presentOf(const OutlookOptions& given,
                                                  const Monitor& monitor) const {
    const int horizon = static_cast<int>(bands_.size());
    Present present{options_};
    ForecastOptions& options = present.options;
    options.log.table.synthetic = synthetic_;
    if (!caution_.empty()) present.notes.push_back(caution_);
    if (given.newerLog) appendRows(options, *given.newerLog, present.notes);
    present.origin = lastGasDay(options) - options.log.table.days.front();
    for (const std::string& feed : options.feeds) {
        const Table& table = options.log.table;
        const std::vector<double> amounts = table.daily(table.columns[options.columnOf(feed)]);
        present.logged.emplace_back(amounts.begin() + present.origin + 1, amounts.end())
            .resize(horizon, kMissing);
    }
    present.plan = planAhead(options, horizon, given.plan, present.notes);
    std::vector<std::string> studyNotes;  // The study has given them.
    const DailyLog& log = present.log = dailyLogOf(options, updateDays_, studyNotes, monitor);
    if (log.horizon != horizon) refuseModel(kKind);
    for (const Track& feed : log.feeds) noteSilentFeed(feed, log.target, present.notes);
    if (updateDays_ > 1)
        present.notes.push_back(
            fmt::format("The gas is only logged every {} days, so the model has not been tried on "
                        "the days between.",
                        updateDays_));
    const int trainedTo = lastGasDay(options_) - log.firstDay;
    if (given.newerLog && present.origin == trainedTo)
        present.notes.emplace_back("The newer log has no gas after the model's own last day.");

    Forecasts since(log);
    since.fill(*forecaster_, trainedTo, present.origin, monitor);
    std::vector<double> halfWidths;
    for (int lead = 1; lead <= horizon; ++lead) {
        ConformalBand band = bands_[lead - 1];
        halfWidths = band.follow(since, lead, trainedTo);
        present.halfWidths.push_back(band.halfWidth());
    }
    if (std::string record = recordSince(log, since, trainedTo, halfWidths); !record.empty())
        present.notes.push_back(std::move(record));
    return present;
}

Outlook FittedForecast::predict(const OutlookOptions& given, const Monitor& monitor) const {
    const auto [options, log, origin, plan, logged, halfWidths, notes] = presentOf(given, monitor);
    const int originDay = log.firstDay + origin;
    const int trainedTo = lastGasDay(options_) - log.firstDay;
    Outlook outlook{.plan = plan, .notes = notes};
    const Path path = forecaster_->forecast(LogView(log, origin));
    const TrainingRange range(LogView(log, trainedTo));
    PhysicsAudit audit(options, log);
    std::vector<Interval> intervals;
    outlook.days = {.timeName = "time",
                    .calendar = outlook.plan.calendar,
                    .columns = {{"predicted", log.target.unit}},
                    .synthetic = outlook.plan.synthetic};
    for (int lead = 1; lead <= log.horizon; ++lead) {
        if ((origin + lead - log.target.lastKnown[origin]) % updateDays_ != 0) continue;
        outlook.days.days.push_back(originDay + lead);
        outlook.days.columns.front().values.push_back(path[lead - 1]);
        intervals.push_back(Interval::around(path[lead - 1], halfWidths[lead - 1]));
        audit.add(origin, lead, path[lead - 1], range);
    }
    std::ranges::move(intervalColumns(intervals, log.target.unit),
                      std::back_inserter(outlook.days.columns));
    std::ranges::move(audit.columns(), std::back_inserter(outlook.days.columns));

    if (std::ranges::count(outlook.days.column("outside_training").values, 1.0) > 0) {
        outlook.notes.emplace_back(
            "Some inputs lie outside the training range, where neither the forecast nor its band "
            "has been tried. Feed far above it is cut back.");
    }

    outlook.title = fmt::format("{}{} after {}, by the {} model, {}", targetLabel_,
                                outlook.days.synthetic ? " (synthetic)" : "",
                                formatDay(originDay, outlook.days.calendar), model_,
                                log.feedPlanKnown ? "for the feed plan" : "from the past alone");
    outlook.sheet = withBand(audit.sheet(), outlook.days);
    outlook.figure = figureOf(outlook.days, log, origin, targetLabel_);
    outlook.figure.caption = outlook.title;
    return outlook;
}

std::string Outlook::csv() const {
    const std::string& unit = days.columns.front().unit;
    if (plan.columns.empty()) return toCsv(days, unit);
    Table whole = plan;
    auto place = whole.columns.begin();
    for (const Column& column : days.columns) {
        Column spread{column.name, column.unit, std::vector(plan.days.size(), kMissing)};
        for (std::size_t row = 0; row < days.days.size(); ++row)
            spread.values[days.days[row] - plan.days.front()] = column.values[row];
        place = whole.columns.insert(place, std::move(spread)) + 1;
    }
    return toCsv(whole, unit);
}

QJsonObject toJson(const Outlook& outlook) {
    return {{"title", toQString(outlook.title)},
            {"unit", toQString(outlook.days.columns.front().unit)},
            {"synthetic", outlook.days.synthetic},
            {"days", recordsOf(outlook.sheet)},
            {"audit", toQString(outlook.sheet.finding)},
            {"notes", toJson(outlook.notes)}};
}

}  // namespace digestwin
