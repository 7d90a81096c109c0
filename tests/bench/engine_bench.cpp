// For run.py. `bench-engine FEED.csv OUT.csv TOLERANCE` times the cascade on a feed file, and
// `bench-engine LOG.csv` times the reader.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <span>

#include <QJsonObject>

#include "core/text.h"
#include "process/scenario_file.h"
#include "studies/manifest.h"
#include "studies/scenario_io.h"
#include "studies/simulation.h"

namespace digestwin {
namespace {

template <class Work>
double medianSeconds(const Work& work, int repeats = 21) {
    std::vector<double> seconds;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const auto start = std::chrono::steady_clock::now();
        work();
        seconds.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
}

void measure(const std::string& feed, const std::string& out, const std::string& tolerance) {
    Scenario scenario = presetNamed(kReferencePreset);
    attachFeedFile(scenario, feed);
    const SolverOptions options{.relativeTolerance = parseTypedNumber(tolerance, "tolerance")};
    // The first is the peers' job: every state on every day. The second adds outputs and audits.
    const double states = medianSeconds([&] { integrate(scenario, Forcing(scenario), options); });
    const double whole = medianSeconds([&] { simulate(scenario, options); });
    saveRun(simulate(scenario, options), out);
    std::cout << toText({{"states_s", states}, {"whole_s", whole}});
}

}  // namespace
}  // namespace digestwin

int main(int argc, char** argv) {
    const std::span arguments(argv, argc);
    if (arguments.size() == 2) {
        using namespace digestwin;
        std::cout << toText(
            {{"read_s", medianSeconds([&] { readRawTable(*Source::ofFile(arguments[1])); }, 1)}});
        return 0;
    }
    if (arguments.size() != 4) return 2;
    digestwin::measure(arguments[1], arguments[2], arguments[3]);
}
