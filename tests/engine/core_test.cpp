#include <algorithm>
#include <atomic>

#include "core/error.h"
#include "core/files.h"
#include "core/random.h"
#include "core/table.h"
#include "core/text.h"
#include "core/threads.h"
#include "learn/metrics.h"
#include "process/kinetics.h"
#include "support/support.h"

namespace digestwin::testing {

class CoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsNumbersAsPeopleTypeThem() {
        QCOMPARE(parseTypedNumber("1,5", "x"), 1.5);
        QCOMPARE(parseTypedNumber(" 1.5 ", "x"), 1.5);
        QCOMPARE(parseTypedNumber("0,125", "x"), 0.125);
        QCOMPARE(parseTypedNumber("2e3", "x"), 2000.0);
        VERIFY_REFUSED(parseTypedNumber("2,500", "S1_in"),
                       "S1_in: '2,500' can be read in two ways");
        for (const char* text : {"", "abc", "nan", "inf", "1.5.2", "1e999"}) {
            VERIFY_REFUSED(parseTypedNumber(text, "K1"), "is not a number");
        }
    }

    void aBadAssignmentIsNamedAndChangesNothing() {
        ParameterSet parameters(defaultModel().parameters);
        const ParameterSet before = parameters;
        VERIFY_REFUSED(parameters.assign("mu_max2=-1"),
                       "mu_max2 cannot be -1. Use a value from 0.05 to 10 1/d");
        VERIFY_REFUSED(parameters.assign("tanks=2.5"), "whole number");
        VERIFY_REFUSED(parameters.assign("mumax2=1"), "Did you mean 'mu_max2'?");
        VERIFY_REFUSED(parameters.assign("K1"), "KEY=VALUE");
        QVERIFY(parameters == before);
    }

    void everySliderCoversItsRangeInOrder() {
        for (const Parameter& parameter : defaultModel().parameters) {
            parameter.check(parameter.standard);
            QCOMPARE(parameter.valueAt(0), parameter.minimum);
            QCOMPARE(parameter.valueAt(1), parameter.maximum);
            double previous = parameter.minimum;
            for (int step = 0; step <= 100; ++step) {
                const double value = parameter.valueAt(step / 100.0);
                QVERIFY(value >= previous);
                if (!parameter.whole) VERIFY_NEAR(parameter.positionOf(value), step / 100.0, 0.005);
                previous = value;
            }
        }
    }

    void normalDrawsHaveTheRightShape() {
        RandomStream random(1, "shape");
        std::vector<double> draws(100'000);
        std::ranges::generate(draws, [&] { return random.normal(); });
        // Four standard errors each.
        VERIFY_NEAR(meanOf(draws), 0.0, 0.013);
        VERIFY_NEAR(deviationOf(draws), 1.0, 0.009);
        const auto beyond =
            std::ranges::count_if(draws, [](double x) { return std::abs(x) > 1.96; });
        VERIFY_NEAR(static_cast<double>(beyond), 5000.0, 280);
    }

    void streamsDependOnSeedAndTaskAlone() {
        QCOMPARE(RandomStream(3, "a").uniform(), RandomStream(3, "a").uniform());
        QVERIFY(RandomStream(3, "a").uniform() != RandomStream(4, "a").uniform());
        QVERIFY(RandomStream(3, "a").uniform() != RandomStream(3, "b").uniform());
    }

    void csvKeepsHeadingsAsText() {
        const Table table{.calendar = Calendar::Dates,
                          .days = {0, 19'800},
                          .columns = {{"=1+1", "", {1.5, kMissing}}, {"a,\"b\"", "", {2, 3}}},
                          .synthetic = true};
        QCOMPARE(toQString(toCsv(table)),
                 "Time,\"'=1+1\",\"a,\"\"b\"\"\",Synthetic\n1970-01-01,1.5,2,1\n2024-03-18,,3,1\n");
    }

    void fileFaultsNameThePath() {
        const Scratch scratch;
        VERIFY_REFUSED(readFile(scratch.path("absent.csv")), "absent.csv");
        VERIFY_REFUSED(readFile(scratch.path("")), "is a folder");
        VERIFY_REFUSED(writeFile(scratch.path("no/such/folder.csv"), "x"), "folder.csv");
        const std::string kept = scratch.write("Gülle é.csv", "old");
        requireWritable(kept);
        QCOMPARE(readFile(kept), "old");
        VERIFY_REFUSED(requireDistinct(scratch.path("./Gülle é.csv"), kept), "would replace");
    }

    void sha256MatchesThePublishedVector() {
        QCOMPARE(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }

    void parallelWorkFinishesBeforeItsErrorIsThrown() {
        std::atomic<int> done = 0;
        const auto task = [&](std::size_t index) {
            if (index == 3) throw InputError("task {}", index);
            ++done;
        };
        VERIFY_REFUSED(parallelFor(20, task), "task 3");
        QCOMPARE(done.load(), 19);
    }
};

DIGESTWIN_TEST(CoreTest)

}  // namespace digestwin::testing

#include "core_test.moc"
