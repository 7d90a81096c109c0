#include <numbers>

#include <hwy/targets.h>

#include "core/indexed_normals.h"
#include "core/threads.h"
#include "learn/metrics.h"
#include "studies/explore/shard_file.h"
#include "studies/explore/sobol.h"
#include "studies/project/rerun.h"
#include "support/scenarios.h"

namespace digestwin::testing {
namespace {

EnsembleOptions optionsOf(const std::string& preset, int days, Design design,
                          const std::vector<std::string>& ranges, const std::string& setting) {
    EnsembleOptions options(presetNamed(preset), design);
    options.scenario.parameters.set("days", days);
    for (const std::string& range : ranges) options.ranges.push_back(Range::parse(range));
    options.settings.assign(setting);
    return options;
}

/// Of every output of every member on every day, against a tight run of that member alone.
double worstErrorOf(const Scenario& scenario, const Range& range, int count) {
    const std::vector<Output> outputs = outputsOf(scenario);
    BatchOptions plan{.keys = {range.key}};
    for (const Output& output : outputs) plan.probes.push_back(output.probe);
    std::vector<Member> members;
    for (int i = 0; i < count; ++i) members.push_back({range.at(i / (count - 1.0))});
    std::vector<Run> truths;
    for (const Member& member : members) {
        Scenario own = scenario;
        own.parameters.set(range.key, member.front());
        truths.push_back(simulate(own, {.relativeTolerance = 1e-9}).run);
    }
    Batch batch(scenario, members, plan);
    double worst = 0;
    for (int first = 0; batch.daysLeft() > 0; first = batch.day()) {
        BatchDays& readings = batch.advance(13);
        for (std::size_t i = 0; i < readings.days * outputs.size() * count; ++i) {
            const auto day = static_cast<int>(i / count / outputs.size());
            const std::size_t output = i / count % outputs.size();
            const auto& [key, tank] = outputs[output].probe;
            std::vector<double> tanks;
            for (const auto& series : truths[i % count][key].series)
                tanks.push_back(series[first + day]);
            const bool lowest = key == "pH" || key == "ALK";
            const double truth =
                tank ? tanks[std::min(*tank, tanks.size() - 1)] : quantileOf(tanks, lowest ? 0 : 1);
            const double error =
                std::abs(readings.at(day, output)[i % count] - truth) / (std::abs(truth) + 1e-3);
            if (!(error <= worst)) worst = std::isnan(error) ? INFINITY : error;
        }
    }
    return worst;
}

Findings mergeOf(EnsembleOptions options, int count, const Scratch& scratch) {
    std::vector<std::string> paths;
    for (int number = count; number > 0; --number) {
        options.shard = {number, count};
        const Tally tally = tallyOf(options, true);
        saveShard(findingsOf(options, tally), tally,
                  paths.emplace_back(scratch.path(fmt::format("{}.h5", number))));
    }
    return mergeStudy(paths)();
}

}  // namespace

class EnsembleTest : public QObject {
    Q_OBJECT

    int threads_ = threadBudget();

private Q_SLOTS:
    void cleanup() const {
        hwy::DisableTargets(0);
        setThreadBudget(threads_);
    }

    void eachMemberIsItsOwnRun_data() {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("range");
        const auto row = [](const char* name, const char* toml, const char* range) {
            QTest::newRow(name) << toml << range;
        };
        row("kinetics", "[parameters]\ndays = 150", "mu_max2=0.5:1");
        row("without AVX2", "[parameters]\ndays = 150", "mu_max2=0.5:1");
        row("some wash out", "[parameters]\ndays = 90\ntanks = 2", "Q_in=4:104");
        row("unheated", "[parameters]\ndays = 40\nheater = 'off'", "Q_in=2:6");
        row("alkalinity", "start = 'steady'\n[parameters]\ndays = 20", "Z_in=20:200");
        row("tanks", "start = 'steady'\n[parameters]\ndays = 20", "tanks=1:11");
        row("some are stiff", "[parameters]\ndays = 6\nK_s2 = 0.1\nmu_max2 = 5",
            "S1_in=100:100000:log");
        row("pulses", "[parameters]\ndays = 9\nfeeds_per_day = 2", "K_s1=5000:9000");
        row("events",
            "[parameters]\ndays = 40\n[[events]]\nday = 10.5\nkey = 'Z_in'\nvalue = 90\n"
            "[[events]]\nday = 20.25\nkey = 'mu_max1'\nvalue = 0.9",
            "K_I=100:300");
        row("an event on what varies",
            "[parameters]\ndays = 40\n[[events]]\nday = 20\nkey = 'mu_max1'\nvalue = 0.9",
            "mu_max1=1:2");
        row("chemistry",
            "model = 'buffered'\nstart = 'steady'\n[parameters]\ndays = 40\nS1_in = 12000\n"
            "T_swing = 5\nbicarbonate = 2\nalpha = 0.7",
            "K_I_nh3=1:4");
        row("ADM1", "model = 'adm1'\n[parameters]\ndays = 3", "k_m_ac=6:10");
    }

