#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QXmlStreamReader>

#include "core/figure_csv.h"
#include "core/files.h"
#include "core/random.h"
#include "driver.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/figure_panel.h"
#include "ui/figures/plot_ranges.h"
#include "ui/figures/thinning.h"

namespace digestwin::testing {
namespace {

/// The text of an SVG, or its fault if it is not well formed.
QString wordsIn(const std::string& svg) {
    QXmlStreamReader xml(QByteArray::fromStdString(svg));
    QStringList words;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
            words << xml.readElementText();
    }
    return xml.hasError() ? xml.errorString() : words.join(' ');
}

/// A figure of each kind, with text that markup would swallow.
std::vector<Figure> figuresOfEachKind() {
    const Axis x{"Dose <b>", "g/L"};
    const Axis y{"pH<7 & more", "m3/d"};
    const std::vector<double> rising{1, 2, 3};
    std::vector<Figure> figures;
    for (const Mark mark :
         {Mark::Line, Mark::Points, Mark::Bars, Mark::Area, Mark::Layer, Mark::Spans}) {
        const std::vector<double> from(mark >= Mark::Area ? 3 : 0);
        figures.push_back({.x = x,
                           .y = y,
                           .series = {{"One", rising, rising, mark, 0, false, from},
                                      {"Two", rising, {3, 1, 2}, mark, 1, false, from}}});
    }
    figures.push_back(
        {.x = x, .y = y, .heatMap = HeatMap{.rows = 2, .values = {0, 0.3, kMissing, 1}}});
    figures.push_back({.x = x,
                       .y = y,
                       .series = {{.y = rising, .mark = Mark::Bars}},
                       .categories = {"a", "b", "c"}});
    for (Figure& figure : figures) {
        figure.id = "../kind";
        figure.title = "</title>\x01 Süd";
        figure.synthetic = true;
    }
    return figures;
}

bool anyPixel(const QImage& image, const std::function<bool(QRgb)>& wanted) {
    for (int row = 0; row < image.height(); ++row) {
        for (int column = 0; column < image.width(); ++column) {
            if (wanted(image.pixel(column, row))) return true;
        }
    }
    return false;
}

bool hasHue(QRgb pixel) {
    return std::abs(qRed(pixel) - qBlue(pixel)) > 2;
}

Series noisyLine(int days, Seed seed) {
    RandomStream random(seed, "noisy line");
    Series line;
    for (int day = 0; day < days; ++day) {
        line.x.push_back(day);
        line.y.push_back(random.normal());
    }
    return line;
}

}  // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QSettings().remove("figureExport"); }

    void eachKindIsVectorsAndText() {
        for (const Figure& figure : figuresOfEachKind()) {
            const PrintedFigure printed(figure, {});
            const std::string svg = fileOf(printed, "svg");
            for (const char* text :
                 {"</title> Süd (synthetic data)", "Dose <b> (g/L)", "pH<7 & more (m³/d)"})
                VERIFY_CONTAINS(wordsIn(svg), QString::fromUtf8(text));
            QVERIFY(svg.find("<image") == std::string::npos);
            VERIFY_CONTAINS(toQString(svg), "width=\"85mm\"");
            const QByteArray pdf = QByteArray::fromStdString(fileOf(printed, "pdf"));
            QVERIFY(pdf.contains("/FontFile2") && !pdf.contains("/Subtype /Image"));
            VERIFY_CONTAINS(QString::fromLatin1(pdf), "/MediaBox [0 0 241");  // 85 mm in points.

            QVERIFY(anyPixel(imageOf(printed, 96), hasHue));
            QVERIFY(!anyPixel(imageOf(PrintedFigure(figure, {.grey = true}), 96), hasHue));
            const QString untitled =
                wordsIn(fileOf(PrintedFigure(figure, {.titled = false}), "svg"));
            QVERIFY(untitled.contains("Synthetic data") && !untitled.contains("Süd"));
        }
    }

    void theWindowsThemeAndFontChangeNothing() {
        const auto images = [] {
            QList<QImage> all;
            for (const Figure& figure : figuresOfEachKind())
                all << imageOf(PrintedFigure(figure, {}), 96);
            return all;
        };
        const QList<QImage> before = images();
        const QFont usual = QApplication::font();
        applyTheme(Theme::dark());
        QApplication::setFont(QFont("Serif", 20));
        const QList<QImage> after = images();
        QApplication::setFont(usual);
        applyTheme(Theme::light());
        QVERIFY(before == after);
    }

    void thirtyThousandDaysAreSmallAndKeepTheirPeaks() {
        for (const Seed seed : {1, 2, 3}) {
            Series line = noisyLine(30'000, seed);
            const std::size_t peak = std::size_t{7919} * seed;
            line.y[peak] = 50;
            line.y[peak + 1] = -40;
            line.y[500] = kMissing;
            const Series kept = thinned(line, {0, 30'000}, {-60, 60}, {300, 200});
            QVERIFY(kept.x.size() < 1850);
            QCOMPARE(std::ranges::count_if(kept.y, [](double y) { return std::isnan(y); }), 1);
            // No day lies outside what is drawn within half a pixel of it.
            for (std::size_t day = 501; day < line.x.size(); ++day) {
                const auto near = std::span(kept.y).subspan(
                    std::ranges::lower_bound(kept.x, line.x[day] - 50) - kept.x.begin());
                const auto drawn = near.first(std::min<std::size_t>(near.size(), 8));
                QVERIFY(std::ranges::any_of(drawn, [&](double y) { return y >= line.y[day]; }));
                QVERIFY(std::ranges::any_of(drawn, [&](double y) { return y <= line.y[day]; }));
            }
            const PrintedFigure printed({.series = {line}}, kPrintSizes[1].appliedTo({}));
            QVERIFY(fileOf(printed, "pdf").size() < 100'000);
            QVERIFY(fileOf(printed, "svg").size() < 150'000);
            const QImage image = imageOf(printed, 150);
            QVERIFY(anyPixel(image.copy(0, 0, image.width(), image.height() / 7), hasHue));
        }
    }

    void aZoomCutsALineAtTheAxes() {
        const Series kept =
            thinned({"", {0, 10, 20, 30}, {0, 10, 0, 10}}, {4, 12}, {0, 10}, {300, 200});
        QCOMPARE(kept.x, (std::vector<double>{4, 10, 12}));
        QCOMPARE(kept.y, (std::vector<double>{4, 10, 8}));
    }

    void aZoomBetweenSamplesKeepsTheLineWithinItsAxes() {
        const Span y = ySpanWithin({.series = {{"", {0, 10, 20}, {0, 100, 101}}}}, {5, 20}, false);
        QVERIFY(y.holds(50) && !y.holds(40));
    }

    void everyBarKeepsItsNameOrTheSizeIsRefused() {
        Figure bars{.y = {"Value"}, .series = {{.mark = Mark::Bars}}};
        Figure rows{.x = {"Value"}, .series = {{.mark = Mark::Points}}};
        for (int row = 0; row < 12; ++row) {
            bars.categories.push_back("name" + std::to_string(row));
            bars.series[0].y.push_back(row);
        }
        rows.y.names = bars.categories;
        rows.series[0].x = rows.series[0].y = bars.series[0].y;
        for (const Figure& figure : {bars, rows}) {
            int refused = 0;
            for (int heightMm = 40; heightMm < 80; ++heightMm) {
                QString words;
                const QString error = errorOf(
                    [&] { words = wordsIn(fileOf({figure, {.heightMm = heightMm}}, "svg")); });
                refused += error.contains("Give it a height of") ? 1 : 0;
                QVERIFY2(error.contains("Give it a height of") || words.count("name") == 12,
                         qPrintable(words));
            }
            QVERIFY(refused > 0 && refused < 20);
        }
    }

    void theDataAreTheFiguresOwn() {
        const Figure figure{.x = Axis::time(Calendar::Dates),
                            .y = {"Gas", "m3/d"},
                            .series = {{"=A1", {0, 1, 2}, {1.5, kMissing, 3}},
                                       {"Band", {31}, {9}, Mark::Area, 0, false, {7}},
                                       {"Layer", {31}, {9}, Mark::Layer, 0, false, {7}}},
                            .synthetic = true};
        QCOMPARE(toQString(toCsv(figure)),
                 "Series,Date,Gas (m³/d),From,Synthetic\n\"'=A1\",1970-01-01,1.5,,1\n"
                 "\"'=A1\",1970-01-03,3,,1\nBand,1970-02-01,9,7,1\nLayer,1970-02-01,2,7,1\n");
    }

    void aFailureNamesItsCauseAndLeavesTheFile() {
        const Scratch scratch;
        const std::vector<Figure> figures = figuresOfEachKind();
        const std::string old = scratch.write("old.png", "old");
        VERIFY_REFUSED(saveFigure({figures[0], {.widthMm = 1000, .heightMm = 1000}}, old),
                       "Lower the dpi");
        VERIFY_REFUSED(saveFigure({figures[0], {.fontPoints = 40}}, old), "no room for its plot");
        VERIFY_REFUSED(saveFigure({figures[0], {}}, scratch.path("none/new.pdf")), "Cannot write");
        VERIFY_REFUSED(saveFigures(figures, {}, old, "pdf"), "Cannot make the folder");
        QCOMPARE(readFile(old), "old");

        const std::vector<std::string> paths = pathsOf(figures, scratch.path(""), "svg");
        writeFile(paths.front(), "old");
        QVERIFY(QDir().mkdir(toQString(paths.back())));
        VERIFY_REFUSED(saveFigures(figures, {}, scratch.path(""), "svg"), "-kind_8.svg");
        QCOMPARE(readFile(paths.front()), "old");
    }

    void theDialogWritesWhatItIsTold() {
        const Scratch scratch;
        Driver driver;
        const auto open = [&]() -> QWidget& {
            QTest::qWait(1);  // For the last one to go.
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            driver.click("Export figure", &driver.find("Plot 1"));
            return driver.find("Export dialog");
        };
        const QWidget* dialog = &open();
        driver.type("Width", "8", dialog);
        VERIFY_CONTAINS(driver.textOf("Export message"), "from 40 to 1200 mm");
        QVERIFY(!driver.find("Save…", dialog).isEnabled());
        driver.choose("Size", "Two columns");
        driver.choose("Format", "PNG");
        driver.type("Height", "50,8", dialog);
        driver.type("Image resolution", "100", dialog);
        driver.click("Copy", dialog);
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(689, 200));
        QVERIFY(QGuiApplication::clipboard()->mimeData()->hasFormat("image/svg+xml"));
        driver.click("Save…", dialog);
        driver.answerFileDialog(scratch.path("gas"));
        const QImage image(toQString(scratch.path("gas.png")));
        QCOMPARE(image.size(), QSize(689, 200));
        QCOMPARE(image.dotsPerMeterX(), 3937);

        dialog = &open();
        QCOMPARE(driver.find<QLineEdit>("Height", dialog).text(), "50,8");
        driver.type("Title", "My plant", dialog);
        driver.type("Y label", "Gas", dialog);
        driver.click("Save…", dialog);
        driver.answerFileDialog(scratch.path("gas.gif"));
        VERIFY_CONTAINS(dialog->findChild<QMessageBox*>()->text(), "End its name in .pdf, .svg");
        driver.answer("OK");
        driver.click("Save…", dialog);
        driver.answerFileDialog(scratch.path("gas.svg"));
        VERIFY_CONTAINS(wordsIn(readFile(scratch.path("gas.svg"))), "My plant (synthetic data)");
        VERIFY_CONTAINS(wordsIn(readFile(scratch.path("gas.svg"))), "Gas (NL/d)");
    }

    void exportAllAsksBeforeItReplaces() {
        const Scratch scratch;
        const std::string old = scratch.write("CH4_Prod.csv", "old");
        Driver driver;
        driver.click("Export figure", &driver.find("Plot 2"));
        driver.choose("Format", "CSV");
        driver.click("Export all…");
        for (const char* answer : {"Cancel", "Replace"}) {
            QCOMPARE(readFile(old), "old");
            driver.click("Save to a folder…");
            driver.answerFileDialog(scratch.path(""));
            driver.answer(answer);
        }
        QTRY_VERIFY(readFile(old).starts_with("Series,Time (d),Methane (NL/d),Synthetic\n"));
        QCOMPARE(QDir(toQString(scratch.path(""))).entryList(QDir::Files).size(),
                 std::ssize(driver.run()->run.quantities) + 1);
    }

    void keysMoveAndZoomAPlot() {
        Driver driver;
        const auto& panel = driver.find<FigurePanel>("Plot 1");
        auto* view = panel.findChild<FigureView*>();
        const double middle = (1 + driver.scenario().days()) / 2.0;
        const double quarter = (driver.scenario().days() - 1) / 4.0;
        QTest::keyClick(view, Qt::Key_Plus);
        VERIFY_NEAR(panel.zoom().value_or(Span()).from, middle - quarter, 1e-6);
        for (int step = 0; step < 6; ++step)
            QTest::keyClick(view, Qt::Key_Right, Qt::ShiftModifier);
        VERIFY_NEAR(panel.zoom().value_or(Span()).to, middle + 1.2 * quarter, 1e-6);
        QTest::keyClick(view, Qt::Key_Home);
        QVERIFY(!panel.zoom());
    }
};

DIGESTWIN_TEST(ExportTest)

}  // namespace digestwin::testing

#include "export_test.moc"
