#include "studies/sensor/fitted_sensor.h"

#include <algorithm>
#include <cmath>

#include "core/named.h"
#include "core/qt_text.h"
#include "data/dates.h"
#include "studies/manifest.h"
#include "studies/newer_rows.h"
#include "studies/sensor/readout.h"

namespace digestwin {
namespace {

using Row = SensorFrame::Row;

constexpr const char* kKind = "soft-sensor";

const SavedModel& modelOf(const Findings& findings) {
    if (!findings.model || findings.model->kind != kKind || findings.model->parts.size() != 2 ||
        findings.model->numbers.size() != 1)
        refuseModel(kKind);
    return *findings.model;
}

void append(const PlantLog& newer, const SensorOptions& options, InputFile& log,
            std::vector<std::string>& notes) {
    if (log.timed) newer.requireTime();
    const std::vector<std::size_t> targets = options.targetColumns();
    for (const std::string& input : options.inputs) {
        if (std::ranges::none_of(targets, [&](std::size_t target) {
                return newer.table.find(log.table.columns[options.columnOf(input, target)].name) !=
                       nullptr;
            }))
            throw InputError("The newer log has no column {}, which the sensor needs.",
                             inQuotes(input));
    }
    Table rows = newer.table;
    if (!log.timed) {
        for (int& day : rows.days) day += log.table.days.back();
    }
    mergeRows(log.table, rows, notes);
}

std::string sentenceOf(const SensorFrame& frame, const Sheet& estimates, std::size_t index) {
    const auto number = [&](const char* key) { return estimates.numbers(key)[index]; };
    const std::vector<std::string> cells = estimates.cells(index);
    std::string sentence =
        fmt::format("{}{}: {} is {}", cells[1], frame.timed ? " on " + cells[0] : "", frame.label,
                    formatQuantity(number("predicted"), frame.target.unit, 3));
    if (!std::isnan(number("upper")))
        sentence += fmt::format(" (90 %: {} to {})", formatNumber(number("lower"), 3),
                                formatNumber(number("upper"), 3));
    if (const double mg = number("predicted") * frame.mgPerUnit; !std::isnan(mg)) {
        sentence += ", or " + (frame.mgPerUnit == 1
                                   ? formatQuantity(mg / 1000 / kAceticAcidMgPerMmol, "mol/L", 3)
                                   : formatQuantity(mg, "mg/L", 3));
    }
    return fmt::format("{}. {}.", sentence, estimates.texts("state")[index]);
}

/// What a reader should know of the last row.
void noteDoubts(const SensorFrame& frame, std::size_t place, bool readsHistory, int labAge,
                std::vector<std::string>& notes) {
    const Row& row = frame.rows[place];
    for (const Column& input : frame.inputs) {
        if (std::isnan(input.values[place]))
            notes.push_back(fmt::format("{} has no reading that day, so the sensor guesses it.",
                                        inQuotes(input.name)));
    }
    if (readsHistory &&
        (!row.anchorDay || row.day - *row.anchorDay > 2 * labAge + kLongestSampleGap)) {
        notes.push_back(
            fmt::format("The sensor has no laboratory value from {} to {} days before, so it is "
                        "less sure than its "
                        "interval says. Give it a newer one.",
                        labAge, 2 * labAge + kLongestSampleGap));
    }
}

}  // namespace

QJsonObject toJson(const SensorReadout& readout) {
    return {{"summary", toQString(readout.sentence)},  {"unit", toQString(readout.unit)},
            {"synthetic", readout.synthetic},          {"estimates", recordsOf(readout.estimates)},
            {"warnings", recordsOf(readout.warnings)}, {"notes", toJson(readout.notes)}};
}

SavedModel FittedSensor::stored(const Sensor& sensor, const ConformalBand& band, double overload) {
    return {kKind, {overload}, {}, {sensor.save(), band.save()}};
}

FittedSensor::FittedSensor(const Findings& findings)
    : FittedSensor(findings, modelOf(findings), {}) {}

FittedSensor::FittedSensor(const Findings& findings, const SavedModel& saved,
                           std::vector<std::string> notes)
    : options_(sensorOptionsOf(findings.manifest["options"],
                               importedLog(findings.manifest["data"], findings.source))),
      frame_(options_, notes),
      sensor_(saved.parts[0]),
      band_(saved.parts[1]),
      overload_(saved.numbers[0]) {}

std::pair<int, std::size_t> FittedSensor::type(const ReadoutOptions& given, InputFile& log) const {
    const std::vector<std::string>& reactors = frame_.reactors;
    if (given.reactor.empty() && reactors.size() > 1)
        throw InputError("Say which reactor the readings are of: {}.", joined(reactors));
    const std::size_t reactor =
        given.reactor.empty()
            ? 0
            : &named(reactors, given.reactor, std::identity(), "reactor") - reactors.data();
    const std::size_t target = options_.targetColumns()[reactor];
    Table& table = log.table;
    const auto write = [&](std::size_t column, int day, const std::string& text,
                           const std::string& name) {
        if (day < table.days.front())
            throw InputError("{} is before the log begins.", formatDay(day, table.calendar));
        const double value = parseTypedNumber(text, name);
        const Role role = log.meanings[column].role;
        if (role == Role::Ph ? value < 3 || value > 11
                             : value < 0 && role != Role::Other && role != Role::AmbientTemperature)
            throw InputError("{} cannot be {}.", name, formatNumber(value));
        spanDays(table, table.days.front(), std::max(day, table.days.back()));
        table.columns[column].values[day - table.days.front()] = value;
    };

    const int day =
        given.day.empty() ? table.days.back() + 1 : parseDay(given.day, table.calendar, "The day");
    std::vector<std::string> names = options_.inputs;
    if (!options_.alkalinity.empty()) names.push_back(options_.alkalinity);
    for (const auto& [name, text] : given.readings)
        write(options_.columnOf(named(names, name, std::identity(), "input"), target), day, text,
              name);
    if (given.labValue.empty() != given.labDay.empty())
        throw InputError("Give the laboratory value together with the day of its sample.");
    if (!given.labValue.empty()) {
        const int sampled = parseDay(given.labDay, table.calendar, "The day of the sample");
        if (day - sampled < options_.labAge())
            throw InputError(
                "This sensor uses laboratory values that are {} days old or more. For newer "
                "ones, train it with a lower lab age.",
                options_.labAge());
        write(target, sampled, given.labValue, "The laboratory value");
    }
    return {day, reactor};
}

SensorReadout FittedSensor::estimate(const ReadoutOptions& given) const {
    SensorReadout readout{.unit = frame_.target.unit};
    InputFile log = *options_.log;
    if (given.newerLog) append(*given.newerLog, options_, log, readout.notes);
    if (given.readings.empty() && !(given.day + given.labValue + given.labDay).empty())
        throw InputError("Give at least one reading for that day.");
    const auto typed = given.readings.empty() ? std::nullopt : std::optional(type(given, log));
    readout.synthetic = log.table.synthetic;
    SensorOptions options = options_;
    options.log = std::make_shared<const InputFile>(std::move(log));
    std::vector<std::string> repeated;  // The study has said them.
    SensorFrame frame(options, repeated);

    const int firstNew = std::min(frame_.rows.back().day + 1, frame.rows.back().day);
    const SensorFrame::Places places = frame.where([&](const Row& row) {
        return typed ? std::pair(row.day, row.reactor) == *typed : row.day >= firstNew;
    });
    if (places.empty()) throw InputError("Give a reading of at least one input.");
    if (given.newerLog && !typed && firstNew <= frame_.rows.back().day)
        readout.notes.emplace_back("The newer log has no reading after the sensor's own log ends.");
    // One that is typed is at hand, whatever its age.
    if (SensorFrame::Row& row = frame.rows[places.front()]; typed && !std::isnan(row.alkalinity))
        row.knownAlkalinity = row.alkalinity;

    const AlarmRule rule(options, frame, overload_);
    ReadoutWriter writer(frame, rule, readsHistory());
    writer.learntFrom(frame_, frame_.where([](const Row&) { return true; }));
    std::vector<double> values;
    std::pair<std::pair<int, double>, std::size_t> worst{{std::numeric_limits<int>::min(), 0}, 0};
    std::size_t outside = 0;
    std::string lastOutside;
    for (const auto [value, scale] : sensor_.estimate(frame, places)) {
        const Row& row = frame.rows[places[values.size()]];
        const auto finding = rule.judge(row.day, value, row.knownAlkalinity);
        if (const std::pair rank(row.day, finding ? finding->badness : 0); rank > worst.first) {
            worst = {rank, values.size()};
            readout.severity = finding ? std::optional(finding->severity) : std::nullopt;
        }
        if (std::string why = writer.add(places[values.size()], value, band_.halfWidth() * scale);
            !why.empty()) {
            ++outside;
            lastOutside = std::move(why);
        }
        values.push_back(value);
    }
    if (outside > 0) {
        readout.notes.push_back(fmt::format(
            "Outside the training range{}, so check this in the laboratory: {}.",
            places.size() > 1 ? fmt::format(" on {} of {} rows", outside, places.size()) : "",
            lastOutside));
    }
    noteDoubts(frame, places[worst.second], readsHistory(), options.labAge(), readout.notes);
    readout.estimates = writer.sheet();
    readout.warnings =
        sheetOf(AlarmScore(rule, frame, places, values, options.labAge()).alarms, frame.calendar);
    readout.sentence = sentenceOf(frame, readout.estimates, worst.second);
    return readout;
}

}  // namespace digestwin