    void eachMemberIsItsOwnRun() {
        QFETCH(const QString, toml);
        QFETCH(const QString, range);
        if (QTest::currentDataTag() == QString("without AVX2")) hwy::DisableTargets(HWY_AVX2);
        const double worst =
            worstErrorOf(scenarioOfText(toml.toStdString()), Range::parse(range.toStdString()), 11);
        VERIFY_NEAR(worst, 0.0, 3e-5);
    }

    /// The biomass falls far below what single precision holds, and must regrow on time.
    void aMemberComesBackFromWashout() {
        const Scenario scenario = scenarioOfText(
            "feed = 'constant'\n[parameters]\ndays = 250\ntanks = 1\nvolume = 45\nQ_in = 150\n"
            "S1_in = 20000\n[[events]]\nday = 45\nkey = 'Q_in'\nvalue = 2");
        QVERIFY(simulate(scenario).run["X1"].series[0][44] < 1e-40);
        QVERIFY(last(simulate(scenario), "X1") > 0.1);
        VERIFY_NEAR(worstErrorOf(scenario, Range::parse("mu_max1=1.1:1.5"), 3), 0.0, 2e-3);
    }

    /// Alkalinity only flows, so after one day it shows that day's flow: Z = Z_in exp(-D).
    void ownFeedsHaveTheScenariosSpread() {
        EnsembleOptions options(scenarioOfText("[parameters]\ndays = 1\ntanks = 1\nQ_in_cv = 0.1\n"
                                               "[[events]]\nday = 0\nkey = 'Z_in'\nvalue = 1"),
                                Design::MonteCarlo);
        options.settings.set("members", 4000);
        options.moreOutputs = {"Z_mmol_L"};
        // Members that differ in their forcing take another path, and must draw alike.
        for (const auto& ranges : {std::vector<Range>(), {Range::parse("T_air=0:20")}}) {
            options.ranges = ranges;
            std::vector<double> flows = tallyOf(options, false).results[2];
            for (double& value : flows) value = -135 * std::log((value - 1) / 59);
            VERIFY_NEAR(meanOf(flows), 4.5, 0.025);
            VERIFY_NEAR(deviationOf(flows), 0.45, 0.02);
        }
    }

    void indexedDrawsAreNormalAndIndependent() {
        const IndexedNormals normals(3, "test");
        constexpr std::uint64_t kCount = 200'000;
        std::vector<double> draws;
        std::vector<double> withNextDay;
        std::vector<double> withNextMember;
        for (std::uint64_t i = 0; i < kCount; ++i) {
            draws.push_back(normals.at(i));
            withNextDay.push_back(normals.at(i) * normals.at(i + 1));
            withNextMember.push_back(normals.at(i << 32U) * normals.at((i + 1) << 32U));
        }
        VERIFY_NEAR(deviationOf(draws), 1.0, 0.006);
        VERIFY_NEAR(quantileOf(draws, 0.975), 1.96, 0.02);
        for (const auto& values : {draws, withNextDay, withNextMember})
            VERIFY_NEAR(meanOf(values), 0.0, 0.008);
    }

    /// Methane is in proportion to K4, and nothing else depends on it.
    void theFanOfAUniformFactorIsItsClosedForm() {
        EnsembleOptions options =
            optionsOf("well-loaded", 40, Design::MonteCarlo, {"K4=100:300"}, "members=256");
        options.settings.assign("feeds=same");
        const Table table = ensembleStudy(options)().table;
        const double each = last(simulate(options.scenario), "CH4_Prod") / 245.8125;
        for (const int percent : {5, 25, 50, 75, 95}) {
            VERIFY_NEAR(
                table.column(fmt::format("CH4_Prod_L_d_p{:02}", percent)).values.back() / each,
                100.0 + 2 * percent, 0.8);
        }
        QCOMPARE(table.days.size(), 40U);
    }

