#include <numeric>

#include "core/threads.h"
#include "support/edition.h"
#include "support/tabpfn_case.h"
#include "zipped.h"

namespace digestwin::testing {
namespace {

using enum TabPfnVersion;

/// With the fixtures' own column table.
TabPfnCache cacheIn(const Scratch& scratch) {
    return {scratch.path("cache"), sha256(readFile(fixture("tabpfn/table.pt")))};
}

std::shared_ptr<const Source> fileOf(const std::string& name) {
    return readWeightsFile(fixture("tabpfn/" + name));
}

std::shared_ptr<const TabPfnWeights> weightsOf(const std::string& version) {
    const Scratch scratch;
    const TabPfnCache cache = cacheIn(scratch);
    cache.add(*fileOf("table.pt"), false);
    return cache.load(cache.add(*fileOf(version + ".ckpt"), true));
}

double largestDifference(const std::vector<double>& a, const std::vector<double>& b) {
    if (a.empty() || a.size() != b.size()) return INFINITY;
    return std::transform_reduce(
        a.begin(), a.end(), b.begin(), 0.0, [](double x, double y) { return std::max(x, y); },
        [](double x, double y) { return std::isnan(x - y) ? INFINITY : std::abs(x - y); });
}

}  // namespace

class TabPfnTest : public QObject {
    Q_OBJECT

    const TabPfnCase data_{fixture("tabpfn/v2.json")};
    const std::shared_ptr<const TabPfnWeights> v2_ = weightsOf("v2");

    [[nodiscard]] std::vector<double> answers(const Samples& samples,
                                              const TabPfnOptions& options = {}) const {
        TabPfn model(v2_, options);
        model.fit(samples, {});
        return model.predict(data_.queryRows());
    }

private Q_SLOTS:
    void initTestCase() {
        if (!hasNetworks()) QSKIP(kNoNetworks);
    }

    void agreesWithTheMakersPackage() {
        for (const std::string version : {"v2", "v2.5"}) {
            const TabPfnCase theirs(fixture("tabpfn/" + version + ".json"));
            TabPfn model(weightsOf(version));
            model.fit(theirs.samples(), {});
            std::vector<double> logs;
            model.forEachDistribution(theirs.queryRows(), [&](std::span<const double> bars) {
                for (const double probability : bars) logs.push_back(std::log(probability));
            });
            const auto quantiles = model.quantiles(theirs.queryRows(), theirs.list("levels"));
            const auto means = model.predict(theirs.queryRows());
            VERIFY_NEAR(largestDifference(logs, theirs.list("log_probabilities")), 0.0, 1e-4);
            VERIFY_NEAR(largestDifference(means, theirs.list("means")), 0.0, 1e-4);
            VERIFY_NEAR(largestDifference(quantiles, theirs.list("quantiles")), 0.0, 1e-4);
        }
    }

    void theBarsHaveHalfNormalTails() {
        const BarDistribution bars(std::vector<float>{-3, -1, 1, 2});
        const std::vector<double> chances{0.2, 0.4, 0.4};
        VERIFY_NEAR(bars.quantile(chances, 0.1), -3.0, 1e-12);
        VERIFY_NEAR(bars.quantile(chances, 0.5), 0.5, 1e-12);
        // The standard normal's quantiles at 0.975 and 0.75, and the half-normal's mean.
        VERIFY_NEAR(bars.quantile(chances, 0.98), 1 + 1.959964 / 0.674490, 1e-5);
        const double mean = 0.797885 / 0.674490;
        VERIFY_NEAR(bars.mean(chances), 0.2 * (-1 - 2 * mean) + 0.4 * (1 + mean), 1e-5);
    }

    void aRowIsAnsweredAloneWhateverTheBlockOrTheThread() {
        TabPfn model(v2_);
        model.fit(data_.samples(), {});
        const FeatureRows rows = data_.samples().features;
        std::vector<double> alone(rows.size());
        parallelFor(rows.size(), [&](std::size_t row) {
            alone[row] = model.predict(rows.slice(row, row + 1))[0];
        });
        VERIFY_NEAR(largestDifference(alone, model.predict(rows)), 0.0, 1e-5);
        QVERIFY(model.predict(rows.slice(0, 0)).empty());

        std::vector<std::vector<double>> folds(6);
        parallelFor(folds.size(),
                    [&](std::size_t fold) { folds[fold] = answers(data_.samples()); });
        for (const std::vector<double>& fold : folds)
            QCOMPARE(fold, model.predict(data_.queryRows()));
    }

    void aLongLogIsSampledByTheSeed() {
        const auto sampled = [&](Seed seed) { return answers(data_.samples(), {40, seed}); };
        QCOMPARE(sampled(1), sampled(1));
        QVERIFY(largestDifference(sampled(1), sampled(2)) > 1e-3);
        TabPfn model(v2_, {.contextRows = 40});
        model.fit(data_.samples(), {});
        QCOMPARE(model.save().numbers.size(), 2 + 40 * (data_.width + 1));
    }

    void poorSamplesGetSoundAnswers() {
        const Samples all = data_.samples();
        const std::vector<double> level(all.size(), 2.5);
        QCOMPARE(answers({all.features, level}), std::vector(11, 2.5));
        QCOMPARE(answers(all.slice(0, 1)), std::vector(11, all.targets[0]));
        const std::vector<double> flat(data_.features.size(), 1);
        for (const Samples& samples :
             {all.slice(0, 2), Samples{{flat, data_.width}, all.targets}}) {
            for (const double answer : answers(samples)) VERIFY_NEAR(answer, 3.0, 5);
        }
    }

