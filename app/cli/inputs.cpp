#include "inputs.h"

#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "data/mapping_file.h"
#include "data/proposal.h"
#include "printing.h"
#include "studies/project/project.h"

namespace digestwin::cli {
namespace {

template <class Enum>
Enum valueNamed(const std::string& word, std::string_view kind) {
    const auto found = std::ranges::find(kWords<Enum>, folded(word), folded) - kWords<Enum>.begin();
    if (found < std::ssize(kWords<Enum>)) return static_cast<Enum>(found);
    throw InputError(
        "There is no {} {}. {}", kind, inQuotes(word),
        suggestion(word, std::vector<std::string>(kWords<Enum>.begin(), kWords<Enum>.end())));
}

/// Takes `given` unless it is the default, which says nothing.
template <class Value>
void outrank(Value& value, const Value& given) {
    if (given != Value{}) value = given;
}

}  // namespace

std::pair<std::string, std::string> splitAssignment(const std::string& text,
                                                    const Mapping& mapping) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || mapping.find(text) != nullptr) return {text, {}};
    return {text.substr(0, equals), text.substr(equals + 1)};
}

ReadOptions outranked(ReadOptions read, const ReadOptions& given) {
    outrank(read.dateOrder, given.dateOrder);
    outrank(read.decimalMark, given.decimalMark);
    outrank(read.encoding, given.encoding);
    outrank(read.sheets, given.sheets);
    return read;
}

Import beginImport(const LogArguments& arguments) {
    const auto source = Source::ofFile(arguments.file);
    Mapping given = arguments.mapping.empty()
                        ? knownMapping(*source)
                        : mappingFromToml(readTextFile(arguments.mapping), arguments.mapping);
    given.read = outranked(given.read, arguments.read);
    outrank(given.duplicates, arguments.duplicates);
    outrank(given.emptyDays, arguments.emptyDays);
    outrank(given.licence, arguments.licence);
    outrank(given.citation, arguments.citation);
    // Roles go in first, as they decide where the time is and whose each row is.
    for (const std::string& assignment : arguments.roles) {
        const auto [name, word] = splitAssignment(assignment, {});
        if (given.find(name) == nullptr)
            given.columns.push_back({.name = name, .owner = ColumnMapping::kProposed});
        given.column(name).role = valueNamed<Role>(word, "role");
    }

    Import import = digestwin::beginImport(source, given, progressPrinter());
    Mapping& mapping = import.mapping;
    for (const std::string& assignment : arguments.roles)
        mapping.column(splitAssignment(assignment, {}).first);
    for (const std::string& name : arguments.rates) mapping.column(name).readings = Readings::Rate;
    for (const std::string& name : arguments.perEvent)
        mapping.column(name).readings = Readings::PerEvent;
    for (const std::string& assignment : arguments.runningTotals) {
        const auto [name, rollover] = splitAssignment(assignment, mapping);
        mapping.column(name).readings = Readings::RunningTotal;
        if (!rollover.empty())
            mapping.column(name).rollover = parseTypedNumber(rollover, "The rollover");
    }
    for (const std::string& assignment : arguments.bases) {
        const auto [name, word] = splitAssignment(assignment, {});
        mapping.column(name).basis = valueNamed<Basis>(word, "basis");
    }
    return import;
}

FeedstockLibrary libraryIn(const std::string& path) {
    return path.empty() ? builtInFeedstocks() : feedstocksFromToml(readTextFile(path), path);
}

std::string withRemedy(const Question& question) {
    // In the order of the topics.
    constexpr std::array kOptions{
        "--sheet NAME",
        "--date-order dmy, mdy or ymd",
        "--decimal point or comma",
        "--duplicates first, last or mean",
        "--running-total COLUMN[=ROLLOVER], --rate COLUMN or --per-event COLUMN",
        "--empty-days zero or missing"};
    return fmt::format("{} The option is {}.", question.what(),
                       kOptions.at(static_cast<std::size_t>(question.topic())));
}

void requireOutputs(const CommonArguments& common, std::vector<std::string> outputs,
                    const std::vector<std::string>& inputs) {
    outputs.insert(outputs.end(), {common.manifest, common.project});
    std::vector<std::string> seen;
    for (const std::string& output : outputs) {
        if (output.empty()) continue;
        if (std::ranges::count(seen, absolutePath(output)) > 0) {
            throw InputError("{} is named for two outputs. Give each its own file.",
                             inQuotes(output));
        }
        seen.push_back(absolutePath(output));
        requireWritable(output);
        // A project is added to, and one that is no project is refused below.
        if (output == common.project) continue;
        if (isProjectFile(output))
            throw InputError(
                "{} is a project, which this would replace. To add to it, use --project.",
                inQuotes(output));
        for (const std::string& input : inputs) requireDistinct(output, input);
    }
    if (!common.project.empty()) requireUpdatable(common.project);
}

std::vector<std::string> filesReadFor(const SimulateArguments& arguments,
                                      const Scenario& scenario) {
    return {arguments.scenario.file, arguments.library,
            scenario.recordedFeed ? scenario.recordedFeed->path : ""};
}

}  // namespace digestwin::cli