    void quantilesPassOverMissingMembers() {
        std::vector<double> members;
        RandomStream random(1, "members");
        for (int i = 0; i < 333; ++i) members.push_back(i % 7 == 0 ? kMissing : random.normal());
        Fan fan;
        fan.addDay(members);
        VERIFY_NEAR(fan.p05[0], quantileOf(members, 0.05), 1e-6);
        VERIFY_NEAR(fan.p75[0], quantileOf(members, 0.75), 1e-6);
    }

    void theShareThatSoursIsThatOfSingleRuns() {
        const EnsembleOptions options =
            optionsOf("souring", 40, Design::MonteCarlo, {"Z_in=60:160"}, "members=16");
        int critical = 0;
        for (const Member& member : options.members(0, 16)) {
            Scenario own = options.scenario;
            own.parameters.set("Z_in", member.front());
            critical += last(simulate(own), "VFA_ALK") > 0.5 ? 1 : 0;
        }
        QVERIFY(critical > 0 && critical < 16);
        QCOMPARE(ensembleStudy(options)().table.column("Critical_percent").values.back(),
                 100.0 * critical / 16);
    }

    void threadsAndShardsChangeNothing() {
        const Scratch scratch;
        const std::vector<std::string> ranges{"mu_max2=0.2:0.9", "K_s1=3000:20000:log"};
        for (const EnsembleOptions& options :
             {optionsOf("well-loaded", 70, Design::MonteCarlo, ranges, "members=61"),
              optionsOf("well-loaded", 40, Design::Sobol, ranges, "members=16"),
              optionsOf("well-loaded", 40, Design::Sweep, ranges, "points=7")}) {
            setThreadBudget(1);
            const Findings alone = ensembleStudy(options)();
            setThreadBudget(3);
            for (const Findings& other : {ensembleStudy(options)(), mergeOf(options, 3, scratch)}) {
                QCOMPARE(other.csv(), alone.csv());
                QCOMPARE(toJson(other), toJson(alone));
            }
            const RunRecord stored = recordOf(alone);
            QVERIFY(rerun(stored, requestOf(stored)).same);
        }
    }

    void largeShardsMergeToHalfAPercentile() {
        const Scratch scratch;
        EnsembleOptions options =
            optionsOf("swine-farm", 5, Design::MonteCarlo, {"K4=100:300"}, "members=1500");
        options.settings.assign("statistic=last");
        const Findings merged = mergeOf(options, 2, scratch);
        const std::vector<double> members = merged.sheet("runs").numbers("CH4_Prod_L_d");
        for (const int percent : {5, 25, 50, 75, 95}) {
            const double found =
                merged.table.column(fmt::format("CH4_Prod_L_d_p{:02}", percent)).values.back();
            QVERIFY(found >= quantileOf(members, (percent - 0.5) / 100));
            QVERIFY(found <= quantileOf(members, (percent + 0.5) / 100));
        }
    }

    void aMergeRefusesWhatDoesNotBelongTogether() {
        const Scratch scratch;
        EnsembleOptions options = optionsOf("swine-farm", 5, Design::MonteCarlo, {}, "members=5");
        QCOMPARE(mergeOf(options, 2, scratch).facts["members"].toInt(), 5);
        const std::string first = scratch.path("1.h5");
        VERIFY_REFUSED(mergeStudy({first}), "Shard 2 of 2 is missing");
        VERIFY_REFUSED(mergeStudy({first, first}), "given twice");
        VERIFY_REFUSED(mergeStudy({scratch.write("a.csv", "Time\n1\n")}), "no shard");
        const Scratch elsewhere;
        options.scenario.seed = 2;
        mergeOf(options, 2, elsewhere);
        VERIFY_REFUSED(mergeStudy({first, elsewhere.path("2.h5")}), "not shards of one study");
    }

    /// Ishigami and Homma 1990, with a = 7 and b = 0.1.
    void sobolIndicesAreIshigamis() {
        using std::numbers::pi;
        EvenPoints points(6, 1);
        std::vector<double> results;
        for (std::size_t run = 0; run < 8192 * runsPerSample(3); ++run) {
            std::vector<double> x = saltelliPoint(points, 3, run);
            for (double& value : x) value = pi * (2 * value - 1);
            results.push_back(std::sin(x[0]) * (1 + 0.1 * std::pow(x[2], 4)) +
                              7 * std::pow(std::sin(x[1]), 2));
        }
        const double one = std::pow(1 + 0.1 * std::pow(pi, 4) / 5, 2) / 2;
        const double two = 49.0 / 8;
        const double oneWithThree = 0.01 * std::pow(pi, 8) * 8 / 225;
        const double all = one + two + oneWithThree;
        const std::vector<SobolIndex> found = sobolIndicesOf(results, 3, 1);
        const std::array first{one, two, 0.0};
        const std::array total{one + oneWithThree, two, oneWithThree};
        for (std::size_t i = 0; i < 3; ++i) {
            VERIFY_NEAR(found[i].first, first[i] / all, 0.005);
            VERIFY_NEAR(found[i].total, total[i] / all, 0.005);
            QVERIFY(found[i].totalSpread > 0.002 && found[i].totalSpread < 0.05);
        }
    }

