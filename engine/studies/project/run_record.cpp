#include "studies/project/run_record.h"

#include <algorithm>
#include <numeric>

#include <QDateTime>
#include <QJsonDocument>

#include "core/error.h"
#include "core/text.h"
#include "learn/regressor.h"
#include "process/scenario_file.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

Node nodeOf(SavedModel model) {
    Node node{.attributes = {{"kind", model.kind}}};
    node.add("numbers", {std::move(model.numbers)});
    node.add("bytes", {std::make_shared<const std::string>(std::move(model.bytes))});
    Node parts;
    for (SavedModel& part : model.parts)
        parts.addNumbered(parts.children.size() + 1,
                          std::make_shared<const Node>(nodeOf(std::move(part))));
    node.add("parts", std::move(parts));
    return node;
}

SavedModel modelOf(const Node& node) {
    SavedModel model{node.textAttribute("kind"), node["numbers"].as<std::vector<double>>(),
                     *node["bytes"].as<Node::Bytes>()};
    for (const auto& [name, part] : node["parts"].children) model.parts.push_back(modelOf(*part));
    return model;
}

Node startRecord(const QJsonObject& summary, const std::string& title, const std::string& headline,
                 const Table& table) {
    Node node{
        .attributes = {
            {"study", summary["manifest"]["study"].toString().toStdString()},
            {"title", title},
            {"headline", headline},
            {"created", QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString()}}};
    node.add("summary", {toText(summary)});
    node.add("table", nodeOf(table));
    return node;
}

Node nodeOf(const QJsonArray& json) {
    return {QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString()};
}

RunRecord finishRecord(Node node, const std::optional<Scenario>& scenario,
                       const std::shared_ptr<const Source>& source) {
    if (scenario) node.add("scenario", nodeOf(*scenario));
    if (source) node.attributes["source"] = source->hash();
    return {.node = std::make_shared<const Node>(std::move(node)), .source = source};
}

RunRecord record(const Findings& findings) {
    Node node = startRecord(toJson(findings), findings.title, findings.headline, findings.table);
    node.add("exhibits", nodeOf(toJson(findings.exhibits)));
    if (findings.model) node.add("model", nodeOf(*findings.model));
    return finishRecord(std::move(node), findings.scenario, findings.source);
}

RunRecord record(const SimulationResult& result) {
    const auto warnings = std::ranges::count(result.episodes, false, &Episode::stable);
    Node node = startRecord(
        toJson(result),
        fmt::format("{}, {} days of synthetic data", result.scenario.name, result.run.days),
        fmt::format("Mean methane {}; warnings: {}",
                    formatQuantity(result.meanMethaneNlPerDay(), "NL/d"), warnings),
        result.run.table());
    return finishRecord(std::move(node), result.scenario, nullptr);
}

RunRecord record(const TrainingResult& result) {
    Node node =
        startRecord(toJson(result), result.title,
                    fmt::format("{}: RMSE {}; persistence {}", result.model,
                                formatQuantity(result.scoreOf(result.model).test.rmse, result.unit),
                                formatNumber(result.scoreOf(kPersistence).test.rmse)),
                    result.predictionsTable());
    Table losses{.columns = {{"training", result.unit}, {"validation", result.unit}},
                 .synthetic = result.synthetic};
    for (const Loss& loss : result.losses) {
        losses.days.push_back(loss.round);
        losses.columns[0].values.push_back(loss.training);
        losses.columns[1].values.push_back(loss.validation);
    }
    node.add("losses", nodeOf(losses));
    node.add("shap", nodeOf(result.shapTable()));
    node.add("features", nodeOf(result.featureTable()));
    QJsonArray sheets;
    for (const Sheet& sheet : result.sheets) sheets.append(toJson(sheet));
    node.add("sheets", nodeOf(sheets));
    Node checkpoints;
    for (const auto& [name, model] : result.checkpoints) {
        Node checkpoint = nodeOf(model);
        checkpoint.attributes["name"] = name;
        checkpoints.addNumbered(checkpoints.children.size() + 1,
                                std::make_shared<const Node>(std::move(checkpoint)));
    }
    node.add("checkpoints", std::move(checkpoints));
    node.add("model", nodeOf(result.saveModel()));
    for (const auto& [name, part] : Indicators::kParts) {
        if (!(result.audit.*part).columns.empty()) node.add(name, nodeOf(result.audit.*part));
    }
    return finishRecord(std::move(node), result.scenario, result.source);
}

ModelScore scoreOf(const QJsonValue& json, std::size_t days) {
    const auto number = [&](const char* key) { return json[key].toDouble(kMissing); };
    ModelScore score{
        .model = json["model"].toString().toStdString(),
        .test = {days, number("r2"), number("rmse"), number("mae"), number("mape_percent")},
        .validationRmse = number("validation_rmse"),
        .unflaggedRmse = number("unflagged_rmse"),
        .coveragePercent = number("coverage_percent"),
        .intervalWidth = number("interval_width")};
    for (const QJsonValue fold : json["fold_rmse"].toArray())
        score.foldRmse.push_back(fold.toDouble());
    return score;
}

QJsonDocument jsonOf(const Node& text) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(text.as<std::string>()));
}

