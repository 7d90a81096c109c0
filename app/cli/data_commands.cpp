#include "commands.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "data/catalogue.h"
#include "data/mapping_file.h"
#include "inputs.h"
#include "printing.h"
#include "studies/inspection.h"
#include "studies/manifest.h"
#include "studies/project/comparison.h"
#include "studies/project/project.h"

namespace digestwin::cli {
namespace {

QJsonObject toJson(const CatalogueEntry& entry, const DatasetCache& cache) {
    QJsonObject json{{"name", toQString(entry.name)},
                     {"title", toQString(entry.title)},
                     {"address", toQString(entry.address)},
                     {"licence", toQString(entry.mapping.licence)},
                     {"citation", toQString(entry.mapping.citation)},
                     {"sha256", toQString(entry.sha256)},
                     {"synthetic", entry.mapping.synthetic}};
    if (const auto source = cache.find(entry)) json["file"] = toQString(source->path());
    return json;
}

}  // namespace

int runInspect(const CommonArguments& common, const InspectArguments& arguments) {
    // A mapping may be saved over the one that was read.
    requireOutputs(common, {arguments.out, arguments.saveMapping}, {arguments.log.file});
    if (!arguments.out.empty()) requireDistinct(arguments.out, arguments.log.mapping);
    ParameterSet limits = warningLimits();
    for (const std::string& assignment : common.assignments) limits.assign(assignment);
    Inspection inspection = inspect(beginImport(arguments.log), progressPrinter(), limits);
    if (const auto& question = inspection.question) {
        // The rows can be described without knowing what a day is, unless two of them disagree.
        const bool needsDays = !arguments.out.empty() || !common.project.empty();
        if (needsDays || question->topic() == Question::Topic::Duplicates)
            throw Question(*question);
        inspection.notes.push_back(withRemedy(*question));
    }
    if (!arguments.saveMapping.empty())
        writeFile(arguments.saveMapping, toToml(inspection.import.mapping));
    if (!arguments.out.empty())
        writeFile(arguments.out,
                  toCsvWithUnits(arguments.si ? inspection.log->inSi() : inspection.log->table));
    if (!common.project.empty())
        updateProject(common.project, [&](Project& project) { project.add(inspection.log); });
    printNotes(inspection.notes);
    fmt::print("{}", common.json ? toText(toJson(inspection)) : summaryOf(inspection));
    return 0;
}

int runDatasets(const CommonArguments& common, const DatasetsArguments& arguments) {
    const DatasetCache cache;
    if (arguments.name.empty()) {
        QJsonArray json;
        Rows rows{{"Name", "Data", "Licence", "Title"}};
        for (const CatalogueEntry& entry : catalogue()) {
            json.append(toJson(entry, cache));
            rows.push_back({entry.name, entry.mapping.synthetic ? "synthetic" : "measured",
                            entry.mapping.licence, entry.title});
        }
        fmt::print("{}", common.json ? toText({{"datasets", json}}) : aligned(rows));
        return 0;
    }
    const CatalogueEntry& entry = catalogueEntry(arguments.name);
    auto source = arguments.copy.empty() ? cache.fetch(entry, progressPrinter())
                                         : Source::ofFile(arguments.copy);
    // Other programs need a real file, also for an example that is built in.
    if (source->path() != cache.pathOf(entry)) source = cache.adopt(entry, *source);
    QJsonObject json = toJson(entry, cache);
    json["file"] = toQString(source->path());
    printNotes({entry.mapping.citation + " Licence: " + entry.mapping.licence + "."});
    fmt::print("{}", common.json ? toText(json) : source->path() + "\n");
    return 0;
}

int runRuns(const CommonArguments& common, const RunsArguments& arguments) {
    const Project project = openProject(arguments.project);
    std::vector<RunRecord> runs;
    for (const int number : arguments.compare) runs.push_back(project.run(number));
    if (arguments.compare.empty()) runs = project.runs;
    Rows rows{{"Run", "Made (UTC)", "Study", "What", "Result"}};
    QJsonArray json;
    for (const RunRecord& run : runs) {
        rows.push_back(
            {std::to_string(run.number), run.created(), run.study(), run.title(), run.headline()});
        if (!common.json) continue;
        json.append(QJsonObject{{"run", run.number},
                                {"created", toQString(run.created())},
                                {"study", toQString(run.study())},
                                {"summary", run.summary()}});
    }
    fmt::print("{}", common.json
                         ? toText({{"runs", json}})
                         : aligned(arguments.compare.empty() ? rows : comparisonRows(runs)));
    return 0;
}

}  // namespace digestwin::cli
