#include <QDir>
#include <QPlainTextEdit>
#include <QProcess>
#include <QRegularExpression>
#include <QSettings>
#include <QTreeWidget>

#include <fmt/format.h>

#include "core/files.h"
#include "driver.h"
#include "process/scenario_file.h"
#include "studies/forecast/forecast.h"
#include "studies/manifest.h"
#include "studies/project/rerun.h"
#include "studies/report/provenance.h"
#include "studies/scenario_io.h"
#include "ui/report/pages_view.h"
#include "ui/report/report_page.h"

namespace digestwin::testing {
namespace {

/// A line for each line of the page, with bars between its cells.
QStringList linesOn(const ReportPages& pages, int page) {
    QStringList lines;
    for (const Strip& strip : pages.stripsOn(page)) {
        QStringList cells;
        for (const auto& [left, text] : strip.texts) cells << text;
        for (const auto& [left, printed] : strip.figures)
            cells << toQString(printed.figure().title);
        lines << cells.join('|');
    }
    return lines;
}

QString allTextOf(const ReportPages& pages) {
    QStringList lines;
    for (int page = 0; page < pages.count(); ++page) lines << linesOn(pages, page);
    return lines.join('\n');
}

bool keepsToItsMargins(const ReportPages& pages) {
    const QSizeF room = pages.size() - QSizeF(38, 38) * kPixelsPerMm + QSizeF(0.5, 0.5);
    for (int page = 0; page < pages.count(); ++page) {
        double height = 0;
        for (const Strip& strip : pages.stripsOn(page)) {
            height += strip.gapAbove + strip.height;
            double reached = -1;
            for (const auto& [left, text] : strip.texts) {
                if (left < reached) return false;
                reached = left + QFontMetricsF(strip.face.font()).horizontalAdvance(text);
            }
            if (height > room.height() || reached > room.width()) return false;
        }
    }
    return true;
}

Sheet numberedSheet(int rows, int columns) {
    Sheet sheet;
    for (int column = 0; column < columns; ++column)
        sheet.headings.push_back({"", fmt::format("Heading{}", column)});
    for (int row = 0; row < rows; ++row) {
        sheet.rows.emplace_back();
        for (int column = 0; column < columns; ++column)
            sheet.rows.back().emplace_back(fmt::format("r{}c{}.", row, column));
    }
    return sheet;
}

/// The exit code and standard error of the window's program, with no display to be had.
QString withoutDisplay(const std::vector<std::string>& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    QStringList words;
    for (const std::string& argument : arguments) words << toQString(argument);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QCoreApplication::applicationDirPath() + "/digestwin", words);
    process.waitForFinished(-1);
    return QString::number(process.exitCode()) + " " +
           QString::fromUtf8(process.readAllStandardError());
}

}  // namespace

class ReportTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Project project_;
    QString hash_;

