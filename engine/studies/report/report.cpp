#include "studies/report/report.h"

#include <algorithm>

#include <QDate>

#include "core/error.h"
#include "core/text.h"
#include "studies/manifest.h"
#include "studies/project/project.h"

namespace digestwin {
namespace {

using Kind = Passage::Kind;

void requireSome(std::span<const std::shared_ptr<const Chapter>> chapters) {
    if (chapters.empty()) throw InputError("No run is chosen for the report. Choose one.");
}

class Composer {
public:
    explicit Composer(std::vector<ReportBlock>& blocks) : blocks_(blocks) {}

    void say(Passage::Kind kind, const std::string& text) {
        if (!trimmed(text).empty()) blocks_.emplace_back(Passage{kind, text});
    }

    void begin(const Chapter& chapter) {
        chapter_ = chapter.title;
        say(Kind::Chapter, chapter.title);
        say(Kind::Aside, chapter.origin);
        say(Kind::Body, chapter.decision);
    }

    void add(const std::string& title, const Passage& passage) {
        say(Kind::Heading, title);
        blocks_.emplace_back(passage);
    }

    void add(const std::string& title, const Sheet& sheet) {
        say(Kind::Heading, title);
        say(Kind::Aside, sheet.finding);
        // Runs on one log have the same pages of warnings.
        constexpr std::size_t kLong = 20;
        const auto same = std::ranges::find_if(
            long_, [&](const auto& earlier) { return earlier.first.rows == sheet.rows; });
        if (same != long_.end()) {
            say(Kind::Body, fmt::format("The rows are those under \u201c{}\u201d.", same->second));
            return;
        }
        if (sheet.rows.size() > kLong) long_.emplace_back(sheet, chapter_);
        const auto rows =
            std::span(sheet.rows).first(std::min(sheet.rows.size(), Report::kMostRows));
        if (rows.size() < sheet.rows.size())
            say(Kind::Aside,
                fmt::format("These are the first {} of {} rows.", rows.size(), sheet.rows.size()));
        if (!rows.empty())
            blocks_.emplace_back(Sheet{
                .id = sheet.id, .headings = sheet.headings, .rows = {rows.begin(), rows.end()}});
    }

    /// Its chapter says what its caption would.
    void add(const std::string& title, Figure figure) {
        figure.title = fmt::format("Figure {}. {}", ++figures_, title);
        figure.caption.clear();
        blocks_.emplace_back(std::move(figure));
    }

private:
    std::vector<ReportBlock>& blocks_;
    std::string chapter_;
    std::vector<std::pair<Sheet, std::string>> long_;  ///< Each with its chapter.
    int figures_ = 0;
};

}  // namespace

std::vector<int> reportedRuns(const Project& project) {
    std::vector<int> numbers;
    const auto consider = [&](int run, bool usual) {
        if (project.report.chooses(run, ReportPlan::kWhole, usual)) numbers.push_back(run);
    };
    consider(ReportPlan::kTwin,
             project.runs.empty() || project.report.chapters.contains(ReportPlan::kTwin));
    for (const RunRecord& run : project.runs) consider(run.number, true);
    return numbers;
}

Report composeReport(const ReportPlan& plan,
                     std::span<const std::shared_ptr<const Chapter>> chapters) {
    requireSome(chapters);
    Report report{trimmed(plan.title).empty() ? Report::kUsualTitle : plan.title, plan.letterPaper};
    Composer composer(report.blocks);
    composer.say(Kind::Title, report.title);
    composer.say(Kind::Aside, fmt::format("Written on {} by Digestwin {}.",
                                          QDate::currentDate().toString(Qt::ISODate).toStdString(),
                                          programVersion()));
    composer.say(Kind::Body, plan.notes);
    if (chapters.size() > 1) {
        Sheet overview{.headings = {{"run", "Run"}, {"result", "Result"}}};
        for (const auto& chapter : chapters)
            overview.rows.push_back({chapter->title, chapter->headline});
        composer.add("In this report", overview);
    }
    for (const auto& chapter : chapters) {
        composer.begin(*chapter);
        composer.say(Kind::Body, plan.noteOn(chapter->run));
        for (const auto& part : chapter->parts) {
            if (plan.chooses(chapter->run, part.id, part.usual))
                std::visit([&](const auto& content) { composer.add(part.title, content); },
                           part.content);
        }
    }
    return report;
}

std::vector<Figure> figuresOf(std::span<const std::shared_ptr<const Chapter>> chapters) {
    requireSome(chapters);
    std::vector<Figure> figures;
    for (const auto& chapter : chapters) {
        const std::string owner =
            chapter->run == ReportPlan::kTwin ? "twin-" : fmt::format("run{}-", chapter->run);
        for (const Chapter::Part& part : chapter->parts) {
            if (const auto* figure = std::get_if<Figure>(&part.content))
                figures.emplace_back(*figure).id.insert(0, owner);
        }
    }
    return figures;
}

bool holdsNumbers(const Sheet& sheet, std::size_t column) {
    return std::ranges::all_of(sheet.rows, [&](const auto& row) {
        const auto* text = std::get_if<std::string>(&row.at(column));
        return text == nullptr || parseNumber(*text) || *text == formatNumber(kMissing);
    });
}

}  // namespace digestwin
