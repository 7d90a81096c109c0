#include "studies/explore/shard_file.h"

#include <map>

#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "data/question.h"
#include "store/hdf5.h"
#include "studies/manifest.h"
#include "studies/project/run_record.h"

namespace digestwin {
namespace {

constexpr const char* kFormatName = "digestwin_ensemble";
constexpr int kFormat = 1;

constexpr std::array kCounts{std::pair("solved", &Tally::solved),
                             std::pair("warning", &Tally::warning),
                             std::pair("critical", &Tally::critical)};

/// A node's lists must be as long as the options say.
Tally tallyIn(const Node& node, const EnsembleOptions& options) {
    const bool daily = options.design == Design::MonteCarlo;
    const std::size_t days = daily ? options.scenario.days() : 0;
    const std::size_t outputs = options.outputs().size();
    const auto [first, end] = options.ownRuns();
    Tally tally;
    for (const auto& [name, list] : node["results"].children) {
        tally.results.push_back(list->as<std::vector<double>>());
        Node::require(tally.results.back().size() == end - first);
    }
    Node::require(tally.results.size() == outputs + 1);
    if (!daily) return tally;
    for (const auto& [name, list] : node["ranks"].children) {
        const auto& ranks = list->as<std::vector<double>>();
        Node::require(ranks.size() == days * tally.ranksADay());
        tally.ranks.emplace_back(ranks.begin(), ranks.end());
    }
    Node::require(tally.ranks.size() == outputs);
    for (const auto& [name, field] : kCounts) {
        tally.*field = node[name].as<std::vector<int>>();
        Node::require((tally.*field).size() == days &&
                      std::ranges::all_of(tally.*field, [&](int count) {
                          return count >= 0 && std::cmp_less_equal(count, tally.runs());
                      }));
    }
    return tally;
}

struct ShardFile {
    EnsembleOptions options;
    QJsonObject study;  ///< What all shards of a study have in common.
    Tally tally;
};

ShardFile readShard(const std::string& path) {
    const std::string bytes = readFile(path);
    if (!formatOf(bytes, kFormatName))
        throw InputError("It is no shard. Give `ensemble` an --out that ends in .h5.");
    const Node root = fromHdf5(bytes, kFormatName, kFormat);
    const QJsonObject manifest = parseJson(root["manifest"].as<std::string>());
    ShardFile file{ensembleOptionsOf(manifest, scenarioOf(root["scenario"]))};
    file.options.validate();
    file.tally = tallyIn(root["tally"], file.options);
    EnsembleOptions first = file.options;
    first.shard.number = 1;
    // The feed file may have had another path on each machine.
    Scenario plant = first.scenario;
    const std::string feed = plant.recordedFeed ? plant.recordedFeed->sha256 : "";
    plant.recordedFeed.reset();
    file.study = {{"study", manifest["study"]},
                  {"options", toJson(first)},
                  {"scenario", toJson(plant)},
                  {"feed", toQString(feed)},
                  {"version", manifest["versions"]["digestwin"]}};
    return file;
}

}  // namespace

void saveShard(const Findings& findings, const Tally& tally, const std::string& path) {
    const auto listsOf = [](const auto& lists) {
        Node group;
        for (const auto& list : lists) {
            group.addNumbered(
                group.children.size() + 1,
                std::make_shared<const Node>(Node{std::vector<double>(list.begin(), list.end())}));
        }
        return group;
    };
    Node kept;
    kept.add("results", listsOf(tally.results));
    Node root;
    if (!tally.solved.empty()) {
        kept.add("ranks", listsOf(tally.ranks));
        for (const auto& [name, field] : kCounts) kept.add(name, {tally.*field});
        root = nodeOf(findings.table);
    }
    root.attributes[kFormatName] = kFormat;
    root.add("tally", std::move(kept));
    if (findings.scenario) root.add("scenario", nodeOf(*findings.scenario));
    root.add("manifest", {toText(findings.manifest)});
    writeFile(path, toHdf5(root));
}

Study mergeStudy(const std::vector<std::string>& paths) {
    std::map<int, ShardFile> shards;
    for (const std::string& path : paths) {
        ShardFile file = inContext(inQuotes(path), [&] { return readShard(path); });
        const int number = file.options.shard.number;
        if (!shards.empty() && file.study != shards.begin()->second.study) {
            throw InputError(
                "{} and {} are not shards of one study: their scenario, seed, options, number of "
                "shards or version differ.",
                inQuotes(paths.front()), inQuotes(path));
        }
        if (!shards.emplace(number, std::move(file)).second)
            throw InputError("Shard {} is given twice, the second time as {}.", number,
                             inQuotes(path));
    }
    if (shards.empty()) throw InputError("Name the shards to merge.");
    EnsembleOptions options = shards.begin()->second.options;
    const auto tallies = std::make_shared<std::vector<Tally>>();
    for (int number = 1; number <= options.shard.count; ++number) {
        if (!shards.contains(number))
            throw InputError("Shard {} of {} is missing.", number, options.shard.count);
        tallies->push_back(std::move(shards.at(number).tally));
    }
    options.shard = {};
    return {.work =
                [options, tallies](const Monitor& monitor) {
                    return findingsOf(options, merged(*tallies, monitor), monitor);
                },
            .scenario = options.scenario};
}

}  // namespace digestwin
