#include "studies/teaching/lesson.h"

#include <algorithm>
#include <cmath>

#include <QDir>

#include "core/files.h"
#include "core/qt_text.h"
#include "process/scenario_tables.h"
#include "studies/scenario_io.h"
#include "studies/teaching/learner.h"

namespace digestwin {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kMostSteps = 50;
constexpr std::size_t kMostPlots = 6;
constexpr int kLatest = 100'000;

int lineOf(const toml::node& node) {
    return static_cast<int>(node.source().begin.line);
}

/// As in prose, a line break is a space, and a blank line starts a paragraph.
std::string proseIn(TomlReader& reader, const toml::table& table, std::string_view key) {
    QStringList paragraphs =
        toQString(reader.text(table, key).value_or("")).remove('\r').trimmed().split("\n\n");
    for (QString& paragraph : paragraphs) paragraph = paragraph.simplified();
    return paragraphs.join("\n\n").toStdString();
}

std::string neededIn(TomlReader& reader, const toml::table& table, std::string_view key,
                     std::string_view owner) {
    reader.atLineOf(table);
    std::string text = proseIn(reader, table, key);
    if (text.empty()) throw InputError("A {} needs `{}`.", owner, key);
    return text;
}

std::optional<int> countIn(TomlReader& reader, const toml::table& table, std::string_view key) {
    const auto count = reader.whole(table, key, kLatest);
    if (count == 0) throw InputError("{} counts from 1.", key);
    return count ? std::optional(static_cast<int>(*count)) : std::nullopt;
}

void readBounds(TomlReader& reader, const toml::table& fields, Claim& claim) {
    constexpr double kUsualPercent = 3;
    const bool bounded = fields.contains("above") || fields.contains("below");
    const auto near = reader.number(fields, "near");
    if (bounded == near.has_value() || (bounded && fields.contains("within")))
        throw InputError("A claim needs either `near`, or `above`, `below` or both.");
    if (near) {
        const double margin =
            reader.number(fields, "within").value_or(std::abs(*near) * kUsualPercent / 100);
        claim.above = *near - margin;
        claim.below = *near + margin;
    } else {
        claim.above = reader.number(fields, "above").value_or(claim.above);
        claim.below = reader.number(fields, "below").value_or(claim.below);
    }
    if (claim.above < claim.below) return;
    throw InputError("No number is {}. Widen the claim.", claim.bounds());
}

Claim claimIn(TomlReader& reader, const toml::table& fields) {
    reader.allowOnly(fields, {"of", "tank", "day", "from", "to", "take", "when", "near", "within",
                              "above", "below"});
    Claim claim{.of = neededIn(reader, fields, "of", "claim"), .line = lineOf(fields)};
    claim.tank = fields["tank"] == "last" ? Claim::kLastTank
                                          : countIn(reader, fields, "tank").value_or(1) - 1;
    const auto day = countIn(reader, fields, "day");
    claim.firstDay = countIn(reader, fields, "from").value_or(day.value_or(claim.firstDay));
    claim.lastDay = countIn(reader, fields, "to").value_or(day.value_or(claim.lastDay));
    if (claim.firstDay > claim.lastDay) throw InputError("`from` is after `to`. Swap them.");
    claim.take = static_cast<Claim::Take>(reader.choice(fields, "take", Claim::kTakes).value_or(0));
    claim.when = static_cast<Claim::When>(reader.choice(fields, "when", Claim::kWhens).value_or(0));
    readBounds(reader, fields, claim);
    return claim;
}

/// What the step does not give is as the step before left it.
Scene startIn(TomlReader& reader, const toml::table& fields, const Lesson& lesson) {
    const toml::table* scenario = reader.section(fields, "scenario");
    if (scenario == nullptr && lesson.steps.empty())
        throw InputError("The first step needs a [steps.scenario], with a `preset` at least.");
    const FeedLoader loadFeed = [](Scenario& fed, const std::string& path) {
        attachFeedFile(fed, path);
    };
    Scene scene = scenario != nullptr ? Scene{scenarioIn(reader, *scenario, lesson.path, loadFeed)}
                                      : lesson.steps.back().goal;
    if (scenario != nullptr && !scenario->contains("name")) scene.scenario.name = lesson.title;
    if (const toml::table* values = reader.section(fields, "learner"))
        readValues(reader, *values, scene.learner.emplace(learnerParameters()));
    scene.sliderDay = static_cast<int>(
        reader.whole(fields, "slider_day", kLatest).value_or(scene.scenario.days()));
    return scene;
}

/// A slider that spans several powers of ten would be too coarse to drag to a goal.
Parameter narrowed(Parameter parameter, double start, double goal) {
    if (parameter.scale == Scale::Linear || std::max(start, goal) == 0) return parameter;
    const double least = std::min(start, goal) / 4;
    parameter.minimum = std::max(parameter.minimum, parameter.whole ? std::floor(least) : least);
    parameter.maximum = std::min(parameter.maximum, 2 * std::max(start, goal));
    if (least == 0) parameter.scale = Scale::Linear;
    return parameter;
}

void readSliders(TomlReader& reader, const toml::table& fields, LessonStep& step) {
    const auto offer = [&](const std::string& key) {
        const Parameter& parameter = step.start.describe(key);
        if (const std::string reason = step.start.scenario.whyUnused(key); !reason.empty())
            throw InputError("{} would have no effect, as {}.", key, reason);
        if (std::ranges::count(step.sliders, key, &Parameter::key) == 0)
            step.sliders.push_back(narrowed(parameter, step.start[key], step.goal[key]));
    };
    if (const toml::table* values = reader.section(fields, "set")) {
        for (const auto& [name, node] : *values) {
            const std::string key(name.str());
            reader.atLineOf(node);
            step.goal.set(key, valueIn(reader, *values, key, step.start.describe(key)));
            offer(key);
        }
    }
    std::ranges::for_each(reader.texts(fields, "also"), offer);
}

LessonStep stepIn(TomlReader& reader, const toml::table& fields, const Lesson& lesson) {
    reader.allowOnly(fields, {"title", "task", "watch", "question", "explanation", "scenario",
                              "learner", "set", "also", "slider_day", "plots", "day", "claims"});
    const Scene start = startIn(reader, fields, lesson);
    LessonStep step{.title = neededIn(reader, fields, "title", "step"),
                    .task = neededIn(reader, fields, "task", "step"),
                    .watch = proseIn(reader, fields, "watch"),
                    .question = proseIn(reader, fields, "question"),
                    .explanation = neededIn(reader, fields, "explanation", "step"),
                    .start = start,
                    .goal = start,
                    .line = lineOf(fields)};
    readSliders(reader, fields, step);
    step.plots = reader.texts(fields, "plots");
    if (!fields.contains("plots") && !lesson.steps.empty()) step.plots = lesson.steps.back().plots;
    if (step.plots.empty() || step.plots.size() > kMostPlots) {
        if (step.plots.empty()) reader.atLineOf(fields);
        throw InputError("A step needs from 1 to {} `plots`.", kMostPlots);
    }
    const int days = start.scenario.days();
    step.day = countIn(reader, fields, "day").value_or(days);
    if (step.day > days) throw InputError("day is {}, but the run ends on day {}.", step.day, days);
    for (const toml::table* claim : reader.sections(fields, "claims"))
        step.claims.push_back(claimIn(reader, *claim));
    return step;
}

}  // namespace

