#include <algorithm>

#include "core/text.h"
#include "studies/forecast/fitted_forecast.h"
#include "studies/manifest.h"
#include "studies/project/run_record.h"
#include "support/forecasts.h"

namespace digestwin::testing {
namespace {

ForecastOptions byRole(InputFile log, const std::string& target, int horizon = 1,
                       bool plan = false) {
    ForecastOptions options{.log = std::move(log), .target = target, .feedPlanKnown = plan};
    options.feeds = feedsFor(options.log, options.columnOf(target));
    options.inputs = inputsFor(options.log, options.columnOf(target));
    options.digesters = proposeDigesters(options.log, options.log.notes);
    options.settings.set("horizon", horizon);
    return options;
}

/// A plant with drifting yields, two stoppages, meter faults, and a feedstock that comes late.
std::string troubledPlant(Seed seed) {
    constexpr int kDays = 400;
    RandomStream random(seed, "troubled plant");
    const double stop = kDays * random.uniform();
    const double arrival = kDays * (0.6 + 0.3 * random.uniform());
    const double kept = 0.3 + 0.5 * random.uniform();
    std::string csv = "Day,Slurry feed (t/d),Whey feed (t/d),Biogas (m3/d)\n";
    double level = 0;
    double yield = 40;
    double stored = 800;
    for (int day = 1; day <= kDays; ++day) {
        level = 0.95 * level + 0.08 * random.normal();
        yield *= 1 + 0.006 * random.normal();
        const bool stopped = (day > stop && day < stop + 8) || (day > 370 && day < 375);
        const double slurry = stopped ? 0 : 20 * std::exp(level + 0.15 * random.normal());
        const double whey = stopped || day < arrival ? 0 : 10 * random.uniform();
        stored = std::lerp(yield * (slurry + 2 * whey), stored, kept);
        const double fault = random.uniform() < 0.01 ? 0.3 : 1;
        csv += fmt::format("{},{:.2f},{:.2f},{:.1f}\n", day, slurry, whey,
                           fault * stored * (1 + 0.03 * random.normal()));
    }
    return csv;
}

double errorRatio(const TrainingResult& result) {
    return result.scoreOf(result.model).test.rmse / result.scoreOf(kPersistence).test.rmse;
}

std::vector<double> detail(const TrainingResult& result, const char* name) {
    return result.predictionsTable().column(name).values;
}

}  // namespace

class ForecastTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void muscatineByTheDefaultModel_data() {
        QTest::addColumn<int>("horizon");
        QTest::addColumn<bool>("plan");
        QTest::addColumn<double>("persistence");
        QTest::addColumn<double>("target");
        QTest::newRow("1 day") << 1 << false << 29.91 << 23.3;
        QTest::newRow("1 day, plan") << 1 << true << 29.91 << 19.7;
        QTest::newRow("7 days, plan") << 7 << true << 51.09 << 30.6;
    }

    void muscatineByTheDefaultModel() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        QFETCH(const int, horizon);
        QFETCH(const bool, plan);
        QFETCH(const double, persistence);
        QFETCH(const double, target);
        ForecastOptions options = byRole(readInputFile(muscatineLog()), "Biogas", horizon, plan);
        options.testFrom = "2022-08-26";
        const TrainingResult result = trainForecast(options);
        QCOMPARE(result.testDays.size(), 218U);
        VERIFY_NEAR(result.scoreOf(kPersistence).test.rmse, persistence, 0.005);
        VERIFY_NEAR(result.scoreOf(result.model).coveragePercent, 90.0, 5.0);
        QVERIFY(errorRatio(result) < (horizon == 7 ? 0.65 : 0.8));
        QEXPECT_FAIL("7 days, plan", "This target is missed: see docs/forecasts.md", Continue);
        QVERIFY(result.scoreOf(result.model).test.rmse <= target);
        QVERIFY(!result.synthetic);

