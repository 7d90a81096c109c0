#include <numbers>

#include <QRegularExpression>

#include <fmt/format.h>

#include "core/files.h"
#include "core/random.h"
#include "core/text.h"
#include "studies/codigestion/batch_test.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

constexpr const char* kBottles =
    "Bottle,Substrate,Inoculum (g),Substrate VS (g)\nA,Blank,400,0\nB,Whey,200,2\nC,Whey,400,4\n";

/// Whey gives 350 NL/kg VS, at up to 40 a day, after a lag of 2 days.
std::string volumes(double noise = 0, Seed seed = 1) {
    RandomStream random(seed, "bottles");
    std::string csv = "Time (d),A,B,C\n";
    for (int day = 0; day <= 30; ++day) {
        const double inoculum = 1 - std::exp(-0.1 * day);
        const double own = 350 * std::exp(-std::exp(40 * std::numbers::e * (2 - day) / 350 + 1)) +
                           noise * random.normal();
        csv += fmt::format("{},{:.4f},{:.4f},{:.4f}\n", day, 400 * inoculum,
                           200 * inoculum + 2 * own, 400 * inoculum + 4 * own);
    }
    return csv;
}

BatchResult fitted(const std::string& methane, const std::string& bottles = kBottles) {
    return fitBatchTest(
        {Source::ofBytes("methane.csv", methane), Source::ofBytes("bottles.csv", bottles)});
}

std::string replaced(const std::string& text, const char* pattern, const char* by) {
    return toQString(text).replace(QRegularExpression(pattern), by).toStdString();
}

}  // namespace

class BmpTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thePublicBottlesMatchSciPy() {
        const std::string expected = publicData("bmp/gompertz-expected.csv");
        if (expected.empty()) QSKIP(kNoPublicData);
        const BatchResult result = fitted(readFile(publicData("bmp/feedVol.csv")),
                                          readFile(publicData("bmp/feedSetup.csv")));
        const QStringList lines = toQString(readFile(expected)).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(result.substrates.size(), 3U);
        for (const QString& line : lines.sliced(1)) {
            const QStringList cells = line.split(',');
            const std::vector<double> own =
                result.sheet().where("substrate", cells[0].toStdString()).numbers("value");
            VERIFY_NEAR(own[0] / cells[1].toDouble(), 1.0, 0.01);
            VERIFY_NEAR(own[1] / cells[2].toDouble(), 1.0, 0.01);
            VERIFY_NEAR(own[2], cells[3].toDouble(), 0.02);
        }
    }

    void blanksAreSubtractedByTheirInoculum() {
        const std::vector<double> values = fitted(volumes()).sheet().numbers("value");
        VERIFY_NEAR(values[0], 350.0, 1e-3);
        VERIFY_NEAR(values[1], 40.0, 1e-3);
        VERIFY_NEAR(values[2], 2.0, 1e-3);
    }

    void aFirstOrderCurveIsRecovered() {
        std::vector<double> days;
        std::vector<double> gas;
        for (int day = 0; day < 20; ++day) {
            days.push_back(day);
            gas.push_back(280 * (1 - std::exp(-0.23 * day)));
        }
        const BatchFit fit = fitFirstOrder(days, gas);
        VERIFY_NEAR(fit.parameters[0].value, 280.0, 1e-3);
        VERIFY_NEAR(fit.parameters[1].value, 0.23, 1e-6);
    }

    void theIntervalsCoverNineteenInTwenty() {
        int covered = 0;
        for (Seed seed = 1; seed <= 200; ++seed) {
            const auto rate = fitted(volumes(5, seed)).substrates.front().gompertz.parameters[1];
            covered += rate.low < 40 && 40 < rate.high ? 1 : 0;
        }
        VERIFY_NEAR(covered / 200.0, 0.95, 0.04);
    }

    void otherWaysToSaveThemGiveTheSameFit() {
        const auto german = [](const std::string& csv) {
            return replaced(replaced(replaced(csv, ",", ";"), "\\.", ","), "\n", "\r\n");
        };
        const auto expected = fitted(volumes()).sheet().rows;
        QCOMPARE(fitted(german(volumes()), german(kBottles)).sheet().rows, expected);
        QCOMPARE(fitted(volumes(), replaced(kBottles, "400,0", "400,")).sheet().rows, expected);
        QCOMPARE(fitted(volumes(),
                        "Bottle,Operator,Substrate,Inoculum (g),Total VS (g),Sample VS "
                        "(g)\nA,X,Blank,400,9,0\nB,X,Whey,200,9,2\nC,X,whey,400,9,4\n")
                     .sheet()
                     .rows,
                 expected);
        QCOMPARE(fitted("A test\n" + replaced(volumes(), "A,B,C", "1,2,3"),
                        replaced(replaced(replaced(kBottles, "A,", "1,"), "B,", "2,"), "C,", "3,"))
                     .sheet()
                     .rows,
                 expected);
        for (const char* hours : {"Time (h)", "Hours", "time.h"})
            VERIFY_NEAR(
                fitted(replaced(volumes(), "Time \\(d\\)", hours)).sheet().numbers("value")[1],
                40.0 * 24, 0.1);
        const BatchResult leak = fitted(replaced(volumes(), "(\n2\\d,.*,).*", "\\1 0"));
        VERIFY_CONTAINS(toQString(joined(leak.notes)), "bottle 'C' falls on day 20");
        VERIFY_NEAR(leak.sheet().numbers("value")[0], 350.0, 1e-3);
    }

    void whatIsWrongIsNamed() {
        VERIFY_REFUSED(fitted(volumes(), replaced(kBottles, "A,Blank.*\n", "")),
                       "No bottle is a blank");
        VERIFY_REFUSED(fitted(volumes(), replaced(kBottles, "C,", "D,")), "'D' has no column");
        VERIFY_REFUSED(fitted(volumes(), replaced(kBottles, "200,2", "200,-2")), "line 3");
        VERIFY_REFUSED(fitted(volumes(), replaced(kBottles, "200,2", "200,0")), "as blanks do");
        VERIFY_REFUSED(fitted(replaced(volumes(), "\n7,", "\n5,")), "rising");
        VERIFY_REFUSED(fitted("Day,A,B,C\n0,0,0,0\n1,1,5,9\n"), "fewer than 5 readings");
    }

    void aFitJoinsTheLibraryWithItsSource() {
        const BatchResult result = fitted(volumes());
        FeedstockLibrary library = builtInFeedstocks();
        result.addTo(library, result.substrates.front());
        QCOMPARE(feedstocksFromToml(toToml(library), "library"), library);
        const Sheet whey = sheetOf(library).where("feedstock", "Whey");
        QCOMPARE(whey.numbers("value")[Feedstock::Yield], 350);
        QCOMPARE(whey.texts("source")[Feedstock::Yield], "Batch test methane.csv, 2 bottles");
        QCOMPARE(whey.texts("source")[Feedstock::TotalSolids], "assumption");
        QCOMPARE(feedstockInHeading(library, "Sour whey (t/d)"), &library.back());
        QVERIFY(feedstockInHeading(library, "Strawberry waste") == nullptr);
        library.back().facts[Feedstock::Lag].high = 1;
        VERIFY_REFUSED(feedstocksFromToml(toToml(library), "library"), "outside its span");
    }
};

DIGESTWIN_TEST(BmpTest)

}  // namespace digestwin::testing

#include "bmp_test.moc"
