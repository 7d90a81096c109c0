#include "core/error.h"
#include "core/files.h"
#include "core/random.h"
#include "core/text.h"
#include "zipped.h"

namespace digestwin::testing {
namespace {

/// The parts are numbered against the order of the sheets. Styles: 1 a date, 2 a clock, 3 percent.
ZipParts workbookOf(const std::vector<std::pair<std::string, std::string>>& sheets,
                    const std::string& properties = {}) {
    ZipParts parts{
        {"xl/styles.xml",
         R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-F400]h:mm"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>)"
         R"(<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>)"},
        {"xl/strings.xml",
         "<sst><si><t>Date</t></si><si><r><t>Bio</t></r><r><t>gas\n(m3/d)</t></r><rPh><t>x</t></"
         "rPh></si></sst>"}};
    std::string links =
        R"(<Relationship Id="a" Type="x/styles" Target="styles.xml"/><Relationship Id="b" Type="x/sharedStrings" Target="/xl/strings.xml"/>)";
    std::string list;
    std::size_t number = sheets.size();
    for (const auto& [name, rows] : sheets) {
        links += fmt::format(
            R"(<Relationship Id="r{0}" Type="x/worksheet" Target="worksheets/sheet{0}.xml"/>)",
            number);
        list += fmt::format(R"(<sheet name="{}" r:id="r{}"/>)", name, number);
        parts[fmt::format("xl/worksheets/sheet{}.xml", number--)] =
            "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
    }
    parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
    parts["xl/workbook.xml"] =
        R"(<workbook xmlns:r="r">)" + properties + "<sheets>" + list + "</sheets></workbook>";
    return parts;
}

std::string sheetOf(int firstSerial, int gas) {
    std::string rows = R"(<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>)";
    for (int day = 0; day < 2; ++day)
        rows += fmt::format(R"(<row><c s="1"><v>{}</v></c><c><v>{}</v></c></row>)",
                            firstSerial + day, gas - day);
    return rows;
}

}  // namespace

class WorkbookTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cellsAreReadAsTheSheetShowsThem() {
        const std::string rows =
            R"(<row r="3"><c r="B3" t="s"><v>0</v></c><c r="C3" t="s"><v>1</v></c><c r="E3" t="inlineStr"><is><t>CH4 "%"</t></is></c></row>)"
            R"(<row r="5"><c r="B5" s="1"><v>45363</v></c><c r="C5"><f>1+1</f><v>1.204</v></c><c r="E5" s="3"><v>0.625</v></c></row>)"
            R"(<row r="6"><c r="B6" s="1"><v>45364.999999999</v></c><c r="C6" t="e"><v>#DIV/0!</v></c></row>)";
        const InputFile log = logOf(zipped(workbookOf({{"Notes", ""}, {"Log", rows}})));
        QCOMPARE(rowsOf(log.table), "2024-03-12,1.204,62.5 | 2024-03-14,,");
        QCOMPARE(log.table.columns.at(0).name, "Biogas (m3/d)");
        VERIFY_CONTAINS(toQString(joined(log.notes)), "'#DIV/0!' on line 6");
        const ZipParts mac =
            workbookOf({{"Log", sheetOf(45363 - 1462, 5)}}, R"(<workbookPr date1904="1"/>)");
        QCOMPARE(rowsOf(logOf(zipped(mac)).table), "2024-03-12,5 | 2024-03-13,4");
    }

    void sheetsAreMonthsOrReactorsOrAChoice() {
        QCOMPARE(
            rowsOf(logOf(zipped(workbookOf({{"A", sheetOf(45363, 5)}, {"B", sheetOf(45365, 9)}})))
                       .table),
            "2024-03-12,5 | 2024-03-13,4 | 2024-03-14,9 | 2024-03-15,8");
        const std::string reactors =
            zipped(workbookOf({{"A", sheetOf(45363, 5)}, {"B", sheetOf(45363, 9)}}));
        QCOMPARE(rowsOf(logOf(reactors).table), "2024-03-12,5,9 | 2024-03-13,4,8");
        QCOMPARE(rowsOf(logOf(reactors, {}, {.read = {.sheets = {"B"}}}).table),
                 "2024-03-12,9 | 2024-03-13,8");
        VERIFY_REFUSED(logOf(reactors, {}, {.read = {.sheets = {"C"}}}), "no sheet 'C'");
        const std::string other = toQString(sheetOf(45363, 1))
                                      .replace(R"(t="s"><v>1<)", R"(t="str"><v>pH<)")
                                      .toStdString();
        VERIFY_REFUSED(logOf(zipped(workbookOf({{"A", sheetOf(45363, 5)}, {"Lab", other}}))),
                       "hold different tables");
    }

    void aDamagedOrSwollenWorkbookIsRefused() {
        const std::string whole = zipped(workbookOf({{"A", sheetOf(45363, 5)}}));
        VERIFY_REFUSED(logOf(whole.substr(0, whole.size() / 2)), "damaged");
        VERIFY_REFUSED(logOf(zipped({{"word/document.xml", "<a/>"}})), "not an xlsx workbook");
        std::string swollen = whole;
        swollen[swollen.rfind("PK\1\2") + 27] = 0x7f;  // The top byte of a part's unpacked size.
        VERIFY_REFUSED(logOf(swollen), "which is the limit");

        // With any one byte changed it is refused, or reads as it did.
        const Table intact = logOf(whole).table;
        for (std::size_t at = 4; at < whole.size(); at += 3) {
            std::string damaged = whole;
            damaged[at] = static_cast<char>(damaged[at] ^ 0x10);
            Table table = intact;
            errorOf([&] { table = logOf(damaged).table; });
            QVERIFY2(table == intact, qPrintable(QString::number(at)));
        }
    }

    // The totals are from openpyxl and pandas.
    void theGasCounterWorkbookGivesItsDailyTotals() {
        const std::string path = publicData("plc-log/Dados_Brutos_CLP.xlsx");
        if (path.empty()) QSKIP(kNoPublicData);
        VERIFY_REFUSED(readInputFile(path), "whether a day without events is zero or missing");
        const InputFile log = logOf(readFile(path), {}, {.emptyDays = EmptyDays::Zero});
        const auto totalOn = [&](const char* reactor, int day) {
            return log.table.daily(log.table.columns[log.indexOf("Volume", reactor)]).at(day);
        };
        QCOMPARE(formatDay(log.table.days.front(), Calendar::Dates), "2018-04-27");
        VERIFY_NEAR(totalOn("Tubo 1", 0), 135.402057, 1e-5);
        VERIFY_NEAR(totalOn("Tubo 2", 10), 260.911867, 1e-5);
        VERIFY_NEAR(totalOn("Tubo 3", 60), 2848.980598, 1e-5);
        QCOMPARE(totalOn("Tubo 1", 22), 0.0);
        QVERIFY(std::isnan(totalOn("Tubo 2", 100)));
    }
};

DIGESTWIN_TEST(WorkbookTest)

}  // namespace digestwin::testing

#include "workbook_test.moc"
