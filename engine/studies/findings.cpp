#include "studies/findings.h"

#include "core/named.h"
#include "core/qt_text.h"
#include "store/node.h"
#include "studies/figure_json.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

template <class Content>
const Content& contentOf(const std::vector<Exhibit>& exhibits, std::string_view id,
                         const char* kind) {
    std::vector<const Content*> all;
    for (const Exhibit& exhibit : exhibits) {
        if (const auto* content = std::get_if<Content>(&exhibit.content)) all.push_back(content);
    }
    const Content* found = named(all, id, &Content::id, kind);
    return *found;
}

}  // namespace

const std::string& Exhibit::id() const {
    return std::visit([](const auto& own) -> const std::string& { return own.id; }, content);
}

const std::string& Exhibit::title() const {
    return std::visit([](const auto& own) -> const std::string& { return own.title; }, content);
}

Findings Findings::begin(std::string_view study, const QJsonObject& options, const InputFile* log,
                         const Scenario* scenario) {
    Findings findings{.table = {.synthetic = true}, .manifest = startManifest(study)};
    QVariantMap data;
    if (scenario != nullptr) {
        data.insert(toJson(*scenario).toVariantMap());
        findings.scenario = *scenario;
    }
    if (log != nullptr) {
        data.insert(toJson(*log).toVariantMap());
        findings.source = log->source;
        findings.notes = log->notes;
        findings.table = {.calendar = log->table.calendar, .synthetic = log->table.synthetic};
    }
    findings.manifest["data"] = QJsonObject::fromVariantMap(data);
    findings.manifest["options"] = options;
    return findings;
}

void Findings::add(Figure figure, Placement place) {
    figure.synthetic |= table.synthetic;
    if (figure.caption.empty()) figure.caption = title;
    exhibits.push_back({std::move(figure), std::move(place)});
}

void Findings::add(Sheet sheet, Placement place) {
    exhibits.push_back({std::move(sheet), std::move(place)});
}

const Figure& Findings::figure(std::string_view id) const {
    return contentOf<Figure>(exhibits, id, "figure");
}

const Sheet& Findings::sheet(std::string_view id) const {
    return contentOf<Sheet>(exhibits, id, "table");
}

std::string Findings::csvOf(const Sheet& own) const {
    const bool inUnit = joined(own.labels()).find(withUnit({}, unit)) != std::string::npos;
    return toCsv(own, inUnit ? unit : "", table.synthetic);
}

std::string Findings::csv() const {
    for (const Exhibit& exhibit : exhibits) {
        const auto* first = std::get_if<Sheet>(&exhibit.content);
        if (first != nullptr && table.days.empty()) return csvOf(*first);
    }
    return toCsv(table, unit);
}

Findings Study::operator()(const Monitor& monitor) const {
    try {
        return work(monitor);
    } catch (const Cancelled&) {
        return {.outcome = Outcome::Cancelled};
    }
}

QJsonObject toJson(const Findings& findings) {
    QJsonObject tables;
    for (const auto& [content, place] : findings.exhibits) {
        if (const auto* sheet = std::get_if<Sheet>(&content); sheet != nullptr && place.printed)
            tables[toQString(sheet->id)] = recordsOf(*sheet);
    }
    QJsonObject json = findings.facts;
    json["title"] = toQString(findings.title);
    json["decision"] = toQString(findings.decision);
    json["synthetic"] = findings.table.synthetic;
    if (!findings.unit.empty()) json["unit"] = toQString(findings.unit);
    json["tables"] = tables;
    json["notes"] = toJson(findings.notes);
    json["manifest"] = findings.manifest;
    return json;
}

QJsonArray toJson(const std::vector<Exhibit>& exhibits) {
    QJsonArray json;
    for (const auto& [content, place] : exhibits) {
        json.append(QJsonObject{{std::holds_alternative<Figure>(content) ? "figure" : "sheet",
                                 std::visit([](const auto& own) { return toJson(own); }, content)},
                                {"section", toQString(place.section)},
                                {"row", place.row},
                                {"width", place.width},
                                {"alternative", place.alternative},
                                {"printed", place.printed}});
    }
    return json;
}

std::vector<Exhibit> exhibitsOf(const QJsonArray& json) {
    std::vector<Exhibit> exhibits;
    for (const QJsonValue own : json) {
        Exhibit exhibit{.place = {textOf(own["section"]), own["row"].toInt(), own["width"].toInt(),
                                  own["alternative"].toBool(), own["printed"].toBool()}};
        if (own["figure"].isObject()) {
            exhibit.content = figureOf(own["figure"]);
        } else {
            exhibit.content = sheetOf(own["sheet"]);
            Node::require(!std::get<Sheet>(exhibit.content).headings.empty());
        }
        exhibits.push_back(std::move(exhibit));
    }
    return exhibits;
}

}  // namespace digestwin