        // The plant's own ratio, rounded to two decimals, checks ours.
        for (const char* digester : {"Dig1", "Dig2"}) {
            const Table& table = options.log.table;
            const std::vector<double> logged =
                table.daily(table.column(std::string(digester) + "-FOS-TAC"));
            int episodes = 0;
            for (const Episode& episode : result.audit.episodes) {
                if (episode.place != digester || episode.check != "VFA/ALK" ||
                    episode.worst.severity != Severity::Critical)
                    continue;
                VERIFY_NEAR(episode.worst.value, logged[episode.worst.day - table.days.front()],
                            0.0051);
                ++episodes;
            }
            QVERIFY(episodes > 0);
        }
    }

    void troubledPlantsAreForecastNoWorseThanByPersistence() {
        for (Seed seed = 1; seed <= 4; ++seed) {
            const InputFile log = logOf(troubledPlant(seed));
            QVERIFY(errorRatio(trainForecast(byRole(log, "Biogas (m3/d)"))) < 1.1);
            QVERIFY(errorRatio(trainForecast(byRole(log, "Biogas (m3/d)", 7, true))) < 0.7);
        }
    }

    void aSlipOrAChangeInTheLogDoesLittleHarm() {
        const auto week = [](const std::string& csv) {
            ForecastOptions options = byRole(logOf(csv), "Biogas (m3/d)", 7, true);
            options.model = "linear";
            options.settings.set("rounds", 1);
            return trainForecast(options);
        };
        const double clean = errorRatio(week(syntheticLog(kLogDays)));
        const TrainingResult typo = week(syntheticLog(
            kLogDays, [](int day, double&, double& feed) { feed *= day == 260 ? 100 : 1; }));
        QVERIFY(errorRatio(typo) < 1);
        VERIFY_CONTAINS(toQString(joined(typo.notes)), "on 2021-09-21, over five times");
        QVERIFY(errorRatio(week(syntheticLog(kLogDays, [](int day, double& gas, double&) {
                    gas *= day >= 260 ? 10 : 1;
                }))) < 1.25);

        for (const char* heading : {"Trace feed (kg/d)", "Trace feed (sacks)"}) {
            Table table = logOf(syntheticLog(kLogDays)).table;
            table.columns.push_back({heading, "", std::vector<double>(kLogDays)});
            std::ranges::fill(std::span(table.columns.back().values).subspan(260), 20);
            const TrainingResult result = week(toCsv(table));
            QCOMPARE(textsOf(result.manifest["options"]["feed_columns"]).size(), 2U);
            QVERIFY(errorRatio(result) < 1.2 * clean);
        }
    }

    void blanksThatMayBeZerosAreNamedAndCanBeReadSo() {
        const auto logWith = [](const char* unfed) {
            std::string csv = "Day,Feed (t/d),Biogas (m3/d)\n";
            for (int day = 0; day <= 200; ++day)
                csv += fmt::format("{},{},{}\n", day, day % 5 % 2 == 0 ? "20" : unfed,
                                   500 + day * 37 % 101);
            return csv;
        };
        const auto forecast = [](InputFile log) {
            ForecastOptions options = byRole(std::move(log), "Biogas (m3/d)");
            options.model = "linear";
            return trainForecast(options);
        };
        VERIFY_CONTAINS(toQString(joined(forecast(logOf(logWith(""))).notes)),
                        "read the column as per event");
        const InputFile mended = logOf(logWith(""), [](Mapping& mapping) {
            mapping.column("Feed (t/d)").readings = Readings::PerEvent;
            mapping.emptyDays = EmptyDays::Zero;
        });
        QCOMPARE(forecast(mended).predicted, forecast(logOf(logWith("0"))).predicted);
    }

    void aLaboratorysLoadGivesItsCeiling() {
        std::string csv = "Day,Feed (g VS/d),Methane (NmL/d)\n";
        for (int day = 1; day <= 120; ++day)
            csv += fmt::format("{},2,{}\n", day, 600 + day * 37 % 101);
        ForecastOptions options = byRole(logOf(csv), "Methane (NmL/d)");
        options.gas = GasKind::Methane;
        options.model = kPersistence;
        VERIFY_NEAR(detail(trainForecast(options), "ceiling").front(), 2 * 1013.0, 1e-6);
    }

    void aKnownFeedPlanHelpsEveryModelThatLearns() {
        ForecastOptions options = optionsFor(syntheticLog(kLogDays));
        options.settings.set("epochs", 100);
        const TrainingResult past = trainForecast(options);
        options.feedPlanKnown = true;
        const TrainingResult planned = trainForecast(options);
        for (const ModelScore& score : std::span(past.scores).subspan(1)) {
            QVERIFY2(score.test.rmse < 0.6 * past.scoreOf(kPersistence).test.rmse,
                     score.model.c_str());
            QVERIFY2(planned.scoreOf(score.model).test.rmse < 0.8 * score.test.rmse,
                     score.model.c_str());
        }
    }

    void theSeedDecidesTheTreesAndTheNetworks() {
        ForecastOptions options = optionsFor(syntheticLog(kLogDays));
        const TrainingResult first = trainForecast(options);
        options.seed = 2;
        const TrainingResult second = trainForecast(options);
        QVERIFY(first.scoreOf(kXgboost).test.rmse != second.scoreOf(kXgboost).test.rmse);
        if (hasNetworks())
            QVERIFY(first.scoreOf(kLstm).test.rmse != second.scoreOf(kLstm).test.rmse);
    }

    void theLeaderboardHasEachHorizon() {
        const TrainingResult result = trainForecast(optionsFor(syntheticLog(kLogDays), 3));
        const Sheet& board = *result.sheet("leaderboard");
        QCOMPARE(board.rows.size(), 3 * result.scores.size());
        const Sheet tomorrow = board.where("horizon", 1.0);
        const double baseline =
            trainForecast(optionsFor(syntheticLog(kLogDays))).scoreOf(kPersistence).test.rmse;
        QCOMPARE(tomorrow.numbers("rmse").front(), baseline);
        QCOMPARE(tomorrow.numbers("skill_percent").back(),
                 100 * (1 - tomorrow.numbers("rmse").back() / baseline));
        QCOMPARE(result.model,
                 std::ranges::min(result.scores, {}, &ModelScore::validationRmse).model);
    }

    void scoresAreAlsoGivenWithoutFlaggedDays() {
        const TrainingResult result =
            trainForecast(optionsFor(syntheticLog(kLogDays, [](int day, double& gas, double&) {
                if (day == 260) gas = 1;
            })));
        std::vector<double> flagged(60);
        flagged[20] = flagged[21] = 1;
        QCOMPARE(detail(result, "flagged"), flagged);
        const ModelScore& score = result.scoreOf(result.model);
        QVERIFY(score.unflaggedRmse < 0.6 * score.test.rmse);
    }

    void aWeeklyTargetIsForecastWeekly() {
        double held = 0;
        const auto weekly = [&](bool repeat) {
            ForecastOptions options =
                optionsFor(syntheticLog(400, [&](int day, double& gas, double&) {
                    if (day % 7 == 2) held = gas;
                    gas = day % 7 == 2 || (repeat && day > 2) ? held : kMissing;
                }));
            options.testFrom = "2021-12-01";
            return trainForecast(options);
        };
        const TrainingResult result = weekly(true);
        VERIFY_CONTAINS(toQString(result.title), "7 days ahead");
        VERIFY_CONTAINS(toQString(joined(result.notes)), "only updated every 7 days");
        VERIFY_CONTAINS(toQString(result.decision), "10 test days are too few to trust");
        QCOMPARE(result.testDays[1] - result.testDays[0], 7);
        QCOMPARE(result.scoreOf(kPersistence).foldRmse.size(), 2U);
        QCOMPARE(weekly(false).predicted, result.predicted);
        QCOMPARE(FittedForecast(result).predict({}).days.days,
                 std::vector{result.testDays.back() + 7});
    }

    void weeklyReadingsThatRepeatAllCount() {
        const TrainingResult result =
            trainForecast(optionsFor(syntheticLog(kLogDays, [](int day, double& gas, double&) {
                gas = day % 7 != 0 ? kMissing : 100 * std::floor(std::min(day, 250) / 30.0);
            })));
        VERIFY_CONTAINS(toQString(result.title), "7 days ahead");
        QCOMPARE(result.testDays.size(), 8U);
    }

    void luckOverALongHorizonIsSeldomPromoted() {
        int promoted = 0;
        for (Seed seed = 1; seed <= 12; ++seed) {
            RandomStream random(seed, "walks");
            double level = 5000;
            ForecastOptions options = optionsFor(
                syntheticLog(kLogDays, [&](int, double& gas,
                                           double&) { gas = level += 50 * random.normal(); }),
                14);
            options.model = "linear";
            options.settings.set("rounds", 1);
            promoted += toQString(trainForecast(options).decision).contains("not promoted") ? 0 : 1;
        }
        QVERIFY(promoted <= 1);
    }

    void theFarmIsForecastWeekly() {
        const std::string file = publicData("farm-codigestion/sample_industrial_data.csv");
        if (file.empty()) QSKIP(kNoPublicData);
        const TrainingResult result = trainForecast(byRole(readInputFile(file), "Total_Biogas"));
        VERIFY_CONTAINS(toQString(result.title), "7 days ahead");
        QVERIFY(result.testDays.size() < 20 && errorRatio(result) < 1.2);
    }

    // 24 t/d at 2 % VS and 0.4 NL/g give 192 Nm3/d of methane, and twice that of biogas.
    void theCeilingComesFromTheLoadAndCorrectsWhatIsAboveIt() {
        const std::string csv = syntheticLog(kLogDays, [](int day, double& gas, double& feed) {
            feed = day % 7 < 5 ? 24 : 10;
            gas = day % 7 < 5 ? 300 : 500;
        });
        ForecastOptions options = optionsFor(csv);
        options.model = kPersistence;
        options.log.table.columns.front().unit = "Nm3/d";
        const TrainingResult unknown = trainForecast(options);
        VERIFY_CONTAINS(toQString(joined(unknown.notes)),
                        "cannot be computed, as there is no VS or COD load of 'Feed (t/d)'");
        QCOMPARE(detail(unknown, "corrected"), unknown.predicted);

        options.feedFacts["Feed (t/d)"] = {0.4, 2};
        const TrainingResult result = trainForecast(options);
        VERIFY_CONTAINS(toQString(joined(result.notes)), "assumed to be 2 % VS");
        VERIFY_CONTAINS(toQString(result.sheet("audit")->finding), "measured gas above it");
        QCOMPARE(result.predicted, unknown.predicted);
        for (std::size_t day = 0; day < result.predicted.size(); ++day) {
            VERIFY_NEAR(detail(result, "ceiling")[day], 384.0, 1e-9);
            VERIFY_NEAR(detail(result, "corrected")[day], std::min(384.0, result.predicted[day]),
                        1e-9);
            QCOMPARE(detail(result, "above_ceiling")[day], result.predicted[day] == 500 ? 1 : 0);
        }
        options.feedFacts["Feed (t/d)"].yieldNlPerGVs = 400;
        VERIFY_REFUSED(trainForecast(options), "at most 1.1 NL/g VS");
    }

    void aStrengthIsCarriedForwardOnlyForItsStatedAge() {
        std::string csv = "Day,Feed (m3/d),COD (g/L),Methane (NL/d)\n";
        for (int day = 1; day <= 300; ++day)
            csv += fmt::format("{},10,{},{}\n", day, day <= 250 && day % 10 == 0 ? "20" : "",
                               50000 + day * 37 % 101);
        ForecastOptions options = byRole(logOf(csv), "Methane (NL/d)");
        options.gas = GasKind::Methane;
        options.model = kPersistence;
        const std::vector<double> ceilings = detail(trainForecast(options), "ceiling");
        VERIFY_NEAR(ceilings.front(), 10 * 20'000 * 0.3502, 10.0);
        // The last sample lasts to day 264, and half of the 30 days before 280 have a load.
        QCOMPARE(std::ranges::count_if(ceilings, [](double ceiling) { return ceiling > 0; }),
                 280 - 240);
    }

    void theFullStudyKeepsEverySeedAndItsPhysicsTermsBite() {
        if (!hasNetworks()) QSKIP(kNoNetworks);
        ForecastOptions options = optionsFor(syntheticLog(kLogDays));
        options.feedFacts["Feed (t/d)"] = {0.5, 2.5};
        options.fullStudy = true;
        options.settings.set("seeds", 2);
        options.settings.set("epochs", 40);
        options.settings.set("network_rate", 0.03);  // Corrections this large take long strides.
        const TrainingResult result = recordOf(trainForecast(options)).trainingResult();
        QCOMPARE(result.sheet("windows")->numbers("window"), (std::vector<double>{3, 7, 14, 28}));
        QCOMPARE(result.checkpoints.size(), 2U + 4 * 2 * 2);
        const Sheet second = result.sheet("window-seeds")->where("window", 14.0).where("seed", 2.0);
        const Sheet epochs = result.sheet("epochs")->where("window", 14.0).where("seed", 2.0);
        QCOMPARE(epochs.numbers("epoch").back(), second.numbers("epochs").front());

        const auto of = [&](const char* setting, const char* key) {
            return result.sheet("ablation")->where("setting", setting).numbers(key).front();
        };
        // The ceiling lies below the true gas. Against an error weighed 1, a penalty of λ then
        // leaves about 1 / (1 + λ) of the excess.
        VERIFY_NEAR(of("bounds only", "ceiling_excess") / of("no physics terms", "ceiling_excess"),
                    1 / 2.0, 0.15);
        VERIFY_NEAR(
            of("physics terms ×10", "ceiling_excess") / of("no physics terms", "ceiling_excess"),
            1 / 11.0, 0.1);
        QVERIFY(of("physics terms ×10", "ceiling_violations_percent") <
                of("no physics terms", "ceiling_violations_percent"));
        QVERIFY(of("physics terms ×10", "rmse") > of("bounds only", "rmse"));
        QVERIFY(of("bounds only", "rmse") > of("no physics terms", "rmse"));
    }

    void anyForecasterCanBeTheNetworksBaseline() {
        if (!hasNetworks()) QSKIP(kNoNetworks);
        ForecastOptions options = optionsFor(syntheticLog(kLogDays));
        options.model = kPhysicsResidual;
        options.settings.set("network_rate", 1e-4);
        options.settings.set("epochs", 1);
        for (const std::string& baseline : forecastModels()) {
            options.baseline = baseline;
            if (baseline == kPhysicsResidual) {
                VERIFY_REFUSED(trainForecast(options), "its own baseline");
                continue;
            }
            const TrainingResult result = trainForecast(options);
            VERIFY_NEAR(
                result.scoreOf(kPhysicsResidual).test.rmse / result.scoreOf(baseline).test.rmse,
                1.0, 0.002);
        }
    }

    // Each reactor's gas follows yesterday's temperature, which one short log shows but dimly.
    void reactorsCanBeLearntFromTogether() {
        RandomStream random(9, "reactors");
        std::string csv = "Day,Reactor,Temperature (degC),Biogas (m3/d)\n";
        std::vector<double> warmth(8);
        for (int day = 1; day <= 90; ++day) {
            for (std::size_t i = 0; i < warmth.size(); ++i) {
                const double gas =
                    500 + 100.0 * static_cast<double>(i) + 20 * warmth[i] + 10 * random.normal();
                warmth[i] = random.normal();
                csv += fmt::format("{},R{},{:.2f},{:.1f}\n", day, i, 37 + warmth[i], gas);
            }
        }
        ForecastOptions options = byRole(logOf(csv), "Biogas (m3/d) [R3]");
        const TrainingResult alone = trainForecast(options);
        options.poolReactors = true;
        const TrainingResult pooled = trainForecast(options);
        QCOMPARE(pooled.observed, alone.observed);
        if (hasNetworks())
            QVERIFY(pooled.scoreOf(kLstm).validationRmse < alone.scoreOf(kLstm).validationRmse);
        QVERIFY(pooled.scoreOf("linear").validationRmse < alone.scoreOf("linear").validationRmse);
        QCOMPARE(std::ranges::count(pooled.explanation.features, "Reactor"), 1);
        ForecastOptions single = optionsFor(syntheticLog(kLogDays));
        single.poolReactors = true;
        VERIFY_REFUSED(trainForecast(single), "no other reactor");
    }

    void sparseAndShortLogsAreForecastOrRefused() {
        RandomStream random(6, "sparse logs");
        int forecast = 0;
        for (int trial = 0; trial < 40; ++trial) {
            const double share = random.uniform();
            ForecastOptions options =
                optionsFor(syntheticLog(60 + 8 * trial, [&](int, double& gas, double&) {
                    if (random.uniform() > share) gas = kMissing;
                }));
            options.testFrom.clear();
            options.settings.set("horizon", 1 + trial % 30);
            options.settings.set("rounds", 2);
            options.settings.set("epochs", 1);
            TrainingResult result;
            const QString error = errorOf([&] { result = trainForecast(options); });
            if (error.contains("too little data")) continue;
            QCOMPARE(error, "no error");
            for (const ModelScore& score : result.scores)
                QVERIFY(std::isfinite(score.test.rmse + score.validationRmse));
            ++forecast;
        }
        QVERIFY(forecast >= 10);
    }

    void aLogWithoutTimeIsNotForecast() {
        const ForecastOptions options{.log = logOf("Feed,Biogas\n1,5\n2,4\n"), .target = "Biogas"};
        VERIFY_REFUSED(trainForecast(options), "No column gives the time");
    }

    void aBadChoiceIsNamed() {
        const auto refusal = [](const std::function<void(ForecastOptions&)>& spoil) {
            ForecastOptions options = optionsFor(syntheticLog(kLogDays));
            spoil(options);
            return errorOf([&] { trainForecast(options); });
        };
        VERIFY_CONTAINS(refusal([](auto& o) { o.target = "biogas m3/d"; }),
                        "Did you mean 'Biogas (m3/d)'?");
        VERIFY_CONTAINS(refusal([](auto& o) { o.feeds.push_back(o.target); }), "chosen twice");
        VERIFY_CONTAINS(refusal([](auto& o) { o.reactor = "X"; }), "no reactor 'X'");
        VERIFY_CONTAINS(refusal([](auto& o) { o.model = "oracle"; }), "no model 'oracle'");
        VERIFY_CONTAINS(refusal([](auto& o) { o.testFrom = "01/02/2021"; }),
                        "cannot be '01/02/2021'");
        VERIFY_CONTAINS(refusal([](auto& o) { o.testFrom = "2021-01-20"; }), "too little data");
        VERIFY_CONTAINS(refusal([](auto& o) { o.testFrom = "2030-01-01"; }), "too little data");
        VERIFY_CONTAINS(refusal([](auto& o) { o.unit = "ft3/min"; }), "converts nothing");
    }
};

DIGESTWIN_TEST(ForecastTest)

}  // namespace digestwin::testing

#include "forecast_test.moc"
