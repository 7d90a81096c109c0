#include "studies/project/project.h"

#include <algorithm>

#include <QFileInfo>
#include <QLockFile>

#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "data/mapping_file.h"
#include "data/question.h"
#include "process/scenario_file.h"
#include "store/hdf5.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

constexpr const char* kFormatName = "digestwin_project";
constexpr int kFormat = 1;

using Sources = std::map<std::string, std::shared_ptr<const Source>>;  // By SHA-256.

Node nodeOf(const InputFile& log) {
    std::vector<std::map<std::string, Node::Attribute>> meanings;
    for (const Meaning& meaning : log.meanings) {
        meanings.push_back({{"role", std::string(wordOf(meaning.role))},
                            {"reactor", meaning.reactor},
                            {"from_column", meaning.source}});
    }
    Node node{.attributes = {{"source", log.source->hash()}, {"timed", log.timed ? 1 : 0}}};
    node.add("daily", nodeOf(log.table, meanings));
    node.add("mapping", {toToml(log.mapping)});
    node.add("notes", {toText({{"notes", toJson(log.notes)}})});
    return node;
}

std::shared_ptr<const Source> sourceOf(const Node& node, const Sources& sources) {
    const auto found = sources.find(node.textAttribute("source"));
    Node::require(found != sources.end());
    return found->second;
}

/// The stored daily table is taken as it is, so it stays the same even if the reader improves.
InputFile logOf(const Node& node, const Sources& sources) {
    InputFile log{{.table = tableOf(node["daily"]),
                   .timed = node.wholeAttribute("timed") != 0,
                   .notes = textsOf(parseJson(node["notes"].as<std::string>())["notes"])},
                  sourceOf(node, sources),
                  mappingFromToml(node["mapping"].as<std::string>(), "a log's mapping")};
    for (const Node* column : columnNodesOf(node["daily"])) {
        const auto role =
            std::ranges::find(kWords<Role>, column->textAttribute("role")) - kWords<Role>.begin();
        Node::require(role < std::ssize(kWords<Role>));
        log.meanings.push_back({static_cast<Role>(role), column->textAttribute("reactor"),
                                column->textAttribute("from_column")});
    }
    Node::require(!log.table.days.empty());
    return log;
}

Node nodeOf(const Project& project) {
    Node sources;
    const auto keep = [&](const Source& source) {
        sources.add(source.hash(), {source.bytes(), {{"file", source.path()}}});
    };
    Node logs;
    for (const auto& log : project.logs) {
        keep(*log->source);
        logs.addNumbered(logs.children.size() + 1, std::make_shared<const Node>(nodeOf(*log)));
    }
    Node runs;
    for (const RunRecord& run : project.runs) {
        if (run.source) keep(*run.source);
        runs.addNumbered(run.number, run.node);
    }
    Node root = project.foreign;
    root.attributes[kFormatName] = kFormat;
    root.attributes["written_by"] = "Digestwin " + std::string(programVersion());
    root.add("scenario", nodeOf(project.scenario));
    root.add("sources", std::move(sources));
    root.add("logs", std::move(logs));
    root.add("runs", std::move(runs));
    root.add("report", nodeOf(project.report));
    return root;
}

Project projectOf(Node root) {
    Sources sources;
    for (const auto& [hash, node] : root["sources"].children) {
        sources[hash] =
            std::make_shared<const Source>(node->textAttribute("file"), node->as<Node::Bytes>());
    }
    Project project;
    project.scenario = scenarioOf(root["scenario"]);
    for (const auto& [name, node] : root["logs"].children)
        project.logs.push_back(std::make_shared<const InputFile>(logOf(*node, sources)));
    for (const auto& [name, node] : root["runs"].children) {
        const RunRecord run{
            toQString(name).toInt(), node,
            node->attributes.contains("source") ? sourceOf(*node, sources) : nullptr};
        Node::require(run.number > 0 && !run.study().empty() &&
                      !(run.title() + run.created() + run.headline()).empty());
        project.runs.push_back(run);
    }
    if (root.has("report")) project.report = reportPlanOf(root["report"]);
    for (const char* name : {"scenario", "sources", "logs", "runs", "report"})
        root.children.erase(name);
    project.foreign = std::move(root);
    return project;
}

