#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include "core/files.h"
#include "studies/input_file.h"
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

Ended cli(const std::vector<std::string>& arguments) {
    QStringList list;
    for (const std::string& argument : arguments) list << toQString(argument);
    QProcess process;
    process.start(QCoreApplication::applicationDirPath() + "/digestwin-cli", list);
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
        QCOMPARE(run["warnings"][0]["check"].toString(), "Washout of acidogens");
        QCOMPARE(run["stability"].toArray().size(), 3);
        const Table written = readInputFile(scratch.path("run.csv")).table;
        QVERIFY(written.synthetic);
        for (const Column& column :
             readInputFile(fixture("three-tank/upsets-expected.csv")).table.columns) {
            VERIFY_NEAR(written.column(column.name).values.back() / column.values.back(), 1.0,
                        1e-4);
        }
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
                    .starts_with("time,observed,predicted,persistence\n2021-10-01,"));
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

    void theParameterPageIsCurrent() {
        QCOMPARE(cli({"parameters"}).out, toQString(readFile("docs/parameters.md")));
    }
};

DIGESTWIN_TEST(CliTest)

}  // namespace digestwin::testing

#include "cli_test.moc"
