#include <QStringEncoder>

#include "core/error.h"
#include "core/files.h"
#include "core/random.h"
#include "core/text.h"
#include "studies/input_file.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

Table read(const std::string& text, const ReadOptions& options = {}) {
    return logOf(text, {}, {.read = options}).table;
}

}  // namespace

class DataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSameLogReadsTheSameHoweverItIsSaved_data() {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const char* text) { QTest::newRow(name) << text; };
        row("plain", "Date,Gas,pH\n2024-03-12,1204.5,7.1\n2024-03-13,1187,\n");
        row("Windows", "Date,Gas,pH\r\n3/12/2024,1204.5,7.1\r\n3/13/2024,1187,#N/A\r\n,,\r\n");
        row("old Mac", "Date,Gas,pH\r12 Mar 2024,1204.5,7.1\r13-Mar-24,1187,NaN");
        row("quoted",
            "\"Date\",\"Gas\",\"p\nH\"\n\"Tuesday, March 12, 2024\",\"1,204.5\",7.1\n\"March 13th, "
            "2024\",\"1,187\",\"\"\n");
        row("German", "sep=;\nDatum;Gas;pH\n12.03.2024;1.204,5;7,1\n13.03.2024;1.187;-\n");
        row("French", "Date\tGaz\tpH\n12/03/24\t1\u202f204,5\t7,1\n13/03/24\t1 187\tn.d.\n");
        row("titled",
            "Plant "
            "log\nExported:,2024-04-01\n\nDate,Gas,pH\n,m3/d,-\n2024/03/12,1204.5,7.1\n\n2024/03/"
            "13,1187\nTotal,2391.5\nChecked by the lab\n");
        row("reversed",
            "Gas , pH , Timestamp\n1187 , , 2024-03-13T08:00:00Z\n1.2045e3 , 7.1 , 2024-03-12 8:00 "
            "AM\n");
        row("three columns", "Year,Month,Day,Gas,pH\n2024,März,12,1204.5,7.1\n2024,3,13,1187,\n");
        row("serials", "Date,Gas,pH\n45363,1204.5,7.1\n45364.25,1187,\n");
        row("compact", "Date|Gas|pH|Remark\n20240312|1204.5|7.1|fine\n20240313|1187||foam\n");
        row("dotted, month first", "Date,Gas,pH\n03.12.2024,1204.5,7.1\n03.13.2024,1187,\n");
        row("units in cells", "Date,Gas (m3),pH\n2024-03-12,1204.5 m3,7.1\n2024-03-13,1187m3,\n");
        row("two tiers",
            "Date,Digester 1,\n,Gas (m3/d),pH\n2024-03-12,1204.5,7.1\n2024-03-13,1187,\n");
        row("typed", "Date;Gas;pH\n12.3.2024;1204,5;7.1\n13.3.2024;1187;<4\n");
    }

    void theSameLogReadsTheSameHoweverItIsSaved() {
        QFETCH(const QString, text);
        QCOMPARE(rowsOf(read(text.toStdString())), "2024-03-12,1204.5,7.1 | 2024-03-13,1187,");
    }

    void headingsSurviveTheirEncoding() {
        const QString text = "Datum;Gülle (m³/d);Methan (Nm³/d)\n12.03.2024;1;2\n";
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        for (const QByteArray& bytes : {text.toUtf8(), "\xef\xbb\xbf" + text.toUtf8(),
                                        text.toLatin1(), QByteArray(utf16(text))}) {
            const Table table = read(bytes.toStdString());
            QCOMPARE(table.columns.at(0).name, "Gülle (m³/d)");
            QCOMPARE(table.columns.at(1).unit, "Nm³/d");
        }
        QCOMPARE(read("Day;\xc3\xe0\xe7\n1;2\n", {.encoding = "windows-1251"}).columns.at(0).name,
                 "Газ");
    }

    void readsTheSavedFixtures() {
        const InputFile german = readInputFile(fixture("logs/german-excel.csv"));
        QCOMPARE(rowsOf(german.table),
                 "2024-03-12,12.5,1204.5,0.435 | 2024-03-13,13,1187,0.41 | 2024-03-14,0,998.5,");
        QCOMPARE(german.table.column("Gülle").unit, "m³/d");
        QCOMPARE(german.notes.size(), 2U);

        const std::string accounting = readFile(fixture("logs/accounting-format.csv"));
        QCOMPARE(rowsOf(logOf(accounting).table),
                 "2022-06-29,3118,0 | 2022-06-30,2950.5,4.5 | 2022-07-01,980,2");
        QVERIFY(logOf(accounting).meanings.at(0).role == Role::Biogas);
        const InputFile asTarget =
            logOf(accounting, [](Mapping& m) { m.column("Straw (t)").role = Role::Biogas; });
        QVERIFY(std::isnan(asTarget.table.columns.at(1).values.at(0)));
        VERIFY_CONTAINS(toQString(joined(asTarget.notes)), "a dash is read as missing");

        const InputFile typed = readInputFile(fixture("logs/typed-by-hand.csv"));
        QCOMPARE(
            rowsOf(typed.table),
            "2024-05-01,21,600,310 | 2024-05-02,19,, | 2024-05-03,20,610, | 2024-05-06,20,,295");
        for (const char* cell :
             {"'`605' on line 4", "'#N/A' on line 5", "'n.d.' on line 2", "'<20' on line 4"})
            VERIFY_CONTAINS(toQString(joined(typed.notes)), cell);

        const InputFile reactors = readInputFile(fixture("logs/two-reactors.csv"));
        QCOMPARE(rowsOf(reactors.table), "2024-01-01,10,50 | 2024-01-02,11,51 | 2024-01-03,12,52");
        QCOMPARE(reactors.meanings.at(1).reactor, "R2");
    }

    void neverGuesses() {
        const std::string ambiguous = fixture("logs/ambiguous-dates.csv");
        VERIFY_REFUSED(readInputFile(ambiguous), "could be 2024-02-01 or 2024-01-02");
        QCOMPARE(
            rowsOf(readInputFile(ambiguous, {.dateOrder = DateOrder::MonthFirst}).table).left(10),
            "2024-01-02");
        VERIFY_REFUSED(read("Date,Gas\n24-03-12,1\n24-03-13,2\n"), "2012-03-24 or 2024-03-12");

        const std::string thousands = "Day;Gas\n1;1.204\n2;998\n";
        VERIFY_REFUSED(read(thousands), "In 'Gas', line 2 could be 1.204 or 1204");
        QCOMPARE(rowsOf(read(thousands, {.decimalMark = DecimalMark::Comma})), "1,1204 | 2,998");
        // One cell typed with a point does not turn the thousands of all the others into ones.
        VERIFY_REFUSED(read("Day;Gas;pH\n1;1.204;7,1\n2;998;7,2\n3;985.5;7,3\n"),
                       "could be 1.204 or 1204");

        const std::string twice = readFile(fixture("logs/same-day-twice.csv"));
        VERIFY_REFUSED(logOf(twice), "Lines 3 and 4 are both for 2024-01-02");
        for (const auto& [rule, value] :
             {std::pair(Duplicates::First, 510.0), std::pair(Duplicates::Last, 910.0),
              std::pair(Duplicates::Mean, 710.0)}) {
            QCOMPARE(logOf(twice, {}, {.duplicates = rule}).table.columns.at(0).values,
                     (std::vector{500.0, value, 520.0}));
        }
    }

    void timeMayBeCountedOrAbsent() {
        QCOMPARE(rowsOf(read("Time (h),pH\n0,7\n12,8\n24,6\n")), "0,7.5 | 1,6");
        QCOMPARE(rowsOf(read("Date,Time,pH\n2024-03-12,11:30 PM,7\n2024-03-12,12:15 AM,8\n")),
                 "2024-03-12,7.5");
        QCOMPARE(rowsOf(read("Date,Hour,Feed (t)\n2024-03-12,1,2\n2024-03-12,24,2\n")),
                 "2024-03-12,4");
        const InputFile timeless = logOf("Feed,pH\n1,7\n2,8\nMean,7.5\n");
        QVERIFY(!timeless.timed);
        QCOMPARE(rowsOf(timeless.table), "1,1,7 | 2,2,8");
    }

    void aFaultIsNamed() {
        VERIFY_REFUSED(read(""), "no row of headings");
        VERIFY_REFUSED(read("1,2\n3,4\n"), "no row of headings");
        VERIFY_REFUSED(read("2024-01-01,5,fine\n2024-01-02,6\n"), "no row of headings");
        VERIFY_REFUSED(read("Date,Gas\n"), "no rows of data");
        VERIFY_REFUSED(read("Date,Gas\n2024-02-28,1\n2024-02-30,2\n2024-03-01,3\n"),
                       "'2024-02-30' on line 3 is not a date");
        VERIFY_REFUSED(read("Date,Gas\n2024-02-28,1\n,2\n2024-03-01,3\n"), "Line 3 has no time");
        VERIFY_REFUSED(read("Date,Gas\n2024-01-01,1,5\n"), "Line 2 has 3 cells");
        VERIFY_REFUSED(read("Day,Feed,Gas,Remark\n1,900,5,\n2,12,500,130.2,\n3,800,6,\n"),
                       "Line 3 has 5 cells");
        VERIFY_REFUSED(read("Date,Gas\n2024-01-01,\"1\n"), "opens on line 2");
        VERIFY_REFUSED(read(std::string("\1\2\0\0\3", 5)), "not a text file");
    }

    void inputPastALimitIsRefused() {
        VERIFY_REFUSED(read(std::string(3000, ',') + "x"), "more than 2000 columns");
        VERIFY_REFUSED(read("Day,Gas\n" + std::string(RawTable::kMostRows + 1000, '\n')),
                       "the limit is 10000000 rows");
        const Table mistyped = read("Date,Gas\n1024-01-01,1\n2024-01-02,1\n");
        VERIFY_REFUSED(static_cast<void>(mistyped.daily(mistyped.columns.front())),
                       "the limit is 100000 days");
    }

    void plainNumbersAreReadToTheLastBit() {
        RandomStream random(8, "digits");
        std::string text = "Day,x\n";
        std::vector<double> expected;
        for (int day = 1; day <= 5000; ++day) {
            const std::string cell =
                fmt::format("{:.{}f}", random.normal() * std::pow(10.0, day % 9), day % 13);
            text += fmt::format("{},{}\n", day, cell);
            expected.push_back(parseNumber(cell).value_or(kMissing));
        }
        QVERIFY(read(text).columns.at(0).values == expected);
    }

    void damagedTextIsReadOrRefused() {
        const std::string whole = syntheticLog(12);
        constexpr std::string_view kNoise = ",;\t\"\n\r.-/: 09e%\xff";
        RandomStream random(4, "damage");
        const auto below = [&](std::size_t count) {
            return static_cast<std::size_t>(random.uniform() * static_cast<double>(count));
        };
        int readable = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            std::string text = whole;
            for (int hit = 0; hit <= trial % 6; ++hit)
                text[below(text.size())] = kNoise[below(kNoise.size())];
            Table table;
            if (errorOf([&] { table = read(text); }) != "no error") continue;
            ++readable;
            QVERIFY(std::ranges::is_sorted(table.days));
            for (const Column& column : table.columns)
                QCOMPARE(column.values.size(), table.days.size());
        }
        QVERIFY(readable > 300);
    }
};

DIGESTWIN_TEST(DataTest)

}  // namespace digestwin::testing

#include "data_test.moc"
