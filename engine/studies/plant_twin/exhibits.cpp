#include "studies/plant_twin/exhibits.h"

#include <algorithm>
#include <numeric>

namespace digestwin {
namespace {

std::vector<Band> unscoredBands(const PlantRecord& record, DaySpan span) {
    std::vector<Band> bands;
    for (const auto& [spans, label] :
         {std::pair(&record.bridged, "No feed logged"), std::pair(&record.warmUps, "Warm-up")}) {
        for (const auto [first, end] : *spans) {
            const int from = std::max(first, span.first);
            // A label needs room.
            const bool wide = 25 * (end - from) > span.end - span.first;
            if (end > from)
                bands.push_back(
                    {record.firstDay + from - 0.5, record.firstDay + end - 0.5, wide ? label : ""});
        }
    }
    return bands;
}

std::vector<double> bridgedValues(const Logged& input) {
    std::vector<double> values(input.values.size());
    for (int day = 0; day < std::ssize(values); ++day) values[day] = input.on(day);
    return values;
}

Series pointsOverDays(std::string name, std::span<const int> days, std::span<const double> values,
                      int colour) {
    Series series{.name = std::move(name), .mark = Mark::Points, .colour = colour};
    for (std::size_t i = 0; i < days.size(); ++i) {
        if (std::isnan(values[i])) continue;
        series.x.push_back(days[i]);
        series.y.push_back(values[i]);
    }
    return series;
}

}  // namespace

Findings beginFindings(std::string_view study, std::string_view subject, const TwinOptions& options,
                       const TiedTwin& twin) {
    Findings findings = Findings::begin(study, toJson(options), &options.log, &twin.scenario);
    findings.table.timeName = "time";
    findings.table.synthetic = isSimulated(options.log);
    findings.title = fmt::format("{} {}{}, by the {} model", subject,
                                 options.reactor.empty() ? "" : options.reactor + " in ",
                                 options.log.name(), twin.scenario.model->name);
    std::ranges::copy(twin.notes, std::back_inserter(findings.notes));
    return findings;
}

std::vector<int> daysOf(const PlantRecord& record, DaySpan span) {
    std::vector<int> days(span.end - span.first);
    std::iota(days.begin(), days.end(), record.firstDay + span.first);
    return days;
}

std::string kindOf(const Measured& measured) {
    std::string kind(wordOf(measured.role));
    // As it is written in the middle of a sentence, but for pH and pCO2.
    if (kind.front() != 'p') kind.front() = static_cast<char>(std::toupper(kind.front()));
    return kind;
}

Figure measuredFigure(const PlantRecord& record, std::size_t column, DaySpan span) {
    const Measured& measured = record.measured[column];
    return {.id = fmt::format("measured-{}", column + 1),
            .title = measured.name,
            .x = Axis::time(record.calendar),
            .y = {kindOf(measured), measured.unit},
            .series = {pointsOverDays("Measured", daysOf(record, span),
                                      std::span(measured.values).subspan(span.first), 0)},
            .bands = unscoredBands(record, span)};
}

void addOverlays(Findings& findings, std::vector<Figure> figures, const std::string& section) {
    for (std::size_t i = 0; i < figures.size(); ++i)
        findings.add(std::move(figures[i]),
                     {.section = section, .row = i == 0 ? 0 : 1, .alternative = i > 1});
}

void addInputs(Findings& findings, const PlantRecord& record, const std::string& section) {
    const DaySpan all{0, record.days()};
    const std::vector<int> days = daysOf(record, all);
    Figure feed{.id = "feed",
                .title = "Feed",
                .x = Axis::time(record.calendar),
                .y = {.label = "Feed", .unit = "m3/d", .fromZero = true},
                .bands = unscoredBands(record, all)};
    std::vector<Column> parts;
    for (const FeedStream& stream : record.feeds)
        parts.push_back({stream.name, {}, bridgedValues(stream.m3PerDay)});
    feed.series = stackOverDays(days, std::move(parts));
    std::vector<double> bridges(days.size(), kMissing);
    for (const auto [first, end] : record.bridged) {
        for (int day = first; day < end; ++day) bridges[day] = record.flowOn(day);
    }
    if (!record.bridged.empty())
        feed.series.push_back(
            pointsOverDays("Bridged", days, bridges, static_cast<int>(feed.series.size())));
    findings.add(std::move(feed), {.section = section, .row = 1});
    if (!std::isnan(record.celsius.on(0)))
        findings.add(
            Figure{.id = "temperature",
                   .title = "Temperature",
                   .x = Axis::time(record.calendar),
                   .y = {"Temperature", "°C"},
                   .series = {lineOverDays("Temperature", days, bridgedValues(record.celsius), 0)}},
            {.section = section, .row = 1, .alternative = true});

    Sheet gaps{
        .id = "gaps",
        .title = "Days that are not scored",
        .finding = "A gap in a feed is bridged by its mean over the weeks around it.",
        .headings = {{"from", "From"}, {"to", "To"}, {"days", "Days"}, {"reason", "Reason"}}};
    std::vector<std::pair<DaySpan, const char*>> spans;
    for (const DaySpan span : record.bridged) spans.emplace_back(span, "feed bridged");
    for (const DaySpan span : record.warmUps) spans.emplace_back(span, "warm-up");
    std::ranges::stable_sort(spans, {}, [](const auto& own) { return own.first.first; });
    for (const auto& [span, reason] : spans)
        gaps.rows.push_back({formatDay(days[span.first], record.calendar),
                             formatDay(days[span.end - 1], record.calendar),
                             1.0 * (span.end - span.first), reason});
    findings.add(std::move(gaps), {.section = "Errors", .row = 1, .printed = spans.size() <= 10});
}

Errors::Errors(const PlantRecord& record, std::size_t column, std::span<const double> values,
               DaySpan span) {
    const std::vector<double>& measured = record.measured[column].values;
    std::vector<double> observed;
    std::vector<double> predicted;
    for (int day = span.first; day < span.end; ++day) {
        if (!record.scored[day] || std::isnan(measured[day] + values[day])) continue;
        observed.push_back(measured[day]);
        predicted.push_back(values[day]);
    }
    metrics = score(observed, predicted);
    bias = meanOf(predicted) - meanOf(observed);
}

std::vector<double> persistenceOf(const Measured& measured) {
    std::vector<double> last{kMissing};
    for (const double value : measured.values)
        last.push_back(std::isnan(value) ? last.back() : value);
    last.pop_back();
    return last;
}

void tabulate(Findings& findings, const PlantRecord& record,
              const std::vector<std::vector<double>>& replayed) {
    Table& table = findings.table;
    table.days = daysOf(record, {0, record.days()});
    for (std::size_t i = 0; i < replayed.size(); ++i) {
        const Measured& measured = record.measured[i];
        table.columns.push_back({measured.name, measured.unit, measured.values});
        table.columns.push_back({measured.name + ", twin", measured.unit, replayed[i]});
    }
    Column flow{"Feed_m3_d", "m3/d"};
    Column bridged{"bridged"};
    for (int day = 0; day < record.days(); ++day) {
        flow.values.push_back(record.flowOn(day));
        bridged.values.push_back(record.isBridged(day) ? 1 : 0);
    }
    table.columns.insert(
        table.columns.end(),
        {flow, bridged, {"scored", {}, {record.scored.begin(), record.scored.end()}}});
}

}  // namespace digestwin
