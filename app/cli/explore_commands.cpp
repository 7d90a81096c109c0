#include "explore_commands.h"

#include "commands.h"
#include "core/files.h"
#include "core/text.h"
#include "inputs.h"
#include "printing.h"
#include "running.h"
#include "studies/explore/diagram.h"
#include "studies/explore/shard_file.h"

namespace digestwin::cli {
namespace {

bool isShardFile(const std::string& path) {
    return fileSuffix(path) == "h5" || fileSuffix(path) == "hdf5";
}

void requireCsv(const Outputs& outputs) {
    if (isShardFile(outputs.run))
        throw InputError("This command writes CSV, so {} cannot be its --out.",
                         inQuotes(outputs.run));
}

std::vector<std::string> inputsOf(const SimulateArguments& arguments) {
    return {arguments.scenario.file, arguments.library, arguments.feed};
}

EnsembleOptions optionsOf(const CommonArguments& common, const EnsembleArguments& arguments) {
    const Design unlessSobol = arguments.sweep ? Design::Sweep : Design::MonteCarlo;
    EnsembleOptions options(scenarioOf(common, arguments.simulation),
                            arguments.sobol ? Design::Sobol : unlessSobol);
    for (const std::string& setting : arguments.settings) options.settings.assign(setting);
    for (const std::string& text : arguments.ranges) options.ranges.push_back(Range::parse(text));
    options.moreOutputs = arguments.outputs;
    if (arguments.shard) options.shard = Shard::parse(*arguments.shard);
    return options;
}

}  // namespace

int runEnsemble(const CommonArguments& common, const EnsembleArguments& arguments) {
    const EnsembleOptions options = optionsOf(common, arguments);
    Study study = ensembleStudy(options);
    Outputs outputs = arguments.simulation.outputs;
    std::vector<std::string> inputs = inputsOf(arguments.simulation);
    if (!isShardFile(outputs.run)) {
        if (options.shard.count > 1)
            printNotes({"Only a shard whose --out ends in .h5 can be merged."});
        return runAndFinish(common, study, outputs, inputs);
    }

    const std::string path = std::exchange(outputs.run, {});
    requireOutputs(common, {path}, inputs);
    inputs.push_back(path);  // No other output may replace it.
    Tally tally;
    Findings findings;
    study.work = [&](const Monitor& monitor) {
        tally = tallyOf(options, true, monitor);
        return findings = findingsOf(options, tally, monitor);
    };
    const int code = runAndFinish(common, study, outputs, inputs);
    if (code == 0) saveShard(findings, tally, path);
    return code;
}

int runMerge(const CommonArguments& common, const MergeArguments& arguments) {
    requireCsv(arguments.outputs);
    return runAndFinish(common, mergeStudy(arguments.shards), arguments.outputs, arguments.shards);
}

int runDiagram(const CommonArguments& common, const DiagramArguments& arguments) {
    requireCsv(arguments.simulation.outputs);
    DiagramOptions options(scenarioOf(common, arguments.simulation));
    for (const std::string& setting : arguments.settings) options.settings.assign(setting);
    if (arguments.retention)
        options.retentionDays = parseSpan(*arguments.retention, "retention time");
    if (arguments.strength) options.strength = parseSpan(*arguments.strength, "strength");
    return runAndFinish(common, diagramStudy(options), arguments.simulation.outputs,
                        inputsOf(arguments.simulation));
}

}  // namespace digestwin::cli
