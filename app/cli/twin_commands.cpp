#include "twin_commands.h"

#include <algorithm>
#include <thread>

#include "commands.h"
#include "core/text.h"
#include "inputs.h"
#include "printing.h"
#include "running.h"
#include "studies/plant_twin/followed_log.h"
#include "studies/plant_twin/log_record.h"
#include "studies/plant_twin/twin_studies.h"
#include "studies/scenario_io.h"

namespace digestwin::cli {
namespace {

/// What the user sets outranks what the log's mapping says, which outranks the scenario.
TwinOptions optionsOf(const CommonArguments& common, const TwinArguments& arguments) {
    TwinOptions options{.log = finishImport(beginImport(arguments.log)),
                        .scenario = scenarioOf({}, {.scenario = arguments.scenario}),
                        .reactor = arguments.reactor,
                        .measured = arguments.measured,
                        .flagged = arguments.flagged,
                        .seed = common.seed.value_or(kDefaultSeed)};
    const PlantRecord record{.feeds = streamsOf(options.log, options.reactor)};
    Scenario& scenario = options.scenario;
    scenario = tiedToLog(scenario, options.log, options.reactor, record.feeds);
    for (const std::string& assignment : common.assignments) {
        const std::string_view key =
            trimmed(std::string_view(assignment).substr(0, assignment.find('=')));
        if (std::ranges::count(options.settings.table(), key, &Parameter::key) > 0) {
            options.settings.assign(assignment);
        } else if (!actsOnDrivenTwin(*scenario.model, scenario.parameters.assign(assignment))) {
            throw InputError(
                "Setting {} would have no effect, as the feed comes from the log. A "
                "feed's strength is set by --strength.",
                key);
        }
    }
    for (const std::string& assignment : arguments.strengths) {
        const auto [column, value] = splitAssignment(assignment, {});
        const Parameter strength =
            describeTwinValue(scenario, record, std::string(kStrengthPrefix) + column);
        setTwinValue(scenario, strength.key, strength.parse(value));
    }
    if (arguments.methaneFraction)
        scenario.methaneFraction =
            parseTypedNumber(*arguments.methaneFraction, "The methane fraction");
    return options;
}

int run(const CommonArguments& common, const TwinArguments& arguments, const Study& study) {
    try {
        return runAndFinish(common, study, arguments.outputs,
                            {arguments.log.mapping, arguments.scenario.file});
    } catch (const Unconfirmed& question) {
        throw InputError("{} `inspect` lists the flags. The option is --flagged keep or drop.",
                         question.what());
    } catch (const NoMethaneFraction& question) {
        throw InputError("{} The option is --methane-fraction, as in 0.6.", question.what());
    }
}

}  // namespace

int runReplay(const CommonArguments& common, const TwinArguments& arguments) {
    return run(common, arguments, twinStudy(kReplayStudy, optionsOf(common, arguments)));
}

int runCalibrate(const CommonArguments& common, const CalibrateArguments& arguments) {
    const TwinArguments& twin = arguments.twin;
    TwinOptions options = optionsOf(common, twin);
    options.fit = arguments.fit;
    options.testFrom = arguments.testFrom;
    requireOutputs(common, {arguments.save, twin.outputs.run},
                   {twin.log.file, twin.log.mapping, twin.scenario.file});
    Study study = twinStudy(kCalibrationStudy, std::move(options));
    std::optional<Scenario> calibrated;
    study.work = [&, work = study.work](const Monitor& monitor) {
        Findings findings = work(monitor);
        calibrated = findings.scenario;
        return findings;
    };
    const int code = run(common, twin, study);
    if (calibrated && !arguments.save.empty()) saveScenario(*calibrated, arguments.save);
    return code;
}

int runCatchUp(const CommonArguments& common, const CatchUpArguments& arguments) {
    TwinOptions options = optionsOf(common, arguments.twin);
    options.whatIfs = arguments.whatIfs;
    const Study first = twinStudy(kCatchUpStudy, options);
    const int code = run(common, arguments.twin, first);
    if (!arguments.follow) return code;

    printNotes({fmt::format("Following {}. Ctrl+C stops.", inQuotes(arguments.twin.log.file))});
    for (FollowedLog followed(first.log); std::fflush(stdout) == 0;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        try {
            const auto grown = followed.poll();
            if (!grown) continue;
            options.log = *grown;
            run(common, arguments.twin, twinStudy(kCatchUpStudy, options));
        } catch (const InputError& error) {
            // The next row may put it right.
            printNotes({error.what()});
        }
    }
    return 1;
}

}  // namespace digestwin::cli
