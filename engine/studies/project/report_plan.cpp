#include "studies/project/report_plan.h"

#include "core/qt_text.h"
#include "studies/manifest.h"

namespace digestwin {

bool ReportPlan::chooses(int run, const std::string& part, bool usual) const {
    const auto chapter = chapters.find(run);
    const bool named = chapter != chapters.end() && chapter->second.chosen.contains(part);
    return named ? chapter->second.chosen.at(part) : usual;
}

std::string ReportPlan::noteOn(int run) const {
    return chapters.contains(run) ? chapters.at(run).note : std::string();
}

Node nodeOf(const ReportPlan& plan) {
    QJsonArray chapters;
    for (const auto& [run, chapter] : plan.chapters) {
        QJsonObject chosen;
        for (const auto& [part, wanted] : chapter.chosen) chosen[toQString(part)] = wanted;
        chapters.append(
            QJsonObject{{"run", run}, {"note", toQString(chapter.note)}, {"chosen", chosen}});
    }
    return {toText({{"title", toQString(plan.title)},
                    {"notes", toQString(plan.notes)},
                    {"paper", plan.letterPaper ? "letter" : "a4"},
                    {"chapters", chapters}})};
}

ReportPlan reportPlanOf(const Node& node) {
    const QJsonObject json = parseJson(node.as<std::string>());
    ReportPlan plan{textOf(json["title"]), textOf(json["notes"]), json["paper"] == "letter"};
    for (const QJsonValue own : json["chapters"].toArray()) {
        ReportPlan::Chapter& chapter = plan.chapters[own["run"].toInt()];
        chapter.note = textOf(own["note"]);
        const QJsonObject chosen = own["chosen"].toObject();
        for (const QString& part : chosen.keys())
            chapter.chosen[part.toStdString()] = chosen[part].toBool();
    }
    return plan;
}

}  // namespace digestwin
