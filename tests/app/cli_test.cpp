#include <QDir>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QThread>

#include "core/files.h"
#include "studies/project/project.h"
#include "support/acid_plant.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

struct Ended {
    int code = 0;
    QString out;
    QString error;

    [[nodiscard]] QJsonValue operator[](const char* key) const {
        return QJsonDocument::fromJson(out.toUtf8())[key];
    }
};

QString cliPath() {
    return QCoreApplication::applicationDirPath() + "/digestwin-cli";
}

QStringList listOf(const std::vector<std::string>& arguments) {
    QStringList list;
    for (const std::string& argument : arguments) list << toQString(argument);
    return list;
}

Ended cli(const std::vector<std::string>& arguments, const QString& program = cliPath()) {
    QProcess process;
    process.start(program, listOf(arguments));
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

}  // namespace

class CliTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void simulateWritesTheReferenceColumns() {
        const Scratch scratch;
        const Ended run = cli({"simulate", "--feed", fixture("three-tank/upsets-feed.csv"), "--out",
                               scratch.path("run.csv"), "--json"});
        QCOMPARE(run.code, 0);
        QCOMPARE(run["days"].toInt(), 400);
        VERIFY_CONTAINS(run.out, "Washout of acidogens");
        VERIFY_CONTAINS(run["warnings"][0]["growth_limited_by"].toString(), "lack of");
        QCOMPARE(run["stability"].toArray().size(), 3);
        const Table written = readInputFile(scratch.path("run.csv")).table;
        QVERIFY(written.synthetic);
        for (const Column& column :
             readInputFile(fixture("three-tank/upsets-expected.csv")).table.columns) {
            VERIFY_NEAR(written.column(column.name).values.back() / column.values.back(), 1.0,
                        1e-4);
        }
    }

    void aLecturerChecksALessonAndSetsAnExercise() {
        const Scratch scratch;
        const std::string mine = scratch.path("mine.toml");
        QCOMPARE(cli({"lesson", "--json"})["lessons"]["washout"], "Washout");
        QCOMPARE(cli({"lesson", "washout", "--copy", mine}).code, 0);
        QCOMPARE(cli({"lesson", mine}).code, 0);
        writeFile(mine, toQString(readFile(mine)).replace("near = 1.6", "near = 2").toStdString());
        const Ended untrue = cli({"lesson", mine, "--json"});
        QVERIFY(untrue.code == 1 && untrue["failed"] == 1);
        VERIFY_CONTAINS(cli({"lesson", "washot"}).error, "Did you mean");

        const std::string log = scratch.path("log.csv");
        const auto exercise = [&](const std::string& key) {
            return cli({"exercise", "--preset", "buffered", "--exercise", "fault=toxin", "--seed",
                        "3", "--out", log, "--key", key});
        };
        QCOMPARE(exercise(log).code, 2);
        QCOMPARE(exercise(mine).code, 0);
        VERIFY_CONTAINS(toQString(readFile(mine)), "A toxin took 50 %");
        QVERIFY(readInputFile(log).table.synthetic);
    }

    void tabPfnWeightsAreListedAndAdded() {
        VERIFY_CONTAINS(cli({"tabpfn"}).out, "TabPFN v2 has no weights here");
        const Ended added = cli({"tabpfn", "add", fixture("tabpfn/v2.ckpt"), "--json"});
        QVERIFY(added["versions"][0]["usable"].toBool());
        QCOMPARE(added["notice"].toString(), "Built with PriorLabs-TabPFN");
        VERIFY_CONTAINS(cli({"tabpfn", "get", "v2.5"}).error, "Only v2 can be downloaded");
        QCOMPARE(cli({"tabpfn", "add", fixture("tabpfn/v2.json")}).code, 2);
        QCOMPARE(cli({"tabpfn", "add", fixture("tabpfn/v2.5.ckpt")}).code, 2);
        VERIFY_CONTAINS(cli({"tabpfn", "add", fixture("tabpfn/v2.5.ckpt"), "--accept-terms"}).out,
                        "still lacks its column table");
        QDir(qEnvironmentVariable("XDG_CACHE_HOME")).removeRecursively();
    }

    void aStoredSoftSensorEstimates() {
        const Scratch scratch;
        const std::string log = scratch.write("log.csv", AcidPlant{.days = 70}.csv());
        const std::string project = scratch.path("p.dtw");
        const std::string out = scratch.path("out.csv");
        const Ended run = cli({"soft-sensor", log, "--target", "VFA (mg/L)", "--input", "pH",
                               "--input", "pCO2 (bar)", "--lab-age", "3", "--test-from",
                               "2021-03-01", "--predictions", out, "--project", project, "--json"});
        QCOMPARE(run["model"].toString(), "anchored");
        VERIFY_CONTAINS(toQString(readFile(out)), "time,observed,predicted,lower,upper");
        QCOMPARE(readInputFile(out).table.days.size(), 11U);
        const Ended typed = cli({"estimate", project, "--reading", "pH=6.8", "--day", "2021-03-20",
                                 "--lab", "2500", "--lab-day", "2021-03-16", "--json"});
        QCOMPARE(typed["estimates"][0]["anchor_time"].toString(), "2021-03-16");
        QCOMPARE(typed["warnings"][0]["state"].toString(), "Critical");
        VERIFY_CONTAINS(cli({"estimate", project, "--reading", "ph2=7"}).error, "no input");

        const Ended bad = cli({"soft-sensor", log, "--table", "shapes=" + scratch.path("t.csv"),
                               "--predictions", scratch.path("no.csv")});
        QCOMPARE(bad.code, 2);
        QVERIFY(!QFile::exists(toQString(scratch.path("no.csv"))));
    }

    void shardsOfAnEnsembleMergeToTheWhole() {
        const Scratch scratch;
        const auto ensemble = [&](const std::string& shard, const std::string& out) {
            return cli({"ensemble", "--members", "24", "--days", "40", "--vary", "mu_max2=0.4:0.9",
                        "--shard", shard, "--out", scratch.path(out)});
        };
        QCOMPARE(ensemble("1/1", "whole.csv").code, 0);
        QCOMPARE(ensemble("1/2", "a.h5").code, 0);
        QCOMPARE(ensemble("2/2", "b.h5").code, 0);
        QCOMPARE(ensemble("3/2", "c.h5").code, 2);
        const std::string out = scratch.path("merged.csv");
        QCOMPARE(cli({"merge", scratch.path("a.h5"), "--out", out}).code, 2);
        QVERIFY(!QFile::exists(toQString(out)));
        const Ended merged =
            cli({"merge", scratch.path("b.h5"), scratch.path("a.h5"), "--out", out, "--json"});
        QCOMPARE(merged["members"].toInt(), 24);
        QCOMPARE(readFile(out), readFile(scratch.path("whole.csv")));
        QCOMPARE(readInputFile(out).table.column("CH4_Prod_L_d_p50").values.size(), 40U);
    }

    void aDiagramNamesItsLimitsAndWritesItsPoints() {
        const Scratch scratch;
        const Ended run = cli({"diagram", "--points", "3", "--retention", "5:25", "--strength",
                               "2500:7500", "--out", scratch.path("grid.csv"), "--json"});
        VERIFY_NEAR(run["least_retention_d"].toDouble(), 9.6, 0.01);
        VERIFY_NEAR(run["coldest_least_retention_d"].toDouble(), 11.3, 0.01);
        VERIFY_CONTAINS(toQString(readFile(scratch.path("grid.csv"))), "\n5,2500,Washed out,");
        QCOMPARE(cli({"diagram", "--season", "spring"}).code, 2);
    }

    void aCalibratedTwinIsSavedCaughtUpAndForecasts() {
        const Scratch scratch;
        const std::string log = scratch.path("log.csv");
        const std::string twin = scratch.path("twin.toml");
        cli({"synthesize", "--preset", "well-loaded", "--set", "mu_max2=0.55", "--days", "200",
             "--out", log});
        const Ended fit = cli({"calibrate", log, "--preset", "well-loaded", "--flagged", "keep",
                               "--fit", "mu_max2=0.2:2", "--save", twin, "--json"});
        VERIFY_NEAR(fit["tables"]["parameters"][0]["value"].toDouble(), 0.55, 0.02);
        const Ended ahead = cli({"catch-up", log, "--scenario", twin, "--flagged", "keep",
                                 "--what-if", "load=+30%", "--json"});
        QCOMPARE(ahead["tables"]["what-ifs"][1]["what_if"].toString(), "load=+30%");
        QCOMPARE(cli({"forecast", log, "--target", "Methane (Nm3/d)", "--gas", "methane", "--model",
                      "twin", "--twin", twin, "--set", "rounds=5"})
                     .code,
                 0);
        const Ended unused = cli({"replay", log, "--set", "Q_in=3"});
        QCOMPARE(unused.code, 2);
        VERIFY_CONTAINS(unused.error, "the feed comes from the log");
    }

    void aStoredForecastPredictsAndShowsItsGates() {
        const Scratch scratch;
        const std::string project = scratch.path("p.dtw");
        const std::vector<std::string> forecast{"forecast",
                                                scratch.write("log.csv", syntheticLog(200)),
                                                "--target",
                                                "Biogas (m3/d)",
                                                "--gas",
                                                "biogas",
                                                "--feed-plan",
                                                "--horizon",
                                                "2",
                                                "--assume-vs",
                                                "Feed (t/d)=8",
                                                "--json"};
        const auto with = [&](std::vector<std::string> more) {
            more.insert(more.begin(), forecast.begin(), forecast.end());
            return cli(more);
        };
        const Ended refused = with({"--table", "folds=" + scratch.path("folds.csv"), "--table",
                                    "ablation=" + scratch.path("a.csv")});
        QVERIFY(refused.code == 2 && !QFile::exists(toQString(scratch.path("folds.csv"))));
        VERIFY_CONTAINS(refused.error, "--full-study");
        const Ended trained =
            with({"--project", project, "--table", "epochs=" + scratch.path("epochs.csv"),
                  "--predictions", scratch.path("test.csv")});
        QCOMPARE(trained["manifest"]["options"]["inputs"].toArray().size(), 2);
        QCOMPARE(trained["tables"]["leaderboard"].toArray().size(), 18);
        VERIFY_CONTAINS(toQString(readFile(scratch.path("epochs.csv"))),
                        "network,window,seed,trained_to,epoch,");
        VERIFY_CONTAINS(toQString(readFile(scratch.path("test.csv"))),
                        "time,observed,predicted,persistence,lower,upper,ceiling,");

        const auto tomorrow = [&](const std::string& amount) {
            return cli({"predict", project, "--log", scratch.write("new.csv", syntheticLog(210)),
                        "--plan",
                        scratch.write("plan.csv", "Date;Feed (t/d)\n2021-08-02;" + amount + "\n"),
                        "--json"})["days"][0];
        };
        QCOMPARE(tomorrow("12,5")["time"].toString(), "2021-08-02");
        VERIFY_NEAR(
            tomorrow("22,5")["predicted"].toDouble() - tomorrow("12,5")["predicted"].toDouble(),
            200.0, 40.0);
        QCOMPARE(cli({"gates", project, "--day", "2021-03-01", "--json"})["gates"].toArray().size(),
                 8 * 32);
        QCOMPARE(cli({"predict", project, "--out", project}).code, 2);
        QCOMPARE(cli({"predict", project, "--run", "2"}).code, 2);
    }

    void aBatchTestGivesALibraryAndAStoredModelAPlan() {
        const Scratch scratch;
        const std::string library = scratch.path("library.toml");
        const Ended fit = cli(
            {"bmp",
             scratch.write("methane.csv",
                           "Day,1,2\n0,0,0\n1,10,40\n2,15,130\n4,20,260\n8,25,320\n16,30,330\n"),
             "--bottles",
             scratch.write("bottles.csv", "Bottle,Substrate,VS (g)\n1,Blank,0\n2,Whey,1\n"),
             "--add-to", library, "--json"});
        VERIFY_NEAR(fit["fits"][0]["value"].toDouble(), 300.0, 5.0);
        VERIFY_CONTAINS(cli({"feedstocks", "--library", library}).out, "Batch test methane.csv");

        const std::string project = scratch.path("p.dtw");
        VERIFY_CONTAINS(cli({"forecast", scratch.write("log.csv", syntheticLog(200)), "--target",
                             "Biogas (m3/d)", "--gas", "biogas", "--feed-plan", "--horizon", "7",
                             "--model", "gompertz", "--library", library, "--feedstock",
                             "Feed (t/d)=Whey", "--project", project})
                            .error,
                        "as the library's 'Whey'");
        const Ended plan = cli({"plan", project, "--demand", "5000", "--json", "--save-problem",
                                scratch.path("problem.toml")});
        QCOMPARE(plan["days"].toArray().size(), 7);
        QCOMPARE(plan["binding"][0].toString(), "the most daily amount of 'Feed (t/d)'");
        QCOMPARE(cli({"plan", project, "--problem", scratch.path("problem.toml"), "--json"}).out,
                 plan.out);
        const Ended refused =
            cli({"plan", project, "--demand", "-1", "--out", scratch.path("plan.csv")});
        QVERIFY(refused.code == 2 && !QFile::exists(toQString(scratch.path("plan.csv"))));
    }

    void withoutTheNeuralModuleAllElseWorks() {
        const Scratch scratch;
        const QString alone = toQString(scratch.path("digestwin-cli"));
        QVERIFY(QFile::copy(cliPath(), alone));
        const std::string project = scratch.path("p.dtw");
        std::vector<std::string> forecast{"forecast", scratch.write("log.csv", syntheticLog(200)),
                                          "--target", "Biogas (m3/d)",
                                          "--gas",    "biogas",
                                          "--json",   "--project",
                                          project};
        const Ended plain = cli(forecast, alone);
        VERIFY_CONTAINS(plain.error, "no neural module");
        QCOMPARE(plain["scores"].toArray().size(), 6);
        forecast.insert(forecast.end(), {"--model", "lstm"});
        QCOMPARE(cli(forecast, alone).code, 2);

        // It keeps a network that it cannot run.
        QCOMPARE(cli(forecast).code, 0);
        const Ended expected = cli({"predict", project, "--json"});
        VERIFY_CONTAINS(cli({"predict", project}, alone).error, "no neural module");
        QCOMPARE(cli({"predict", project, "--run", "1"}, alone).code, 0);
        QCOMPARE(cli({"simulate", "--days", "5", "--project", project}, alone).code, 0);
        QCOMPARE(cli({"predict", project, "--json"}).out, expected.out);
    }

    void theSeedDecidesTheFeedWhereverItIsGiven() {
        const Scratch scratch;
        const std::string out = scratch.path("run.csv");
        const auto written = [&](const std::vector<std::string>& arguments) {
            return cli(arguments).code == 0 ? readFile(out) : "failed";
        };
        const std::string first =
            written({"--seed", "5", "simulate", "--days", "20", "--out", out});
        QCOMPARE(
            written({"simulate", "--days", "20", "--out", out, "--seed", "5", "--threads", "1"}),
            first);
        QVERIFY(written({"simulate", "--days", "20", "--out", out, "--seed", "6"}) != first);
    }

    void aManifestRepeatsItsRun() {
        const Scratch scratch;
        const Ended first = cli({"simulate", "--preset", "overload", "--set", "K_I=99,5", "--out",
                                 scratch.path("a.csv"), "--json"});
        const std::string scenario = scratch.write(
            "a.toml", first["manifest"]["data"]["scenario_toml"].toString().toStdString());
        QCOMPARE(cli({"simulate", "--scenario", scenario, "--out", scratch.path("b.csv")}).code, 0);
        QCOMPARE(readFile(scratch.path("b.csv")), readFile(scratch.path("a.csv")));
    }

    void surrogateTakesASavedRun() {
        const Scratch scratch;
        for (const char* name : {"run.csv", "run.h5"}) {
            QCOMPARE(cli({"simulate", "--days", "1500", "--out", scratch.path(name)}).code, 0);
            const Ended run = cli({"surrogate", "--data", scratch.path(name), "--predictions",
                                   scratch.path("p.csv"), "--json"});
            QVERIFY(run["metrics"]["r2"].toDouble() > 0.99);
            QVERIFY(run["persistence"]["r2"].toDouble() < 0.7);
            const Table predictions = readInputFile(scratch.path("p.csv")).table;
            QCOMPARE(predictions.days.size(), 276U);
            QVERIFY(predictions.synthetic);
        }
    }

    void forecastPrintsScoresAndWarnings() {
        const Scratch scratch;
        const Ended run = cli({"forecast",      "--feed-column",
                               "Feed (t/d)",    scratch.write("log.csv", syntheticLog(300)),
                               "--target",      "Biogas (m3/d)",
                               "--gas",         "biogas",
                               "--vfa",         "D1 VFA (mg/L)",
                               "--alkalinity",  "D1 alkalinity (mg/L)",
                               "--test-from",   "2021-10-01",
                               "--predictions", scratch.path("p.csv"),
                               "--manifest",    scratch.path("m.json"),
                               "--licence",     "CC0"});
        QCOMPARE(run.code, 0);
        VERIFY_CONTAINS(run.out, "RMSE (m³/d)");
        VERIFY_CONTAINS(run.out, "persistence");
        VERIFY_CONTAINS(run.out.simplified(), "Critical D1 VFA/ALK 2021-04-14 2021-04-23 0.6");
        QVERIFY(readFile(scratch.path("p.csv"))
                    .starts_with(
                        "time,observed,predicted,persistence,lower,upper,ceiling,above_ceiling,"
                        "corrected,vfa_alk,outside_training,flagged,unit\n2021-10-01,"));
        VERIFY_CONTAINS(toQString(readFile(scratch.path("m.json"))), "\"licence\": \"CC0\"");
    }

    void badInputExitsWithTwoAndTouchesNothing() {
        const Scratch scratch;
        const std::string out = scratch.write("out.csv", "precious");
        const std::string log = scratch.write("log.csv", syntheticLog(300));
        const std::string feed = fixture("three-tank/ordinary-feed.csv");
        const std::string gas = "Biogas (m3/d)";
        const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
            {{"simulate", "--out", out, "--set", "volume=-5"}, "volume cannot be -5"},
            {{"simulate", "--out", out, "--set", "colume=5"}, "'colume'"},
            {{"simulate", "--out", out, "--days", "many"}, "days: 'many'"},
            {{"simulate", "--out", out, "--preset", "cow"}, "'cow'"},
            {{"simulate", "--out", out, "--seed", "-1"}, "--seed"},
            {{"simulate", "--out", out, "--threads", "0"}, "--threads"},
            {{"simulate", "--out", out, "--scenario", "absent.toml"}, "absent.toml"},
            {{"simulate", "--out", out, "--feed", feed, "--days", "401"}, "ends on day 400"},
            {{"simulate", "--out", out, "--feed", feed, "--set", "Q_in=3"}, "would have no effect"},
            {{"simulate", "--out", out, "--manifest", scratch.path("no/m.json")}, "m.json"},
            {{"simulate", "--out", scratch.path("run.xlsx")}, "run.xlsx"},
            {{"surrogate", "--predictions", out, "--recipe", "best"}, "'best'"},
            {{"surrogate", "--predictions", out, "--data", log}, "Q_in_m3_d"},
            {{"surrogate", "--predictions", out, "--shap", out}, "two outputs"},
            {{"forecast", log, "--predictions", out, "--target", gas}, "--gas"},
            {{"forecast", log, "--predictions", out, "--target", gas, "--gas", "biogas",
              "--horizon", "0"},
             "horizon cannot be 0"},
            {{"forecast", log, "--predictions", log, "--target", gas, "--gas", "biogas"},
             "would replace"},
            {{"digest"}, "digest"},
            {{}, "Name a command"}};
        for (const auto& [arguments, message] : cases) {
            const Ended run = cli(arguments);
            VERIFY_CONTAINS(run.error, message);
            QCOMPARE(run.code, 2);
            QCOMPARE(run.out, "");
        }
        QCOMPARE(readFile(out), "precious");
        QCOMPARE(readFile(log), syntheticLog(300));
        QCOMPARE(QDir(toQString(scratch.path(""))).entryList(QDir::Files | QDir::Hidden).size(), 2);
    }

    void inspectDescribesALogAndItsMappingServesNextWeek() {
        const Scratch scratch;
        const Ended german = cli({"inspect", fixture("logs/german-excel.csv"), "--json"});
        QCOMPARE(german["rows"].toInt(), 3);
        QCOMPARE(german["first_date"].toString() + german["last_date"].toString(),
                 "2024-03-122024-03-14");
        QCOMPARE(german["columns"][1]["unit"].toString(), "Nm³/d");
        QCOMPARE(german["columns"][1]["sum"].toDouble(), 3390.0);
        QCOMPARE(german["columns"][2]["count"].toInt(), 2);
        VERIFY_CONTAINS(cli({"inspect", fixture("logs/ambiguous-dates.csv")}).error,
                        "--date-order");
        QCOMPARE(cli({"inspect", fixture("logs/same-day-twice.csv")}).code, 2);

        const std::string meter = fixture("logs/meter-readings.csv");
        const std::string daily = scratch.path("daily.csv");
        VERIFY_CONTAINS(cli({"inspect", meter}).error, "--running-total");
        QCOMPARE(cli({"inspect", meter, "--out", daily}).code, 2);
        QCOMPARE(cli({"inspect", meter, "--running-total", "Biogas meter (m3)=100000", "--role",
                      "Temp (°F)=ambient temperature", "--save-mapping", scratch.path("m.toml")})
                     .code,
                 0);
        const Ended again = cli({"inspect", meter, "--mapping", scratch.path("m.toml"), "--out",
                                 daily, "--si", "--json"});
        QCOMPARE(again["columns"][1]["role"].toString(), "ambient temperature");
        QCOMPARE(toQString(readFile(daily)),
                 "Date,Biogas meter (m3/d),Temp "
                 "(°C)\n2024-03-01,600,37\n2024-03-02,600,35\n2024-03-03,,36\n");
    }

    void everyStudyGoesIntoAProjectAndRunsAgainWithoutItsFiles() {
        const Scratch scratch;
        const std::string project = scratch.path("work.dtw");
        const std::string log = scratch.write("log.csv", syntheticLog(300));
        const std::string feed =
            scratch.write("feed.csv", readFile(fixture("three-tank/upsets-feed.csv")));
        const std::vector<std::string> forecast{"forecast",  log,      "--target", "Biogas (m3/d)",
                                                "--gas",     "biogas", "--model",  "xgboost",
                                                "--project", project,  "--json"};
        QCOMPARE(cli({"simulate", "--feed", feed, "--project", project, "--json"})["run"].toInt(),
                 1);
        QCOMPARE(
            cli({"surrogate", "--set", "days=900", "--project", project, "--json"})["run"].toInt(),
            2);
        const Ended stored = cli(forecast);
        const std::string summary = scratch.write("summary.json", stored.out.toStdString());
        QCOMPARE(cli({"rerun", summary, "--json"})["metrics"], stored["metrics"]);
        scratch.write("log.csv", syntheticLog(301));
        VERIFY_CONTAINS(cli({"rerun", summary}).error, "has changed since the run");
        QVERIFY(QFile::remove(toQString(feed)));
        for (const char* run : {"1", "2", "3"})
            QVERIFY(cli({"rerun", project, "--run", run, "--json"})["same_as_stored"].toBool());
        QCOMPARE(cli({"runs", project, "--json"})["runs"].toArray().size(), 3);
        VERIFY_CONTAINS(cli({"runs", project, "--compare", "1", "--compare", "2"}).out.simplified(),
                        "days 400 d 900 d");

        QCOMPARE(cli({"inspect", log, "--out", project}).code, 2);
        QCOMPARE(cli({"inspect", log, "--save-mapping", project, "--project", project}).code, 2);
        QCOMPARE(openProject(project).runs.size(), 3U);

        const Ended refused = cli({"simulate", "--project", log});
        QCOMPARE(refused.code, 2);
        QCOMPARE(readFile(log), syntheticLog(301));
    }

    void studiesThatEndTogetherAreAllStored() {
        const Scratch scratch;
        std::array<QProcess, 6> processes;
        for (QProcess& process : processes)
            process.start(cliPath(), {"simulate", "--project", toQString(scratch.path("p.dtw"))});
        for (QProcess& process : processes)
            QVERIFY(process.waitForFinished(-1) || process.state() == QProcess::NotRunning);
        QCOMPARE(openProject(scratch.path("p.dtw")).runs.size(), processes.size());
    }

    // The kills are spread over the time that a whole run takes, most of which is the save.
    void aKillLeavesTheOldProjectOrTheNew() {
        const Scratch scratch;
        const std::string path = scratch.path("p.dtw");
        const std::vector<std::string> store{"simulate", "--days", "10", "--project", path};
        QCOMPARE(cli({"simulate", "--days", "20000", "--project", path}).code, 0);
        const std::string before = readFile(path);
        QElapsedTimer timer;
        timer.start();
        QCOMPARE(cli(store).code, 0);
        const qint64 wholeRunUs = timer.nsecsElapsed() / 1000;

        int interrupted = 0;
        for (int trial = 0; trial < 200; ++trial) {
            writeFile(path, before);
            QProcess process;
            process.start(cliPath(), listOf(store));
            QThread::usleep(wholeRunUs * (100 + trial) / 260);
            process.kill();
            process.waitForFinished(-1);
            const bool old = readFile(path) == before;
            interrupted += old ? 1 : 0;
            QCOMPARE(openProject(path).runs.size(), old ? 1U : 2U);
        }
        QVERIFY(interrupted > 0);
        QCOMPARE(cli(store).code, 0);
    }

    // A limit on the size of files makes a write fail midway, as a full disk does.
    void aFullDiskLeavesTheOldProject() {
        const Scratch scratch;
        const std::string path = scratch.path("p.dtw");
        QCOMPARE(cli({"simulate", "--days", "10", "--project", path}).code, 0);
        const std::string before = readFile(path);
        QProcess shell;
        shell.start("bash",
                    {"-c", R"(trap '' XFSZ; ulimit -f 200; exec "$0" simulate --project "$1")",
                     cliPath(), toQString(path)});
        shell.waitForFinished(-1);
        VERIFY_CONTAINS(QString::fromUtf8(shell.readAllStandardError()), "Cannot write");
        QVERIFY(shell.exitCode() != 0 && readFile(path) == before);
        QCOMPARE(QDir(toQString(scratch.path(""))).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void theParameterPageIsCurrent() {
        QCOMPARE(cli({"parameters"}).out, toQString(readFile("docs/parameters.md")));
    }
};

DIGESTWIN_TEST(CliTest)

}  // namespace digestwin::testing

#include "cli_test.moc"
