#include "studies/project/project.h"

#include <algorithm>

#include "core/files.h"
#include "core/random.h"
#include "learn/regressor.h"
#include "store/hdf5.h"
#include "studies/explanation_figures.h"
#include "studies/forecast/fitted_forecast.h"
#include "studies/forecast/forecast.h"
#include "studies/manifest.h"
#include "studies/project/rerun.h"
#include "studies/scenario_io.h"
#include "studies/training_figures.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

ForecastOptions forecastWith(const std::string& model) {
    ForecastOptions options{.log = logOf(syntheticLog(200)),
                            .target = "Biogas (m3/d)",
                            .feeds = {"Feed (t/d)"},
                            .model = model};
    options.digesters = proposeDigesters(options.log, options.log.notes);
    return options;
}

Project smallProject() {
    Project project;
    project.add(
        std::make_shared<const InputFile>(logOf("Day,a/b,a_b,.,Time,Gülle =1+1\n1,1,2,3,4,5\n")));
    project.scenario.parameters.set("days", 5);
    project.add(recordOf(simulate(project.scenario)));
    return project;
}

Node treeOf(const std::string& path) {
    return fromHdf5(readFile(path), "digestwin_project", 99);
}

}  // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatWasSavedComesBack() {
        const Scratch scratch;
        Project project = smallProject();
        attachFeedFile(project.scenario,
                       scratch.write("feed.csv", readFile(fixture("three-tank/upsets-feed.csv"))));
        project.scenario.schedule.add({7, "K_I", 1.0 / 3 + 9});
        const TrainingResult trained = trainForecast(forecastWith("xgboost"));
        project.add(recordOf(trained));
        saveProject(project, scratch.path("Süd é.dtw"));
        QVERIFY(QFile::remove(toQString(scratch.path("feed.csv"))));

        const Project opened = openProject(scratch.path("Süd é.dtw"));
        QCOMPARE(toToml(opened.scenario), toToml(project.scenario));
        QVERIFY(simulate(opened.scenario).run.table() == simulate(project.scenario).run.table());
        const InputFile& log = *opened.logs.at(0);
        QVERIFY(static_cast<const PlantLog&>(log) == *project.logs[0] &&
                log.mapping == project.logs[0]->mapping);
        QCOMPARE(*log.source->bytes(), *project.logs[0]->source->bytes());
        QVERIFY(opened.run(1).table() == project.run(1).table());
        const TrainingResult restored = opened.run(2).trainingResult();
        QCOMPARE(toText(toJson(restored)), toText(toJson(trained)));
        QVERIFY(restored.predicted == trained.predicted &&
                restored.losses.size() == trained.losses.size());
    }

    void aProjectOfVersion010OpensWhole() {
        const Scratch scratch;
        const std::string path =
            scratch.write("old.dtw", readFile(fixture("projects/format-1.dtw")));
        updateProject(path, [](Project& project) {
            project.add(recordOf(trainForecast(forecastWith("linear"))));
        });
        const Project project = openProject(path);
        QCOMPARE(project.logs.at(0)->table.days.size(), 500U);
        for (const int number : {1, 2}) {
            const TrainingResult result = project.run(number).trainingResult();
            QCOMPARE(result.scoreOf(result.model).test.rmse,
                     project.run(number).summary().value("metrics")["rmse"].toDouble());
            QCOMPARE(figuresOf(result).size(), 6U);
            QCOMPARE(beeswarmFigure(result).series.front().name, "Missing");
        }
        QCOMPARE(project.run(1).model().kind, "change");
        VERIFY_REFUSED(FittedForecast(project.run(1).trainingResult()), "Run it again");
        VERIFY_CONTAINS(toQString(rerun(project.run(1), requestOf(project.run(1))).verdict),
                        "made by Digestwin 0.1.0");
#ifndef Q_OS_WIN  // The run is from Linux, where XGBoost draws other samples from the same seed.
        QVERIFY(rerun(project.run(2), requestOf(project.run(2))).same);
#endif
    }

    void aStoredSurrogatePredictsAsItDidOrSaysSo() {
        const Scratch scratch;
        SurrogateOptions options;
        options.recipe.settings.set("days", 600);
        options.recipe.settings.set("dropped_days", 0);
        const TrainingResult trained = trainSurrogate(options);
        updateProject(scratch.path("p.dtw"),
                      [&](Project& project) { project.add(recordOf(trained)); });
        const RunRecord stored = openProject(scratch.path("p.dtw")).run(1);

        const Run run = simulate(stored.scenario().value_or(Project().scenario)).run;
        const LagFeatures features =
            memoryFeatures({run["Q_in"].series[0], run["S1_in"].series[0],
                            run[Run::kTFactor].series[0], run[Run::kMethane].series[0]});
        std::vector<double> row;
        for (const auto& column : features.columns) row.push_back(column.back());
        SavedModel saved = stored.model();
        QVERIFY(loadRegressor(saved)->predict({row, row.size()}).front() ==
                trained.predicted.back());
        QVERIFY(rerun(stored, requestOf(stored)).same);
        options.seed = 2;
        QVERIFY(!rerun(stored, options).same);

        saved.parts.at(1).numbers.at(0) += 1;
        VERIFY_REFUSED(loadRegressor(saved), "does not give the predictions that it gave");
        VERIFY_REFUSED(loadRegressor({.kind = "lstm"}), "cannot run a model of the kind 'lstm'");
    }

    void whatThisVersionDoesNotKnowIsKept() {
        const Scratch scratch;
        const std::string path = scratch.path("p.dtw");
        saveProject(smallProject(), path);
        Node root = treeOf(path);
        Node run = root["runs"]["000001"];
        run.attributes["study"] = "calibrate";
        run.add("weights", {std::make_shared<const std::string>("\0\1\2", 3)});
        Node runs;
        runs.add("000007", run);
        root.add("runs", runs);
        root.add("lessons", {std::string("mine")});
        writeFile(path, toHdf5(root));

        updateProject(path,
                      [](Project& project) { QCOMPARE(project.add(smallProject().run(1)), 8); });
        QCOMPARE(treeOf(path)["runs"]["000007"]["weights"].as<Node::Bytes>()->size(), 3U);
        QCOMPARE(treeOf(path)["lessons"].as<std::string>(), "mine");
    }

    void aNewerProjectIsRefusedAndLeftAsItIs() {
        const Scratch scratch;
        const std::string bytes = toHdf5({.attributes = {{"digestwin_project", 2}}});
        const std::string path = scratch.write("p.dtw", bytes);
        VERIFY_REFUSED(openProject(path), "from a newer Digestwin");
        VERIFY_REFUSED(updateProject(path, [](Project&) {}), "from a newer Digestwin");
        VERIFY_REFUSED(saveProject({}, path), "from a newer Digestwin");
        QVERIFY(readFile(path) == bytes);
    }

    void aTruncatedDamagedOrForeignFileGetsAMessage() {
        const Scratch scratch;
        const std::string path = scratch.path("p.dtw");
        const Project project = smallProject();
        saveProject(project, path);
        const std::string whole = readFile(path);
        for (const std::string& foreign : {std::string(), std::string("Date,Gas\n"), toHdf5({}),
                                           toHdf5({.attributes = {{"digestwin_project", 1}}})}) {
            VERIFY_REFUSED(openProject(scratch.write("p.dtw", foreign)),
                           "damaged, or is not a file that Digestwin wrote");
        }
        for (std::size_t size = 1; size < whole.size(); size += 499)
            VERIFY_REFUSED(openProject(scratch.write("p.dtw", whole.substr(0, size))), "damaged");

        // With a byte changed it is refused, unless that byte was only padding.
        RandomStream random(10, "damage");
        int refused = 0;
        for (int trial = 0; trial < 400; ++trial) {
            std::string damaged = whole;
            char& hit = damaged[static_cast<std::size_t>(random.uniform() *
                                                         static_cast<double>(whole.size()))];
            hit = static_cast<char>(hit ^ (1 + trial % 255));
            Project opened = project;
            refused += errorOf([&] { opened = openProject(scratch.write("p.dtw", damaged)); }) !=
                               "no error"
                           ? 1
                           : 0;
            QVERIFY(opened.scenario == project.scenario &&
                    opened.logs.at(0)->table == project.logs[0]->table &&
                    opened.run(1).table() == project.run(1).table());
        }
        QVERIFY(refused > 200);
    }
};

DIGESTWIN_TEST(ProjectTest)

}  // namespace digestwin::testing

#include "project_test.moc"
