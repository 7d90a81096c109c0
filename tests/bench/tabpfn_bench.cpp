// For tabpfn_peer.py: CHECKPOINT TABLE CASE.json OUT. It prints the processor time of fitting and
// of predicting, the means and the quantiles, and writes the bars' probabilities to OUT as doubles.
#include <ctime>
#include <iostream>

#include <QCoreApplication>

#include "core/files.h"
#include "studies/manifest.h"
#include "support/tabpfn_case.h"

int main(int argc, char** argv) {
    using namespace digestwin;
    const QCoreApplication application(argc, argv);
    const std::vector<std::string> words(argv + 1, argv + argc);
    const testing::Scratch scratch;
    const TabPfnCache cache{scratch.path("cache")};
    cache.add(*readWeightsFile(words.at(1)), false);
    TabPfn model(tabPfnStatus(cache.add(*readWeightsFile(words.at(0)), true), cache).weights);
    const testing::TabPfnCase data(words.at(2));

    // As the peer's first run is not timed either.
    model.fit(data.samples().slice(0, 20), {});
    const auto now = [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
    const double started = now();
    model.fit(data.samples(), {});
    const double fitted = now();
    const std::vector<double> means = model.predict(data.queryRows());
    const double predicted = now();

    std::string bytes;
    model.forEachDistribution(data.queryRows(), [&](std::span<const double> probabilities) {
        bytes.append(reinterpret_cast<const char*>(probabilities.data()),
                     probabilities.size_bytes());
    });
    writeFile(words.at(3), bytes);
    const auto listOf = [](const std::vector<double>& values) {
        QJsonArray list;
        for (const double value : values) list.append(value);
        return list;
    };
    std::cout << toText(
        {{"fit_s", fitted - started},
         {"predict_s", predicted - fitted},
         {"means", listOf(means)},
         {"quantiles", listOf(model.quantiles(data.queryRows(), data.list("levels")))}});
}