    void badInputIsRefused() {
        TabPfn model(v2_);
        std::vector<double> row(51, NAN);
        const std::vector<double> target{1};
        VERIFY_REFUSED(model.fit({{row, 51}, target}, {}), "at most 50 inputs");
        row.resize(data_.width);
        VERIFY_REFUSED(model.fit({{row, row.size()}, target}, {}), "missing or infinite");
        VERIFY_REFUSED(model.fit(data_.samples().slice(0, 0), {}), "no rows");
        VERIFY_REFUSED(TabPfn(v2_, {.contextRows = 10'001}), "from 1 to 10000");
        const auto vast = std::make_shared<TabPfnWeights>(*v2_);
        vast->network.thinkingRows.shape = {10'000'000, 16};
        VERIFY_REFUSED(TabPfn(vast).fit(data_.samples(), {}), "over 2 GiB of memory");
        model.fit(data_.samples(), {});
        VERIFY_REFUSED(static_cast<void>(model.predict({row, row.size()})), "missing or infinite");
        VERIFY_REFUSED(static_cast<void>(model.predict({target, 1})), "Run its study again");
    }

    void fittingAndPredictingStop() {
        const std::stop_source stop;
        TabPfn model(v2_, {.stop = stop.get_token()});
        model.fit(data_.samples(), {});
        int reports = 0;
        const Monitor monitor{stop.get_token(), [&](const std::string&, double) {
                                  if (++reports == 4) stop.request_stop();
                              }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, model.fit(data_.samples(), monitor));
        QCOMPARE(reports, 4);
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(model.predict(data_.queryRows())));
    }

    void aSavedModelNeedsTheSameWeights() {
        const Scratch scratch;
        qputenv("XDG_CACHE_HOME", scratch.path("home").c_str());
        TabPfn model(v2_, {.contextRows = 50});
        model.fit(data_.samples(), {});
        SavedModel saved = model.save();
        VERIFY_REFUSED(loadRegressor(saved), "`digestwin-cli tabpfn get v2`");
        TabPfnCache().add(*fileOf("v2.ckpt"), false);
        QCOMPARE(loadRegressor(saved)->predict(data_.queryRows()),
                 model.predict(data_.queryRows()));
        saved.bytes = sha256("others");
        VERIFY_REFUSED(loadRegressor(saved), "made with other weights of TabPFN v2");
        saved.numbers.pop_back();
        VERIFY_REFUSED(loadRegressor(saved), "Run its study again");
    }

    void v25NeedsItsTermsAndTheRightTable() {
        const Scratch scratch;
        const TabPfnCache cache = cacheIn(scratch);
        const auto advice = [&] { return toQString(tabPfnStatus(V25, cache).advice); };
        VERIFY_REFUSED(cache.add(*fileOf("v2.5.ckpt"), false), "allow no commercial use");
        VERIFY_REFUSED(static_cast<void>(tabPfnStatus(V25, cache).regressor()),
                       "Accept the terms at");
        QCOMPARE(cache.add(*fileOf("v2.5.ckpt"), true), V25);
        VERIFY_CONTAINS(advice(), "still lacks its column table");

        const auto addWheel = [&](const std::string& name, const std::string& bytes) {
            const ZipParts parts{{"tabpfn-1.dist-info/WHEEL", "1"}, {"tabpfn/" + name, bytes}};
            cache.add(*Source::ofBytes("a.whl", zipped(parts)), false);
        };
        VERIFY_REFUSED(addWheel("model.py", "pass"), "This wheel has no column table");
        VERIFY_REFUSED(addWheel("tabpfn_col_embedding.pt", "other"), "its SHA-256 is");
        addWheel("tabpfn_col_embedding.pt", *fileOf("table.pt")->bytes());
        QVERIFY(tabPfnStatus(V25, cache).usable());
        QVERIFY(!tabPfnStatus(V2, cache).usable());

        keepReadOnly(cache.tablePath(), "changed since");
        VERIFY_CONTAINS(advice(), "is not the makers' column table");
        keepReadOnly(cache.pathOf(V25), *fileOf("v2.ckpt")->bytes());
        VERIFY_CONTAINS(advice(), "It is of another version. Accept the terms");
    }

    void v2IsDownloadedAndChecked() {
        const Scratch scratch;
        const TabPfnCache cache = cacheIn(scratch);
        std::string served;
        const Loopback hub([&](const QByteArray& request) {
            const char* file = " /Prior-Labs/TabPFN-v2-reg/resolve/main/tabpfn-v2-regressor.ckpt ";
            return request.contains(file) ? served : "";
        });
        qunsetenv("HF_ENDPOINT");
        QVERIFY(tabPfnV2Address().starts_with("https://huggingface.co/Prior-Labs/"));
        qputenv("HF_ENDPOINT", (hub.address() + "/").c_str());
        VERIFY_REFUSED(downloadTabPfnV2({}, cache), "Cannot download");
        served = *fileOf("v2.ckpt")->bytes();
        downloadTabPfnV2({}, cache);

        for (const std::string& wrong : {served.substr(0, 9000), std::string("<p>Log in</p>")}) {
            served = wrong;
            VERIFY_REFUSED(downloadTabPfnV2({}, cache), "It is damaged");
        }
        QCOMPARE(tabPfnStatus(V2, cache).weights->sha256, fileOf("v2.ckpt")->hash());
    }
};

DIGESTWIN_TEST(TabPfnTest)

}  // namespace digestwin::testing

#include "tabpfn_test.moc"