Explanation explanationOf(const Node& run, const std::vector<int>& testDays) {
    const Table shap = tableOf(run["shap"]);
    Node::require(shap.columns.size() > 2 && std::ranges::includes(testDays, shap.days));
    const auto features = std::span(shap.columns).subspan(2);
    // The features' own values are optional.
    const Table own = run.has("features")
                          ? tableOf(run["features"])
                          : Table{.days = shap.days,
                                  .columns = std::vector(
                                      features.size(),
                                      Column{.values = std::vector(shap.days.size(), kMissing)})};
    Node::require(own.days == shap.days && own.columns.size() == features.size());

    Explanation explanation{.attributions = {features.size(), shap.columns[1].values}};
    for (std::size_t i = 0; i < features.size(); ++i) {
        explanation.features.push_back(features[i].name);
        explanation.units.push_back(own.columns[i].unit);
    }
    for (std::size_t row = 0; row < shap.days.size(); ++row) {
        explanation.testRows.push_back(std::ranges::lower_bound(testDays, shap.days[row]) -
                                       testDays.begin());
        for (std::size_t i = 0; i < features.size(); ++i) {
            explanation.attributions.values.push_back(features[i].values[row]);
            explanation.values.push_back(own.columns[i].values[row]);
        }
    }
    return explanation;
}

}  // namespace

RunRecord recordOf(const StudyResult& result) {
    return std::visit([](const auto& finished) { return record(finished); }, result);
}

QJsonObject RunRecord::summary() const {
    return jsonOf((*node)["summary"]).object();
}

std::optional<Scenario> RunRecord::scenario() const {
    return node->has("scenario") ? std::optional(scenarioOf((*node)["scenario"])) : std::nullopt;
}

SavedModel RunRecord::model() const {
    if (!node->has("model")) throw InputError("Run {} has no model.", number);
    return modelOf((*node)["model"]);
}

Findings RunRecord::findings() const {
    const QJsonObject json = summary();
    return {.title = title(),
            .headline = headline(),
            .decision = textOf(json["decision"]),
            .facts = json,
            .table = table(),
            .unit = textOf(json["unit"]),
            .exhibits = exhibitsOf(jsonOf((*node)["exhibits"]).array()),
            .notes = textsOf(json["notes"]),
            .manifest = json["manifest"].toObject(),
            .scenario = scenario(),
            .source = source,
            .model = node->has("model") ? std::optional(model()) : std::nullopt};
}

TrainingResult RunRecord::trainingResult() const {
    // A forecaster is checked when it is used, so that its evidence opens wherever it cannot run.
    if (study() != "forecast") loadRegressor(model());
    const QJsonObject json = summary();
    const auto text = [&](const char* key) { return textOf(json[key]); };
    const Table predictions = table();
    Node::require(!predictions.days.empty() && predictions.columns.size() >= 3);
    TrainingResult result{.title = text("title"),
                          .targetLabel = text("target"),
                          .unit = text("unit"),
                          .synthetic = predictions.synthetic,
                          .calendar = predictions.calendar,
                          .model = text("model"),
                          .decision = text("decision"),
                          .testDays = predictions.days,
                          .observed = predictions.column("observed").values,
                          .predicted = predictions.column("predicted").values,
                          .persistence = predictions.column(kPersistence).values,
                          .details = {predictions.columns.begin() + 3, predictions.columns.end()},
                          .explanation = explanationOf(*node, predictions.days),
                          .notes = textsOf(json["notes"]),
                          .manifest = json["manifest"].toObject(),
                          .scenario = scenario(),
                          .source = source,
                          .saveModel = [stored = *this] { return stored.model(); }};
    for (const QJsonValue score : json["scores"].toArray())
        result.scores.push_back(scoreOf(score, result.testDays.size()));
    Node::require(std::ranges::count(result.scores, result.model, &ModelScore::model) == 1 &&
                  result.scores.front().model == kPersistence);
    const Table losses = tableOf((*node)["losses"]);
    for (std::size_t row = 0; row < losses.days.size(); ++row) {
        result.losses.push_back({losses.days[row], losses.column("training").values[row],
                                 losses.column("validation").values[row]});
    }
    if (node->has("sheets")) {
        for (const QJsonValue sheet : jsonOf((*node)["sheets"]).array())
            result.sheets.push_back(sheetOf(sheet));
        for (const auto& [place, checkpoint] : (*node)["checkpoints"].children)
            result.checkpoints.push_back({checkpoint->textAttribute("name"), modelOf(*checkpoint)});
        const Sheet* audit = result.sheet("audit");
        Node::require(result.scores.size() > 1 &&
                      (audit == nullptr || audit->rows.size() == result.testDays.size()));
    }
    Indicators indicators;
    for (const auto& [name, part] : Indicators::kParts) {
        if (node->has(name)) indicators.*part = tableOf((*node)[name]);
    }
    ParameterSet limits = warningLimits();
    readSettings(json["manifest"]["options"]["settings"], limits);
    result.audit = auditIndicators(std::move(indicators), limits);
    return result;
}

Node nodeOf(const Scenario& scenario) {
    Node node;
    node.add("toml", {toToml(scenario)});
    if (const auto& feed = scenario.recordedFeed) {
        Node table = nodeOf(feed->table);
        table.attributes["file"] = feed->path;
        table.attributes["sha256"] = feed->sha256;
        node.add("feed", std::move(table));
    }
    return node;
}

Scenario scenarioOf(const Node& node) {
    return scenarioFromToml(
        node["toml"].as<std::string>(), "its scenario",
        [&](Scenario& scenario, const std::string&) {
            const Node& feed = node["feed"];
            scenario.recordedFeed = std::make_shared<const RecordedFeed>(RecordedFeed{
                feed.textAttribute("file"), feed.textAttribute("sha256"), tableOf(feed)});
        });
}

}  // namespace digestwin