    void aSobolStudyFindsTheOnlyParameterThatActs() {
        const Findings findings = ensembleStudy(optionsOf(
            "well-loaded", 10, Design::Sobol, {"T_air=0:20", "K4=100:300"}, "members=64"))();
        const Sheet methane = findings.sheet("indices").where("output", "CH4_Prod_L_d");
        QCOMPARE(methane.texts("parameter").front(), "K4");
        VERIFY_NEAR(methane.numbers("total")[0], 1.0, 0.1);
        VERIFY_NEAR(methane.numbers("total")[1], 0.0, 1e-6);
        VERIFY_CONTAINS(toQString(findings.decision), "highest tank: it hardly varies");
    }

    void aSweepHoldsEachRunInItsCell() {
        EnsembleOptions options =
            optionsOf("well-loaded", 30, Design::Sweep, {"Q_in=8:14", "tanks=1:3"}, "points=4");
        options.settings.assign("statistic=last");
        const HeatMap map =
            ensembleStudy(options)().figure("sweep-CH4_Prod_L_d").heatMap.value_or(HeatMap());
        QCOMPARE(map.values.size(), 12U);
        for (std::size_t cell = 0; cell < 12; ++cell) {
            options.scenario.parameters.set("Q_in", map.middleOf(cell).first);
            options.scenario.parameters.set("tanks", map.middleOf(cell).second);
            VERIFY_NEAR(map.values[cell] / last(simulate(options.scenario), "CH4_Prod"), 1.0, 1e-5);
        }
    }

    void badOptionsAreRefusedAtOnce() {
        const auto refusal = [](Design design, const std::vector<std::string>& ranges,
                                const std::string& setting = "from_day=1") {
            return errorOf(
                [&] { ensembleStudy(optionsOf("swine-farm", 9, design, ranges, setting)); });
        };
        const Design plain = Design::MonteCarlo;
        VERIFY_CONTAINS(refusal(plain, {"mu_max3=1:2"}), "Did you mean");
        VERIFY_CONTAINS(refusal(plain, {"mu_max1=2:1"}), "must be below");
        VERIFY_CONTAINS(refusal(plain, {"mu_max1=1"}), "LOW:HIGH");
        VERIFY_CONTAINS(refusal(plain, {"mu_max1=1:99"}), "cannot be 99");
        VERIFY_CONTAINS(refusal(plain, {"S2_in=0:9:log"}), "above zero");
        VERIFY_CONTAINS(refusal(plain, {"days=1:5"}), "cannot vary");
        VERIFY_CONTAINS(refusal(plain, {"K4=50:90", "K4=60:70"}), "twice");
        VERIFY_CONTAINS(refusal(plain, {"feed_minutes=5:9"}), "no effect");
        VERIFY_CONTAINS(refusal(plain, {}, "from_day=10"), "end on day 9");
        VERIFY_CONTAINS(refusal(plain, {}, "members=500000"), "more shards");
        VERIFY_CONTAINS(refusal(Design::Sobol, {}), "Name a parameter");
        VERIFY_CONTAINS(refusal(Design::Sobol, {"K4=50:90"}, "members=900000"), "above the limit");
        VERIFY_CONTAINS(refusal(Design::Sweep, {"K4=50:90", "K3=50:90", "K2=50:90"}), "at most");
        for (const char* text : {"0/4", "5/4", "1", "1/", "a/b", "1/2x"})
            VERIFY_REFUSED(Shard::parse(text), "K from 1 to N");
    }

    void itStopsWhenAsked() {
        const std::stop_source stop;
        int reports = 0;
        const Monitor monitor{stop.get_token(), [&](const std::string&, double) {
                                  if (++reports == 2) std::stop_source(stop).request_stop();
                              }};
        const Study study =
            ensembleStudy(optionsOf("swine-farm", 9000, Design::MonteCarlo, {}, "members=64"));
        QCOMPARE(study(monitor).outcome, Outcome::Cancelled);
        QCOMPARE(reports, 2);
    }
};

DIGESTWIN_TEST(EnsembleTest)

}  // namespace digestwin::testing

#include "ensemble_test.moc"
