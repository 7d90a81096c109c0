#include "studies/plant_twin/twin_options.h"

#include "core/named.h"
#include "core/qt_text.h"
#include "process/scenario_file.h"
#include "studies/manifest.h"

namespace digestwin {

const ParameterTable& plantTwinParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "warm_up", .symbol = "Warm-up", .group = "Replay",
         .standard = 2, .minimum = 0, .maximum = 10,
         .help = "Retention times at the start that are not scored, up to a quarter of the log"},
        {.key = "short_gap", .symbol = "Short gap", .unit = "d", .group = "Replay",
         .standard = 7, .minimum = 0, .maximum = 60,
         .help = "Longest gap in the feed that needs no warm-up after it", .whole = true},
        {.key = "sampled_tank", .symbol = "Tank", .group = "Replay",
         .standard = 1, .minimum = 1, .maximum = 100, .scale = Scale::Log,
         .help = "The tank of a series that is sampled, where the log does not say", .whole = true},
        {.key = "gas_reading", .symbol = "Gas is", .group = "Replay", .maximum = 2,
         .help = "A meter gives the day's total, and a simulated log the rate at the day's end",
         .whole = true, .words = {"detect", "total", "rate"}},
        {.key = "starts", .symbol = "Starts", .group = "Calibration",
         .standard = 4, .minimum = 1, .maximum = 50, .scale = Scale::Log,
         .help = "Points from which the fit is tried: the twin as it is, and random ones about it",
         .whole = true},
        {.key = "members", .symbol = "Members", .group = "Catching up",
         .standard = 100, .minimum = 20, .maximum = 2000, .scale = Scale::Log,
         .help = "Copies of the twin in the filter and in each what-if", .whole = true},
        {.key = "filter_days", .symbol = "Filter", .unit = "d", .group = "Catching up",
         .standard = 180, .minimum = 10, .maximum = 3650, .scale = Scale::Log,
         .help = "The last days of the log, over which the filter corrects the twin",
         .whole = true},
        {.key = "drift", .symbol = "Drift", .unit = "%", .group = "Catching up",
         .standard = 2, .minimum = 0.1, .maximum = 10, .scale = Scale::Log,
         .help = "Usual daily change of the feed's strength and buffer, and of the activity"},
        {.key = "ahead", .symbol = "Ahead", .unit = "d", .group = "Catching up",
         .standard = 30, .minimum = 1, .maximum = 365, .scale = Scale::Log,
         .help = "Days that each what-if runs after the log's last row", .whole = true},
    };
    // clang-format on
    return kTable;
}

QJsonObject toJson(const TwinOptions& options) {
    return {{"reactor", toQString(options.reactor)},
            {"measured", toJson(options.measured)},
            {"flagged", toQString(wordOf(options.flagged))},
            {"settings", toJson(options.settings)},
            {"seed", qint64{options.seed}},
            {"fit", toJson(options.fit)},
            {"test_from", toQString(options.testFrom)},
            {"what_ifs", toJson(options.whatIfs)}};
}

TwinOptions twinOptionsOf(const QJsonValue& json, InputFile log, Scenario scenario) {
    const std::string_view& flagged =
        named(kWords<Flagged>, textOf(json["flagged"]), std::identity(), "answer");
    TwinOptions options{.log = std::move(log),
                        .scenario = std::move(scenario),
                        .reactor = textOf(json["reactor"]),
                        .measured = textsOf(json["measured"]),
                        .flagged = static_cast<Flagged>(&flagged - kWords<Flagged>.data()),
                        .seed = seedIn(json),
                        .fit = textsOf(json["fit"]),
                        .testFrom = textOf(json["test_from"]),
                        .whatIfs = textsOf(json["what_ifs"])};
    readSettings(json["settings"], options.settings);
    return options;
}

Scenario twinFromToml(const std::string& text) {
    return scenarioFromToml(text, "the stored twin", [](Scenario&, const std::string&) {});
}

}  // namespace digestwin
