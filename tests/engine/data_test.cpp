#include "core/files.h"
#include "core/random.h"
#include "core/text.h"
#include "data/table_reader.h"
#include "store/hdf5_table.h"
#include "studies/input_file.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

Table read(const std::string& text, const ReadOptions& options = {}) {
    std::vector<std::string> notes;
    return readTable(text, options, notes);
}

/// The rows alone, to compare as text.
QString rowsOf(Table table) {
    for (Column& column : table.columns) column.name.clear();
    return toQString(toCsv(table)).section('\n', 1).trimmed().replace('\n', " | ");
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
        row("typed", "Date;Gas;pH\n12.3.2024;1204,5;7.1\n13.3.2024;1187;<4\n");
    }

    void theSameLogReadsTheSameHoweverItIsSaved() {
        QFETCH(const QString, text);
        QCOMPARE(rowsOf(read(text.toStdString())), "2024-03-12,1204.5,7.1 | 2024-03-13,1187,");
    }

    void readsTheSavedFixtures() {
        const InputFile german = readInputFile(fixture("logs/german-excel.csv"));
        QCOMPARE(rowsOf(german.table),
                 "2024-03-12,12.5,1204.5,0.435 | 2024-03-13,13,1187,0.41 | 2024-03-14,0,998.5,");
        QCOMPARE(german.notes.size(), 2U);

        QCOMPARE(readInputFile(fixture("logs/accounting-format.csv")).table.columns.at(0).values,
                 (std::vector{3118.0, 2950.5, 980.0}));

        const InputFile typed = readInputFile(fixture("logs/typed-by-hand.csv"));
        QCOMPARE(
            rowsOf(typed.table),
            "2024-05-01,21,600,310 | 2024-05-02,19,, | 2024-05-03,20,610, | 2024-05-06,20,,295");
        QCOMPARE(typed.table.column("CH4 m3/d").unit, "m3/d");
        VERIFY_CONTAINS(toQString(joined(typed.notes)), "'`605' on line 4");
    }

    void neverGuesses() {
        const std::string ambiguous = fixture("logs/ambiguous-dates.csv");
        VERIFY_REFUSED(readInputFile(ambiguous), "--date-order");
        QCOMPARE(
            rowsOf(readInputFile(ambiguous, {.dateOrder = DateOrder::MonthFirst}).table).left(10),
            "2024-01-02");
        VERIFY_REFUSED(read("Date,Gas\n24-03-12,1\n24-03-13,2\n"), "2012-03-24 or 2024-03-12");

        const std::string thousands = "Day;Gas\n1;1.204\n2;998\n";
        VERIFY_REFUSED(read(thousands), "'1.204' on line 2, in 'Gas', could be 1.204 or 1204");
        QCOMPARE(rowsOf(read(thousands, {.decimalMark = DecimalMark::Comma})), "1,1204 | 2,998");

        VERIFY_REFUSED(readInputFile(fixture("logs/same-day-twice.csv")),
                       "Lines 3 and 4 are both for 2024-01-02");
        VERIFY_REFUSED(readInputFile(fixture("logs/two-reactors.csv")),
                       "one reactor in each column");
        VERIFY_REFUSED(readInputFile(fixture("logs/meter-readings.csv")), "one row for each day");
    }

    void aFaultIsNamed() {
        VERIFY_REFUSED(read(""), "no row of headings");
        VERIFY_REFUSED(read("1,2\n3,4\n"), "no row of headings");
        VERIFY_REFUSED(read("Date,Gas\n"), "no rows of data");
        VERIFY_REFUSED(read("Feed,Gas\n1,2\n"), "No column gives the time");
        VERIFY_REFUSED(read("Time (h),Gas\n1,2\n"), "is in h");
        VERIFY_REFUSED(read("Date,Gas\n2024-02-28,1\n2024-02-30,2\n2024-03-01,3\n"),
                       "'2024-02-30' on line 3 is not a date");
        VERIFY_REFUSED(read("Date,Gas\n2024-01-01,1,5\n"), "Line 2 has 3 cells");
        VERIFY_REFUSED(read("Date,Gas\n2024-01-01,\"1\n"), "opens on line 2");
        VERIFY_REFUSED(read("Date,Gas\n1024-01-01,1\n2024-01-02,1\n"), "the limit is 100000 days");
        VERIFY_REFUSED(read(std::string(3000, ',') + "x"), "more than 2000 columns");
        VERIFY_REFUSED(read(std::string("PK\3\4\0\0", 6)), "not a text file");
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

    void aTableSurvivesHdf5AndCsv() {
        const Table table{
            .days = {1, 2, 5},
            .columns = {{"b_m3_d", "m3/d", {1.0 / 4, 2e-30, 3}}, {"a", "", {4, 5, 6}}},
            .synthetic = true};
        const std::string bytes = toHdf5(table, {{"note", "Süd"}});
        QVERIFY(tableFromHdf5(bytes) == table);
        QVERIFY(read(toCsv(table)) == table);
        VERIFY_REFUSED(tableFromHdf5(bytes.substr(0, bytes.size() / 2)), "damaged");
    }
};

DIGESTWIN_TEST(DataTest)

}  // namespace digestwin::testing

#include "data_test.moc"
