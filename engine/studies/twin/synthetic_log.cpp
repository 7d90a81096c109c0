#include "studies/twin/synthetic_log.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/csv.h"
#include "core/error.h"
#include "core/text.h"
#include "core/threads.h"
#include "studies/twin/whole_run.h"

namespace digestwin {
namespace {

struct Instrument {
    std::string_view key;
    const char* heading;
    double scale = 1;
    bool laboratory = false;
    double fullScale = 0;  ///< If given, its noise is a share of this, and not of the reading.
};

constexpr auto kInstruments =
    std::to_array<Instrument>({{"Q_in", "Feed flow (m3/d)"},
                               {Run::kFeedCod, "Feed COD (mg/L)", 1, true},
                               {Run::kBiogas, "Biogas (Nm3/d)", 1e-3},
                               {Run::kMethane, "Methane (Nm3/d)", 1e-3},
                               {Run::kTemperature, "Digester temperature (degC)", 1, false, 10},
                               {Run::kPh, "pH", 1, false, 1},
                               {Run::kPco2, "pCO2 (bar)"},
                               {Run::kTan, "TAN (mg/L)", 1, true},
                               {Run::kVfa, "VFA (mg/L)", 1, true},
                               {Run::kAlkalinity, "Alkalinity (mg/L)", 1, true}});

bool isSetting(std::string_view key) {
    return key == "Q_in" || key == Run::kFeedCod || key == Run::kTemperature;
}

Scenario reactorOf(Scenario scenario, std::size_t reactor, const ParameterSet& settings) {
    const double spread = settings["spread"] / 100;
    scenario.parameters.set("samples_per_day", 1);
    if (reactor == 0) return scenario;
    RandomStream random(scenario.seed, fmt::format("reactor {}", reactor));
    scenario.seed = static_cast<Seed>(random.librarySeed());
    for (const Parameter& parameter : scenario.parameters.table()) {
        if (parameter.group != "Kinetics") continue;
        scenario.parameters.set(parameter.key, std::clamp(scenario.parameters[parameter.key] *
                                                              std::exp(spread * random.normal()),
                                                          parameter.minimum, parameter.maximum));
    }
    const Schedule planned = std::exchange(scenario.schedule, {});
    const double delay = std::floor(random.uniform() * (settings["stagger"] + 1));
    for (Event event : planned.events()) {
        event.day += delay;
        scenario.schedule.add(event);
    }
    return scenario;
}

std::vector<double> readingsOf(std::vector<double> values, const Instrument& instrument,
                               const ParameterSet& settings, RandomStream random) {
    constexpr double kGapDays = 4;  // On average.
    const double noise = settings[instrument.laboratory ? "lab_noise" : "sensor_noise"] / 100;
    const double missing = settings["gaps"] / 100;
    const std::size_t every = instrument.laboratory ? settings.whole("lab_days") : 1;
    bool broken = false;
    for (std::size_t day = 0; day < values.size(); ++day) {
        broken =
            random.uniform() < (broken ? 1 - 1 / kGapDays : missing / (1 - missing) / kGapDays);
        const double truth = instrument.scale * values[day];
        const double reading =
            truth +
            noise * random.normal() * (instrument.fullScale > 0 ? instrument.fullScale : truth);
        values[day] =
            broken || day % every != 0
                ? kMissing
                : parseNumber(fmt::format("{:.4g}", std::max(0.0, reading))).value_or(kMissing);
    }
    return values;
}

}  // namespace

const ParameterTable& syntheticLogParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "reactors", .symbol = "Reactors", .group = "Plant",
         .standard = 1, .minimum = 1, .maximum = 20,
         .help = "Copies of the scenario that run side by side", .whole = true},
        {.key = "spread", .symbol = "Spread", .unit = "%", .group = "Plant",
         .standard = 10, .minimum = 0, .maximum = 50,
         .help = "Standard deviation of their kinetic parameters"},
        {.key = "stagger", .symbol = "Stagger", .unit = "d", .group = "Plant",
         .standard = 0, .minimum = 0, .maximum = 365,
         .help = "Most days by which another reactor's events come later", .whole = true},
        {.key = "sampled_tank", .symbol = "Tank", .group = "Plant",
         .standard = 1, .minimum = 1, .maximum = 100, .scale = Scale::Log,
         .help = "The tank that is sampled. The gas is that of all tanks", .whole = true},
        {.key = "sensor_noise", .symbol = "Sensors", .unit = "%", .group = "Measurement",
         .standard = 2, .minimum = 0, .maximum = 20,
         .help = "Noise of a daily sensor, as a share of its reading, of 10 K or of one pH unit"},
        {.key = "lab_noise", .symbol = "Laboratory", .unit = "%", .group = "Measurement",
         .standard = 5, .minimum = 0, .maximum = 30, .help = "Noise of COD, VFA, alkalinity and TAN"},
        {.key = "lab_days", .symbol = "Sampled", .unit = "d", .group = "Measurement",
         .standard = 7, .minimum = 1, .maximum = 60,
         .help = "Days between the laboratory's samples", .whole = true},
        {.key = "gaps", .symbol = "Gaps", .unit = "%", .group = "Measurement",
         .standard = 3, .minimum = 0, .maximum = 50,
         .help = "Share of each column's days that are lost, in runs of about four"},
    };
    // clang-format on
    return kTable;
}

int firstLogDayOf(const Scenario& scenario) {
    return dayOfDate(2021, 1, 1).value_or(0) + scenario.parameters.whole("first_day") - 1;
}

std::string syntheticLogOf(const Scenario& scenario, const ParameterSet& settings,
                           const Monitor& monitor, const Run* intended) {
    const std::size_t tank = settings.whole("sampled_tank") - 1;
    if (static_cast<int>(tank) >= scenario.tanks())
        throw InputError("sampled_tank is {}, but there are only {} tanks.", tank + 1,
                         scenario.tanks());
    std::vector<std::vector<Column>> reactors(settings.whole("reactors"));
    parallelFor(reactors.size(), [&](std::size_t reactor) {
        const SimulationResult result =
            simulateWhole(reactorOf(scenario, reactor, settings), monitor);
        for (const Instrument& instrument : kInstruments) {
            const bool believed = intended != nullptr && isSetting(instrument.key);
            const Quantity* quantity = (believed ? *intended : result.run).find(instrument.key);
            if (quantity == nullptr) continue;
            reactors[reactor].push_back(
                {instrument.heading,
                 {},
                 readingsOf(quantity->series[quantity->perTank ? tank : 0], instrument, settings,
                            RandomStream(scenario.seed,
                                         fmt::format("{} of {}", instrument.heading, reactor)))});
        }
    });

    const bool several = reactors.size() > 1;
    std::vector<std::string> headings{"Date"};
    if (several) headings.emplace_back("Reactor");
    for (const Column& column : reactors.front()) headings.push_back(column.name);
    CsvWriter csv(headings, {}, true);
    const int first = firstLogDayOf(scenario);
    for (int day = 0; day < scenario.days(); ++day) {
        for (std::size_t reactor = 0; reactor < reactors.size(); ++reactor) {
            csv.addPlain(formatDay(first + day, Calendar::Dates));
            if (several) csv.addPlain(fmt::format("R{}", reactor + 1));
            for (const Column& column : reactors[reactor]) csv.add(column.values[day]);
            csv.endRow();
        }
    }
    return csv.take();
}

}  // namespace digestwin