private Q_SLOTS:
    void initTestCase() {
        const auto credit = [](Mapping& mapping) {
            mapping.licence = "CC0";
            mapping.citation = "The <i>plant</i>";
        };
        const std::string bytes = syntheticLog(300);
        InputFile log = logOf(bytes, credit);
        log.source = Source::ofFile(scratch_.write("log.csv", bytes));
        hash_ = toQString(sha256(bytes));
        ForecastOptions options{
            .log = std::move(log), .target = "Biogas (m3/d)", .gas = GasKind::Biogas};
        options.model = "linear";
        project_.add(recordOf(simulate(presetNamed("rescue"))));
        project_.add(recordOf(trainForecast(options)));
        saveProject(project_, scratch_.path("work.dtw"));
    }

    void tablesBreakBetweenRowsUnderTheirHeadings() {
        for (int before = 0; before < 60; before += 3) {
            Sheet sheet = numberedSheet(130, 3);
            for (std::size_t row = 0; row < sheet.rows.size(); row += 3)
                sheet.rows[row].back() = QString("many words ").repeated(25).toStdString();
            const ReportPages pages(
                {.blocks = {Passage{.text = QString("line\n").repeated(before).toStdString()},
                            Passage{Passage::Kind::Heading, "Table"}, sheet}});
            QVERIFY(keepsToItsMargins(pages));
            QCOMPARE(allTextOf(pages).count("c0.|"), 130);
            for (int page = 1; page < pages.count(); ++page) {
                QStringList lines = linesOn(pages, page);
                lines.removeAll("line");
                lines.removeAll("Table");
                QCOMPARE(lines.at(0), "Heading0|Heading1|Heading2");
                QVERIFY(lines.at(1).contains("c0.|"));
                QVERIFY(!QStringList({"Table", lines.at(0)})
                             .contains(linesOn(pages, page - 1).constLast()));
            }
        }
    }

    void whatIsTooWideOrTooTallLosesNothing() {
        Sheet tall = numberedSheet(1, 2);
        tall.rows[0][1] = QString("word ").repeated(3000).toStdString();
        const ReportPages pages(
            {.blocks = {numberedSheet(2, 30), tall, Passage{.text = std::string(900, 'x')}}});
        QVERIFY(keepsToItsMargins(pages));
        const QString text = allTextOf(pages);
        for (int column = 1; column < 30; ++column)
            QCOMPARE(text.count(QString("r1c%1.").arg(column)), 1);
        QVERIFY(text.count("r1c0.") > 1);
        QCOMPARE(text.count("word"), 3000);
        QCOMPARE(text.count('x'), 900);
    }

    void thePageWritesWhatIsChosenAndTheProjectKeepsIt() {
        Driver driver;
        driver.window().document().replace(project_, true);
        driver.click("Show Report");
        const auto shown = [&] {
            Driver::waitUntil([&] { return driver.find<ReportPage>("Report page").upToDate(); });
            return allTextOf(*dynamic_cast<PagesView&>(driver.find("Report preview")).pages());
        };
        const QString whole = shown();
        for (const char* part : {"Run 1: rescue", "Critical|Tank 1", "bicarbonate dose", "mu_max2|",
                                 "Licence|CC0", "Test folds|", "persistence|", "Parity",
                                 "Residuals over time", "SHAP, over", R"("study":"forecast")"})
            QVERIFY2(whole.contains(part), part);
        QVERIFY(whole.contains("SHA-256|" + hash_));
        VERIFY_CONTAINS(QString(whole).replace('\n', ' '),
                        project_.run(2).summary()["decision"].toString().left(30));

        driver.type("Report title", "Plant <b>");
        QTest::keyClicks(&driver.find("Report notes"), "<script>alert(1)</script>");
        QTest::keyClicks(&driver.find("Note on the run"), "Ask the laboratory.");
        auto& contents = driver.find<QTreeWidget>("Report contents");
        for (const char* item : {"1: rescue", "Figure: Parity"}) {
            contents.setCurrentItem(
                contents.findItems(item, Qt::MatchStartsWith | Qt::MatchRecursive).at(0));
            QTest::keyClick(&contents, Qt::Key_Space);
        }
        driver.click("Write HTML…");
        driver.answerFileDialog(scratch_.path("page"));
        driver.waitForText("Report message", "Wrote page.html");
        const QString html = toQString(readFile(scratch_.path("page.html")));
        for (const char* part :
             {"<h1>Plant &lt;b&gt;</h1>", "&lt;script&gt;", "Ask the laboratory.",
              "The &lt;i&gt;plant", "Residuals over time"})
            QVERIFY2(html.contains(part), part);
        QVERIFY(!html.contains("rescue") && !html.contains(". Parity") &&
                !html.contains("<script"));
        QCOMPARE(html.count(" src=\""), html.count(" src=\"data:"));
        QVERIFY(!html.contains(toQString(scratch_.path(""))));

        driver.click("Write PDF…");
        driver.answerFileDialog(scratch_.path("page"));
        driver.waitForText("Report message", "Wrote page.pdf");
        QCOMPARE(QString::fromLatin1(QByteArray::fromStdString(readFile(scratch_.path("page.pdf"))))
                     .count("/Type /Page\n"),
                 dynamic_cast<PagesView&>(driver.find("Report preview")).pages()->count());

        QVERIFY(driver.window().document().modified());
        saveProject(driver.window().document().project(), scratch_.path("planned.dtw"));
        QCOMPARE(withoutDisplay(
                     {scratch_.path("planned.dtw"), "--report", scratch_.path("command.html")})
                     .left(2),
                 "0 ");
        const auto wordsOf = [](QString text) {
            return text.remove(QRegularExpression("base64,[^\"]*|Written on \\S+"));
        };
        QCOMPARE(wordsOf(toQString(readFile(scratch_.path("command.html")))), wordsOf(html));

        QSettings().remove("figureExport");
        driver.click("Export figures…");
        QVERIFY(QDir().mkdir(toQString(scratch_.path("all"))));
        driver.click("Save to a folder…");
        driver.answerFileDialog(scratch_.path("all"));
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(toQString(scratch_.path("all/run2-waterfall.pdf"))),
                                 60'000);
    }

    void theManifestInAReportRepeatsItsRun() {
        const Chapter chapter = chapterOf(project_, 1);
        const QJsonObject manifest =
            parseJson(std::get<Passage>(chapter.parts.back().content).text);
        QVERIFY(std::get<Scenario>(requestOf(manifest)) == presetNamed("rescue"));
    }

    void aFeedFileIsNamedWithoutItsFolder() {
        Project project;
        attachFeedFile(
            project.scenario,
            scratch_.write("feed.csv", "Time,Q_in_m3_d,S1_in_mg_L\n1,4,2000\n2,5,2000\n"));
        const Chapter chapter = chapterOf(project, ReportPlan::kTwin);
        VERIFY_CONTAINS(toQString(std::get<Passage>(chapter.parts.back().content).text),
                        R"(feed_file = \"feed.csv\")");
    }

    void whatARunVariedOrALogDroveIsNotListedAsFixed() {
        const Scenario scenario = presetNamed("well-loaded");
        const Sheet varied =
            parametersSheet(parseJson(R"({"options": {"vary": ["K_I=50:500:log"]}})"), scenario);
        QCOMPARE(varied.where("key", "K_I").texts("value").at(0), "varied, 50 to 500 mmol/L");
        QCOMPARE(varied.where("key", "Q_in").rows.size(), 1U);
        const Sheet driven =
            parametersSheet(parseJson(R"({"data": {"file": "log.csv"}})"), scenario);
        QVERIFY(driven.where("key", "Q_in").rows.empty() &&
                driven.where("key", "days").rows.empty());
        QCOMPARE(driven.where("key", "K_I").rows.size(), 1U);
    }

    void aSimulationThatComesOutOtherwiseSaysSo() {
        SimulationResult result = simulate(presetNamed("rescue"));
        result.run.quantities.front().series.front().front() *= 2;
        Project project;
        project.add(recordOf(result));
        VERIFY_CONTAINS(toQString(chapterOf(project, 1).decision), "The rerun differs from run 1");
        QVERIFY(!toQString(chapterOf(project_, 1).decision).contains("rerun"));
    }

    void theCommandNeedsNoDisplayAndNamesWhatIsWrong() {
        const std::string project = scratch_.path("work.dtw");
        const std::string out = scratch_.write("out.pdf", "old");
        VERIFY_CONTAINS(withoutDisplay({project, "--report", out, "--run", "9"}),
                        "2 digestwin: The project has no run 9");
        VERIFY_CONTAINS(withoutDisplay({project, "--report", scratch_.path("out.doc")}),
                        ".pdf or .html");
        VERIFY_CONTAINS(withoutDisplay({project, "--report", out, "--greyscale"}),
                        "is for --figures");
        QCOMPARE(readFile(out), "old");

        QCOMPARE(
            withoutDisplay({project, "--report", out, "--figures", scratch_.path("figures ü"),
                            "--run", "2", "--format", "png", "--size", "slide", "--dpi", "100"})
                .left(2),
            "0 ");
        QVERIFY(readFile(out).starts_with("%PDF"));
        QCOMPARE(QImage(toQString(scratch_.path("figures ü/run2-parity.png"))).size(),
                 QSize(1000, 563));
    }
};

DIGESTWIN_TEST(ReportTest)

}  // namespace digestwin::testing

#include "report_test.moc"
