#include <QAction>
#include <QApplication>
#include <QDir>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTreeWidget>

#include "core/files.h"
#include "core/text.h"
#include "data/catalogue.h"
#include "driver.h"
#include "ui/help/manual.h"
#include "ui/help/manual_view.h"
#include "ui/typeset/formula.h"

namespace digestwin::testing {
namespace {

std::vector<QTextCharFormat> formatsIn(const QTextDocument& document) {
    std::vector<QTextCharFormat> formats;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats())
            formats.push_back(range.format);
    }
    return formats;
}

QString topLineOf(const ManualView& view) {
    return view.cursorForPosition({30, 26}).block().text();
}

}  // namespace

class HelpTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyPageIsThereWithItsLinksImagesAndFormulae() {
        for (const QString& file : QDir("docs").entryList({"*.md"}))
            QCOMPARE(std::ranges::count(manualPages(), "docs/" + file, &ManualPage::path), 1);
        ManualView view("Page");
        ManualView target("Target");
        int formulae = 0;
        for (const ManualPage& page : manualPages()) {
            view.open(page.path);
            for (const QTextCharFormat& format : formatsIn(*view.document())) {
                const QUrl image(format.toImageFormat().name());
                if (image.scheme() == "formula") {
                    ++formulae;
                    const QString tex = QByteArray::fromHex(image.path().toLatin1());
                    QCOMPARE(Formula(tex, {}).unknown(), QStringList());
                }
                QVERIFY2(
                    image.isEmpty() ||
                        !view.document()->resource(QTextDocument::ImageResource, image).isNull(),
                    qPrintable(image.toString()));
                const QUrl link(format.anchorHref());
                if (link.isEmpty() || !link.isRelative()) continue;
                const QString path = resolveLink(page.path, link.path());
                target.open(path, link.fragment());
                QVERIFY2(target.path() == path &&
                             (!link.hasFragment() ||
                              anchorOf(target.textCursor().block().text()) == link.fragment()),
                         qPrintable(page.path + " links to " + link.toString()));
            }
        }
        QVERIFY(formulae > 30);
    }

    void f1OpensThePagesSectionAndSearchFindsOthers() {
        Driver driver;
        driver.click("Show Train");
        driver.press(Qt::Key_F1, Qt::NoModifier);
        auto& view = driver.find<ManualView>("Manual page");
        QCOMPARE(view.path(), "docs/window.md");
        QCOMPARE(topLineOf(view), "Train");

        driver.type("Search the manual", "hides lecturer's-never-written");
        QCOMPARE(driver.textOf("Search result"), "Sections with these words: 0");
        driver.type("Search the manual", "rodas ADM1 interpolates");
        QCOMPARE(view.path(), "docs/model.md");
        QCOMPARE(driver.find<QTreeWidget>("Contents").currentItem()->text(0), "Solver");
        QVERIFY(!view.extraSelections().empty());
        driver.click("Back", &driver.find("Manual"));
        QCOMPARE(topLineOf(view), "Train");

        view.open("docs/model.md");
        view.setFocus();
        QTest::keyClick(&view, Qt::Key_Tab);
        QTest::keyClick(&view, Qt::Key_Return);
        QCOMPARE(view.path(), "docs/operation.md");
    }

    void aboutListsEveryLibraryAndEveryDatasetsCredit() {
        Driver driver;
        for (QAction* action : driver.window().findChildren<QAction*>()) {
            if (action->text() == "&About Digestwin") action->trigger();
        }
        const QString text = driver.find<ManualView>("Licences").toPlainText();
        const QString listed = toQString(folded(text.toStdString()));

        // By the names of their packages, less what those add. The others are only tools.
        const QStringList tools{"gxx", "cmake", "ninja", "ccache"};
        const QHash<QString, QString> renamed{
            {"qt6-main", "qt6"},      {"qt6-charts", "qtcharts"},    {"libgl-devel", "libglvnd"},
            {"libhwy", "highway"},    {"libboost-headers", "boost"}, {"tomlplusplus", "toml"},
            {"libxgboost", "xgboost"}};
        int packages = 0;
        for (const auto& match : QRegularExpression(R"(- ([\w-]+)=)")
                                     .globalMatch(toQString(readFile("environment.yml")))) {
            const QString name = match.captured(1);
            if (tools.contains(name)) continue;
            ++packages;
            QVERIFY2(listed.contains(toQString(folded(renamed.value(name, name).toStdString()))),
                     qPrintable(name));
        }
        QVERIFY(packages > 15);
        for (const CatalogueEntry& entry : catalogue()) {
            if (!entry.builtIn())
                QVERIFY2(text.contains(toQString(entry.mapping.citation).left(20)),
                         entry.name.c_str());
        }
    }
};

DIGESTWIN_TEST(HelpTest)

}  // namespace digestwin::testing

#include "help_test.moc"
