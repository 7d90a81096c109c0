#include <algorithm>

#include <QFileInfo>

#include "core/error.h"
#include "core/files.h"
#include "core/random.h"
#include "core/text.h"
#include "core/units.h"
#include "data/catalogue.h"
#include "data/mapping_file.h"
#include "data/proposal.h"
#include "data/reading/headings.h"
#include "studies/inspection.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

double inSi(double value, const char* unit) {
    const auto parsed = parseUnit(unit);
    return parsed ? parsed->toSi(value) : kMissing;
}

double first(const InputFile& log, const char* column) {
    return log.table.column(column).values.at(0);
}

bool flagged(const Inspection& inspection, const std::string& column, const char* problem,
             const std::string& day) {
    return std::ranges::any_of(inspection.flags, [&](const QualityFlag& flag) {
        const auto cells = flag.cells(Calendar::Dates);
        return flag.column == column && flag.problem.starts_with(problem) && cells[1] <= day &&
               day <= cells[2];
    });
}

}  // namespace

class PlantLogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // The factors are those of NIST Special Publication 811.
    void unitsConvert() {
        VERIFY_NEAR(inSi(98.6, "°F"), 37.0, 1e-12);
        VERIFY_NEAR(inSi(1, "ft³/min"), 4.719474e-4 * 86400, 1e-5);
        VERIFY_NEAR(inSi(1, "MGD"), 3785.412, 1e-3);
        VERIFY_NEAR(inSi(1, "1000 gal per day"), 3.785412, 1e-6);
        VERIFY_NEAR(inSi(1, "psig"), 68.94757 + 1013.25, 1e-4);
        VERIFY_NEAR(inSi(1, "lb/ft3/d"), 16.01846, 1e-5);
        VERIFY_NEAR(inSi(1, "scfh"), 24 * 0.0267912, 1e-5);
        VERIFY_NEAR(inSi(2, "m3 h-1"), 48.0, 1e-12);
        VERIFY_NEAR(inSi(2, "kg VS/(m³·d)"), 2.0, 1e-12);
        VERIFY_NEAR(inSi(2, "g/L as CaCO3"), 2000.0, 1e-9);
        for (const char* unknown : {"", "ton/d", "Sm3", "mm", "ML/d", "Mg/d", "kWh", "m3/kg/d"})
            QVERIFY2(!parseUnit(unknown), unknown);
        VERIFY_NEAR(normalGasFactor(20, kNormalPressureHpa, true), 0.910, 5e-4);
        VERIFY_NEAR(normalGasFactor(35, kNormalPressureHpa, true), 0.837, 5e-4);
        VERIFY_NEAR(normalGasFactor(55, kNormalPressureHpa, true), 0.703, 5e-4);
    }

    void rolesAreProposedFromHeadings() {
        using enum Role;
        const std::vector<std::pair<const char*, Role>> cases{
            {"CH4 m3/d", Methane},
            {"Biogas at 60% CH4 (m3/d)", Biogas},
            {"CH4 (%)", MethaneFraction},
            {"Methane content", MethaneFraction},
            {"Gas temperature (°C)", GasTemperature},
            {"Gas pressure (mbar)", GasPressure},
            {"Maize silage (t/d)", Feedstock},
            {"Flow (m3/d)", Flow},
            {"Feed COD (mg/L)", Cod},
            {"Dig1-T_degF", DigesterTemperature},
            {"Ambient temp", AmbientTemperature},
            {"pH", Ph},
            {"OLR (kg VS/m3/d)", LoadingRate},
            {"HRT (d)", RetentionTime},
            {"TS %", TotalSolids},
            {"VS (%)", VolatileSolids},
            {"C/N", CarbonToNitrogen},
            {"Moisture", Moisture},
            {"TVFA", Vfa},
            {"Alkalinity", Alkalinity},
            {"TAN (mg/L)", Tan},
            {"pCO2 (atm)", Pco2},
            {"FOS/TAC", Other},
            {"Biogas H2S (ppm)", Other},
            {"Power (kW)", Other}};
        for (const auto& [heading, role] : cases)
            QVERIFY2(roleOfHeading(heading, unitOf(heading)) == role, heading);
    }

    void aMeterIsNeverTakenForARateWithoutAWord() {
        const std::string meter = readFile(fixture("logs/meter-readings.csv"));
        VERIFY_REFUSED(logOf(meter), "running meter that rolls over at 100000");
        const auto asMeter = [&](std::optional<double> rollover) {
            return logOf(meter, [&](Mapping& m) {
                m.columns.at(1).readings = Readings::RunningTotal;
                m.columns.at(1).rollover = rollover;
            });
        };
        QCOMPARE(rowsOf(asMeter(100'000).inSi()),
                 "2024-03-01,600,37 | 2024-03-02,600,35 | 2024-03-03,,36");
        QVERIFY(std::isnan(asMeter({}).table.columns.at(0).values.at(1)));
        VERIFY_REFUSED(logOf("Day,Biogas\n1,10\n2,20\n3,31\n4,40\n5,52\n6,60\n7,70\n8,81\n"),
                       "looks like a running meter");
        VERIFY_REFUSED(logOf("Day,Biogas\n1,5\n1.5,4\n2,5\n2.5,3\n"),
                       "nothing tells whether to add them");
    }

    // Gas comes at a steady 240 m3 a day, and is logged in each of the three ways at random times.
    void ratesMetersAndEventsAgree() {
        RandomStream random(9, "times");
        std::string text = "Day,Biogas (m3/h),Biogas meter (m3)\n";
        for (int hundredths = 30; hundredths < 3000;
             hundredths += 1 + static_cast<int>(40 * random.uniform())) {
            const double time = hundredths / 100.0;
            text += fmt::format("{:.4f},10,{:.4f}\n", time, std::fmod(240 * time, 1000));
        }
        const Table table = logOf(text, [](Mapping& m) {
                                m.columns.at(2).readings = Readings::RunningTotal;
                                m.columns.at(2).rollover = 1000;
                            }).inSi();
        for (std::size_t day = 1; day < 29; ++day) {
            for (const Column& column : table.columns) VERIFY_NEAR(column.values[day], 240.0, 1e-3);
        }
        const std::string events = "Day,Biogas (L)\n1.2,5\n1.7,4\n3.1,6\n3.1,2\n3.5,1\n";
        VERIFY_REFUSED(logOf(events), "no event on 2");
        QCOMPARE(rowsOf(logOf(events, {}, {.emptyDays = EmptyDays::Zero}).table),
                 "1,9 | 2,0 | 3,9");
        QCOMPARE(rowsOf(logOf(events, {}, {.emptyDays = EmptyDays::Missing}).table), "1,9 | 3,9");
    }

    void amountsOfOneDayAreAddedOrAskedAbout() {
        QCOMPARE(
            rowsOf(
                logOf("Day,Manure (t),Flare (m3)\n1.3,10,1\n1.6,12,2\n2.3,9,1\n3.3,8,1\n").table),
            "1,22,3 | 2,9,1 | 3,8,1");
        const std::string deliveries = "Day,Manure (t)\n1,25\n1,25\n2,25\n";
        VERIFY_REFUSED(logOf(deliveries), "several rows for one day, as on line 3");
        QCOMPARE(rowsOf(logOf(deliveries,
                              [](Mapping& m) { m.columns.at(1).readings = Readings::PerEvent; })
                            .table),
                 "1,50 | 2,25");
        VERIFY_REFUSED(logOf("Day,Unit,CH4 (L/h)\n1,A,1\n1,B,3\n1.5,A,1\n1.5,B,3\n"),
                       "Lines 2 and 3 are both");
        QCOMPARE(rowsOf(logOf("Day,Reactor,CH4 (L/d)\n1,A,1\n1,B,3\n1,Total,4\n").table), "1,1,3");
    }

    void faultyMetersGiveNoWildDay() {
        const auto asMeter = [](const std::string& text, std::optional<double> rollover) {
            return rowsOf(logOf(text, [&](Mapping& m) {
                              m.columns.at(1).readings = Readings::RunningTotal;
                              m.columns.at(1).rollover = rollover;
                          }).table);
        };
        QCOMPARE(asMeter("Day,Gas (m3)\n1,60000\n1.5,0\n2,60600\n3,61200\n", 100'000),
                 "1,600 | 2,600 | 3,");
        std::string today = "Day,Biogas today (m3)\n";
        for (const int day : {1, 2, 3})
            today += fmt::format("{0}.2,60\n{0}.5,120\n{0}.7,180\n{0}.99,230\n", day);
        VERIFY_REFUSED(logOf(today), "looks like a running meter");
        QCOMPARE(asMeter(today, {}), "1,230 | 2,230 | 3,230");
    }

    // An hour's stoppage that is logged each minute is still one hour of the day.
    void aRateIsAveragedOverTime() {
        std::string text = "Time (min),Biogas (m3/h)\n";
        for (int minute = 0; minute < 1440; minute += minute < 1380 ? 60 : 1)
            text += fmt::format("{},{}\n", minute, minute < 1380 ? 100 : 0);
        VERIFY_NEAR(logOf(text).inSi().columns.at(0).values.at(0), 2300.0, 50);
        QCOMPARE(rowsOf(logOf("Day,Biogas (m3/h)\n1,100\n1.25,-999\n1.5,100\n").table), "1,100");
    }

    void aMappingFollowsAFileWhoseUnitHasChanged() {
        Mapping mapping = logOf("Day,Biogas\n,m3/d\n1,5\n").mapping;
        mapping = mappingFromToml(toToml(mapping), "m.toml");
        QCOMPARE(logOf("Day,Biogas\n,scfm\n1,5\n", {}, mapping).table.columns.at(0).unit, "scfm");
    }

    void methaneComesOnlyThroughAMeasuredFraction() {
        const std::string text =
            "Day,Biogas (m3/h),CH4 (%),Gas temperature (°F),Gas pressure "
            "(mbar)\n1,10,60,95,0\n2,9,,95,0\n";
        QCOMPARE(rowsOf(logOf(text).table), "1,10,60,95,0,6 | 2,9,,95,0,");
        const InputFile wet =
            logOf(text, [](Mapping& m) { m.columns.at(1).basis = Basis::Saturated; });
        VERIFY_NEAR(first(wet, "Biogas (m3/h), derived at normal conditions"), 240 * 0.837, 0.1);
        VERIFY_NEAR(first(wet, "Methane, derived from Biogas (m3/h)"), 240 * 0.837 * 0.6, 0.1);
        QVERIFY(wet.meanings.back().derived() && wet.meanings.back().role == Role::Methane);
        QCOMPARE(logOf("Day,Biogas (m3/h)\n1,10\n").table.columns.size(), 1U);
        // A unit that is unknown stays so, and nothing is converted with it.
        QCOMPARE(logOf("Day,Biogas\n1,10\n",
                       [](Mapping& m) {
                           m.columns.at(1).basis = Basis::Dry;
                           m.gasCelsius = 20;
                           m.gasPressureHpa = 1000;
                       })
                     .inSi()
                     .columns,
                 (std::vector<Column>{{"Biogas", "", {10}}}));
    }

    void sharedGasIsNeitherSplitNorDuplicated() {
        std::string text = "Day,Reactor,Biogas (m3/d),pH\n";
        for (const int day : {1, 2, 3})
            text += fmt::format("{0},A,{1},7\n{0},B,{1},8\n", day, 900 - day);
        const InputFile log = logOf(text);
        QCOMPARE(rowsOf(log.table), "1,899,7,8 | 2,898,7,8 | 3,897,7,8");
        QCOMPARE(log.meanings.at(0).reactor, "");
    }

    void loadsFollowThePlantsLayout() {
        const std::string text =
            "Day,Slurry (m3/d),Maize (t/d),Slurry VS (%),Maize VS (% TS),Maize TS "
            "(%)\n1,30,10,5,90,30\n2,0,0,,,\n";
        const auto plant = [&](Arrangement arrangement, std::optional<double> share) {
            return logOf(text, {},
                         {.arrangement = arrangement, .reactors = {{"A", 600, share}, {"B", 200}}});
        };
        const double vsKg = 30 * 50 + 10 * 270;
        const InputFile parallel = plant(Arrangement::Parallel, {});
        QCOMPARE(first(parallel, "Retention time, derived [B]"), 20.0);
        QCOMPARE(first(parallel, "VS loading rate, derived [A]"), vsKg / 800);
        QVERIFY(std::isnan(parallel.table.column("Retention time, derived [B]").values.at(1)));
        const InputFile uneven = plant(Arrangement::Parallel, 0.5);
        QCOMPARE(first(uneven, "Retention time, derived [A]"), 30.0);
        QCOMPARE(first(uneven, "Retention time, derived [B]"), 10.0);
        const InputFile series = plant(Arrangement::Series, {});
        QCOMPARE(first(series, "Retention time, derived [B]"), 5.0);
        QCOMPARE(first(series, "VS loading rate, derived [A]"), vsKg / 600);
        QVERIFY(series.table.find("VS loading rate, derived [B]") == nullptr);
    }

    void flagsChangeNothingAndExclusionsKeepTheOriginal() {
        const auto source =
            Source::ofBytes("log.csv", syntheticLog(80, [](int day, double& gas, double& feed) {
                                if (day == 10) gas = 30;
                                if (day == 20) gas = 9000;
                                if (day == 30) feed = -3;
                                if (day >= 40 && day < 46) gas = 1000;
                                if (day == 50) gas = kMissing;
                            }));
        Import import = beginImport(source, {});
        const Inspection before = inspect(import);
        const std::string gas = "Biogas (m3/d)";
        QVERIFY(flagged(before, gas, "Far too little", "2021-01-14") &&
                flagged(before, gas, "Outlier", "2021-01-24"));
        QVERIFY(flagged(before, "Feed (t/d)", "Impossible", "2021-02-03") &&
                flagged(before, gas, "Stuck", "2021-02-15"));
        QVERIFY(flagged(before, gas, "Gap", "2021-02-23"));
        QCOMPARE(std::ranges::count(before.flags, gas, &QualityFlag::column), 4);
        QCOMPARE(before.log->table.column(gas).values[20], 9000.0);

        const int day = before.log->table.days[20];
        import.mapping.exclusions.push_back({gas, day, day});
        const Inspection after = inspect(import);
        QVERIFY(std::isnan(after.log->table.column(gas).values[20]) &&
                !std::isnan(after.log->table.column("Feed (t/d)").values[20]));
        QCOMPARE(after.figureOf(0).series.back().y, std::vector{9000.0});
        VERIFY_CONTAINS(toQString(joined(after.notes)), "2021-01-24: excluded");
    }

    void muscatinesKnownFaultsAreFlagged() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        const auto source = Source::ofFile(muscatineLog());
        const Inspection found = inspect(beginImport(source, knownMapping(*source)));
        QVERIFY(flagged(found, "", "Gap", "2021-04-06") && flagged(found, "", "Gap", "2021-06-27"));
        QVERIFY(flagged(found, "Biogas", "Far too little", "2020-11-01") &&
                flagged(found, "Biogas", "Far too little", "2022-11-06"));
        QVERIFY(flagged(found, "HSW-VS_percent", "Zero", "2020-01-01") &&
                flagged(found, "HSW-COD_mgL", "Zero", "2020-03-15"));
        const Table& table = found.log->table;
        std::size_t hot = 0;
        std::vector<double> ratios;
        for (std::size_t row = 0; row < table.days.size(); ++row) {
            if (table.column("Dig2-T_degF").values[row] > 120)
                hot += flagged(found, "Dig2-T_degF", "Outlier",
                               formatDay(table.days[row], Calendar::Dates))
                           ? 1
                           : 0;
            const double ratio = table.column("Retention time, derived [Dig1]").values[row] /
                                 table.column("SRT").values[row];
            if (!std::isnan(ratio)) ratios.push_back(ratio);
        }
        QCOMPARE(hot, 2U);
        // The plant's own retention time checks ours. On about one day in twelve it does not follow
        // from the logged feed, so the ends are left out.
        std::ranges::sort(ratios);
        VERIFY_NEAR(ratios[ratios.size() / 10], 1.0, 0.005);
        VERIFY_NEAR(ratios[ratios.size() * 9 / 10], 1.0, 0.005);

        const InputFile farm =
            readInputFile(publicData("farm-codigestion/sample_industrial_data.csv"));
        QVERIFY(farm.table.calendar == Calendar::DayNumbers && farm.table.days.size() == 424 &&
                farm.table.column("Total_Biogas").unit.empty());
        QCOMPARE(std::ranges::count(farm.meanings, Role::Feedstock, &Meaning::role), 6);
    }

    void aMappingComesBackWhole() {
        const Mapping mapping{
            .read = {DateOrder::MonthFirst, DecimalMark::Comma, "windows-1252", {"Tubo \"1\""}},
            .duplicates = Duplicates::Last,
            .emptyDays = EmptyDays::Zero,
            .columns = {{"=1+1\n<b>", Role::Biogas, "m³", "A", Readings::RunningTotal, 1e5,
                         Basis::Dry}},
            .arrangement = Arrangement::Series,
            .reactors = {{"A", 1.5, 0.25}},
            .gasCelsius = 20,
            .gasPressureHpa = 1020,
            .exclusions = {{"", 19'000, 19'010}, {"x", -3, 4, Calendar::DayNumbers}},
            .licence = "CC0",
            .synthetic = true};
        QVERIFY(mappingFromToml(toToml(mapping), "m.toml") == mapping);
        VERIFY_REFUSED(mappingFromToml("\ncolumns = [{name = 'a', role = 'metane'}]", "m.toml"),
                       "line 2: role cannot be 'metane'. Did you mean 'methane'?");
        VERIFY_REFUSED(mappingFromToml("reactors = [{name = 'a', volume_m3 = -1}]", "m.toml"),
                       "cannot be -1");
    }

    void exportedHeadingsStayText() {
        QCOMPARE(
            toQString(toCsvWithUnits(logOf("Day,=1+1,<b>x</b> (°F),Q_ft3_d\n1,2,32,0\n").inSi())),
            "Time,\"'=1+1\",<b>x</b> (°C),Q_m3/d\n1,2,0,0\n");
    }

    void theCatalogueIsCompleteAndItsExamplesWork() {
        const Scratch scratch;
        int examples = 0;
        for (const CatalogueEntry& entry : catalogue()) {
            QVERIFY(!entry.mapping.licence.empty() && !entry.mapping.citation.empty() &&
                    entry.sha256.size() == 64);
            QCOMPARE(entry.mapping.synthetic, entry.builtIn());
            if (!entry.builtIn()) continue;
            const auto source = DatasetCache(scratch.path("")).find(entry);
            QVERIFY(source != nullptr);
            const Inspection example = inspect(beginImport(source, entry.mapping));
            QVERIFY(example.log->table.synthetic && !example.audit.episodes.empty());
            ++examples;
        }
        QVERIFY(examples > 0);
    }

    void aDownloadIsCheckedAndCachedReadOnly() {
        const Scratch scratch;
        const std::string file = syntheticLog(50);
        int requests = 0;
        const Loopback server([&](const QByteArray& request) -> std::string {
            ++requests;
            if (request.contains("/absent")) return {};
            return request.contains("/right")
                       ? file
                       : syntheticLog(request.contains("/short") ? 49 : 5000);
        });
        const DatasetCache cache(scratch.path("cache"));
        const auto entryAt = [&](const char* path) {
            return CatalogueEntry{"plant", "", server.address() + path, sha256(file), file.size()};
        };
        const CatalogueEntry entry = entryAt("/right.csv");
        for (const char* wrong : {"/short.csv", "/long.csv"})
            VERIFY_REFUSED(static_cast<void>(cache.fetch(entryAt(wrong))), "its SHA-256 is");
        VERIFY_REFUSED(static_cast<void>(cache.fetch(entryAt("/absent.csv"))), "Cannot download");
        VERIFY_REFUSED(static_cast<void>(cache.adopt(entry, *Source::ofBytes("mine.csv", "other"))),
                       "'mine.csv' is not the plant dataset");
        QVERIFY(cache.find(entry) == nullptr);

        QCOMPARE(*cache.fetch(entry)->bytes(), file);
        // Qt may repeat a request when the server closes early, so their count is not fixed.
        requests = 0;
        QCOMPARE(*cache.fetch(entry)->bytes(), file);
        QCOMPARE(requests, 0);
        QVERIFY(
            !QFileInfo(toQString(cache.pathOf(entry))).permissions().testFlag(QFile::WriteOwner));
    }
};

DIGESTWIN_TEST(PlantLogTest)

}  // namespace digestwin::testing

#include "plant_log_test.moc"
