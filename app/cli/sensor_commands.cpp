#include <algorithm>
#include <ranges>

#include "commands.h"
#include "core/files.h"
#include "core/text.h"
#include "inputs.h"
#include "printing.h"
#include "running.h"
#include "studies/manifest.h"
#include "studies/newer_rows.h"
#include "studies/project/project.h"
#include "studies/sensor/fitted_sensor.h"
#include "studies/sensor/soft_sensor.h"

namespace digestwin::cli {

int runSoftSensor(const CommonArguments& common, const SoftSensorArguments& arguments) {
    SensorOptions options = arguments.options;
    options.seed = common.seed.value_or(options.seed);
    for (const std::string& assignment : common.assignments) options.settings.assign(assignment);
    if (arguments.labAge) options.settings.assign("lab_age=" + *arguments.labAge);
    options.log = std::make_shared<const InputFile>(finishImport(beginImport(arguments.log)));
    options.complete();
    return runAndFinish(common, softSensorStudy(options), arguments.outputs,
                        {arguments.log.mapping});
}

int runEstimate(const CommonArguments& common, const EstimateArguments& arguments) {
    const StoredRunArguments& stored = arguments.stored;
    requireOutputs(common, {stored.out}, {stored.project, arguments.log});
    const Project project = openProject(stored.project);
    const auto runs = project.runs | std::views::reverse;
    const auto run = std::ranges::find_if(runs, [&](const RunRecord& own) {
        return own.study() == SensorOptions::kStudy &&
               own.number == stored.run.value_or(own.number);
    });
    if (run == runs.end()) {
        throw InputError(
            "The project {} has no soft sensor{}. `soft-sensor --project` stores one, and `runs` "
            "lists them.",
            inQuotes(stored.project), stored.run ? fmt::format(" as run {}", *stored.run) : "");
    }
    const FittedSensor sensor(run->findings());
    const InputFile& log = *sensor.options().log;
    ReadoutOptions options = arguments.options;
    if (!arguments.log.empty())
        options.newerLog =
            readNewerLog(log, arguments.log, outranked(log.mapping.read, arguments.read));
    for (const std::string& reading : arguments.readings) {
        if (!options.readings.insert(splitAssignment(reading, {})).second)
            throw InputError("--reading names the column of {} twice.", inQuotes(reading));
    }

    const SensorReadout readout = sensor.estimate(options);
    printNotes(readout.notes);
    if (!stored.out.empty())
        writeFile(stored.out, toCsv(readout.estimates, readout.unit, readout.synthetic));
    fmt::print("{}",
               common.json
                   ? toText(toJson(readout))
                   : fmt::format("{}\n{}{}", readout.sentence, summaryOf(readout.estimates),
                                 readout.warnings.rows.empty() ? "" : summaryOf(readout.warnings)));
    return 0;
}

}  // namespace digestwin::cli