Lesson loadLesson(const std::string& path) {
    Lesson lesson{.path = path, .text = readTextFile(path)};
    return TomlReader::read(path, lesson.text, [&](TomlReader& reader, const toml::table& root) {
        reader.requireFormat(root, kFormat);
        const std::vector steps = reader.sections(root, "steps");
        if (steps.empty() || steps.size() > kMostSteps)
            throw InputError("A lesson has from 1 to {} [[steps]].", kMostSteps);
        reader.allowOnly(root, {"format", "title", "summary", "steps"});
        lesson.title = neededIn(reader, root, "title", "lesson");
        lesson.summary = proseIn(reader, root, "summary");
        for (const toml::table* step : steps) lesson.steps.push_back(stepIn(reader, *step, lesson));
        return lesson;
    });
}

std::vector<std::string> lessonPaths() {
    std::vector<std::string> paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
        paths.push_back(file.filePath().toStdString());
    return paths;
}

std::string lessonNameOf(const std::string& path) {
    const QString name = QFileInfo(toQString(path)).completeBaseName();
    return (path.starts_with(':') ? name.section('-', 1) : name).toStdString();
}

std::vector<ClaimCheck> checkStep(const LessonStep& step, const SceneResult& before,
                                  const SceneResult& after) {
    std::vector<ClaimCheck> checks;
    int line = step.line;
    try {
        for (const std::string& plot : step.plots) {
            for (const SceneResult* result : {&before, &after})
                std::ignore = plotOf(*result, plot, step.day);
        }
        for (const Claim& claim : step.claims) {
            line = claim.line;
            const double value = claim.measure(before, after);
            const bool holds = claim.admits(value);
            checks.push_back(
                {holds, fmt::format("Line {}: {} is {}, {} {}.", line, claim.subject(),
                                    std::isnan(value) ? "undefined" : formatNumber(value),
                                    holds ? "which is" : "and not", claim.bounds())});
        }
    } catch (const InputError& error) {
        throw InputError("Line {}: {}", line, error.what());
    }
    return checks;
}

}  // namespace digestwin