bool sameData(const InputFile& a, const InputFile& b) {
    return a.mapping.read.sheets == b.mapping.read.sheets &&
           (a.source == b.source || *a.source->bytes() == *b.source->bytes());
}

bool exists(const std::string& path) {
    return QFileInfo(toQString(path)).size() > 0;
}

std::optional<int> formatOfFile(const std::string& path) {
    QFile file(toQString(path));
    const bool hdf5 = exists(path) && file.size() <= kLargestFileBytes &&
                      file.open(QIODevice::ReadOnly) && isHdf5(file.read(8).toStdString());
    return hdf5 ? formatOf(readFile(path), kFormatName) : std::nullopt;
}

void write(const Project& project, const std::string& path) {
    const std::string bytes = toHdf5(nodeOf(project));
    if (std::ssize(bytes) > kLargestFileBytes) {
        throw InputError(
            "The project would have {} MiB, and the limit is {} MiB. Remove some runs or logs.",
            bytes.size() >> 20U, kLargestFileBytes >> 20);
    }
    writeFile(path, bytes);
}

/// Held while a project file is read and replaced. One that a dead process left is taken over.
class Turn {
public:
    explicit Turn(const std::string& path) : lock_(toQString(path + ".lock")) {
        constexpr int kPatienceMs = 120'000;
        requireWritable(path);
        // Age only matters for a lock that a kill left empty: the system guards one that is held.
        lock_.setStaleLockTime(500);
        if (lock_.tryLock(kPatienceMs)) return;
        throw InputError("Cannot write {}: {}.", inQuotes(path),
                         lock_.error() == QLockFile::LockFailedError
                             ? "another program is saving it"
                             : "its folder takes no more files");
    }

private:
    QLockFile lock_;
};

}  // namespace

Project::Project() : scenario(presetNamed(kOpeningPreset)) {}

void Project::add(std::shared_ptr<const InputFile> log) {
    const auto same =
        std::ranges::find_if(logs, [&](const auto& other) { return sameData(*other, *log); });
    if (same == logs.end()) {
        logs.push_back(std::move(log));
    } else {
        *same = std::move(log);
    }
}

bool Project::holds(const InputFile& log) const {
    return std::ranges::any_of(logs, [&](const auto& other) { return sameData(*other, log); });
}

int Project::add(RunRecord run) {
    run.number = runs.empty() ? 1 : runs.back().number + 1;
    return runs.emplace_back(std::move(run)).number;
}

const RunRecord& Project::run(int number) const {
    const auto found = std::ranges::find(runs, number, &RunRecord::number);
    if (found == runs.end()) throw InputError("The project has no run {}.", number);
    return *found;
}

Project openProject(const std::string& path) {
    const std::string bytes = readFile(path);
    return inContext("The project " + inQuotes(path),
                     [&] { return projectOf(fromHdf5(bytes, kFormatName, kFormat)); });
}

void saveProject(const Project& project, const std::string& path) {
    const Turn turn(path);
    inContext("The project " + inQuotes(path),
              [&] { requireFormat(formatOfFile(path).value_or(kFormat), kFormat); });
    write(project, path);
}

void updateProject(const std::string& path, const std::function<void(Project&)>& change) {
    const Turn turn(path);
    Project project = exists(path) ? openProject(path) : Project();
    change(project);
    write(project, path);
}

bool isProjectFile(const std::string& path) {
    return formatOfFile(path).has_value();
}

void requireUpdatable(const std::string& path) {
    requireWritable(path);
    if (exists(path)) openProject(path);
}

}  // namespace digestwin
