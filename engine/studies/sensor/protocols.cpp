#include "studies/sensor/protocols.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "data/dates.h"

namespace digestwin {
namespace {

using Places = SensorFrame::Places;
using Row = SensorFrame::Row;

constexpr std::size_t kFewestBefore = 30;
constexpr std::size_t kFewestTraining = 12;
constexpr std::size_t kFewestTested = 5;
constexpr std::size_t kMostTargets = 20'000;

/// Up to `most` consecutive parts of the days from `from` to before `end`, with equally many
/// targets.
std::vector<SensorFold> rollingFolds(const SensorFrame& frame, int from, int end, std::size_t most,
                                     int labAge) {
    const Places measured = frame.measured(
        frame.where([&](const Row& row) { return row.day >= from && row.day < end; }));
    const std::size_t count = std::clamp<std::size_t>(measured.size() / kFewestTested, 1, most);
    std::vector<SensorFold> folds;
    for (std::size_t part = 1; part <= count; ++part) {
        const int to =
            part == count ? end : frame.rows[measured[measured.size() * part / count]].day;
        SensorFold fold{
            "from " + formatDay(from, frame.calendar),
            frame.where([&](const Row& row) { return row.day <= from - labAge; }),
            frame.where([&](const Row& row) { return row.day >= from && row.day < to; })};
        if (frame.measured(fold.training).size() >= kFewestTraining &&
            !frame.measured(fold.test).empty())
            folds.push_back(std::move(fold));
        from = to;
    }
    return folds;
}

std::vector<SensorFold> reactorFolds(const SensorFrame& frame) {
    const std::size_t count = std::min<std::size_t>(frame.reactors.size(), 4);
    std::vector<SensorFold> folds;
    for (std::size_t group = 0; group < count; ++group) {
        const auto held = [&](const Row& row) { return row.reactor % count == group; };
        std::vector<std::string> names;
        for (std::size_t i = group; i < frame.reactors.size(); i += count)
            names.push_back(frame.reactors[i]);
        SensorFold fold{joined(names), frame.where(std::not_fn(held)),
                        frame.measured(frame.where(held))};
        std::ranges::stable_sort(fold.training, {},
                                 [&](std::size_t place) { return frame.rows[place].reactor; });
        if (frame.measured(fold.training).size() >= kFewestTraining && !fold.test.empty())
            folds.push_back(std::move(fold));
    }
    return folds;
}

std::vector<SensorFold> shuffledFolds(const Places& measured, Seed seed) {
    std::vector<SensorFold> folds(5);
    const Places order = RandomStream(seed, "shuffled folds").permutation(measured.size());
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        SensorFold& own = folds[fold];
        own.name = fmt::format("fifth {}", fold + 1);
        for (std::size_t i = 0; i < order.size(); ++i)
            (i % folds.size() == fold ? own.test : own.training).push_back(measured[order[i]]);
        std::ranges::sort(own.test);
    }
    return folds;
}

}  // namespace

SensorSplits::SensorSplits(const SensorOptions& options, const SensorFrame& frame) {
    const Places measured = frame.where([](const Row& row) { return !std::isnan(row.target); });
    if (measured.size() < kFewestBefore + kFewestTested || measured.size() > kMostTargets)
        throw InputError("{} has {} values. A sensor learns from {} to {}.",
                         inQuotes(options.target), measured.size(), kFewestBefore + kFewestTested,
                         kMostTargets);
    const int labAge = frame.labAge;
    testFrom = options.testFrom.empty()
                   ? frame.rows[measured[measured.size() * 4 / 5]].day
                   : parseDay(options.testFrom, frame.calendar, "The first test day");
    before = frame.where([&](const Row& row) { return row.day <= testFrom - labAge; });
    const Places known = frame.measured(before);
    const std::size_t tested =
        frame.measured(frame.where([&](const Row& row) { return row.day >= testFrom; })).size();
    if (known.size() >= kFewestBefore) {
        validation = rollingFolds(frame, frame.rows[known[known.size() / 2]].day,
                                  testFrom - labAge + 1, 3, labAge);
    }
    if (validation.empty() && known.size() >= kFewestBefore) {
        throw InputError(
            "A lab age of {} days leaves too few days to choose a sensor on, before {}. Lower it.",
            labAge, formatDay(testFrom, frame.calendar));
    }
    if (validation.empty() || tested < kFewestTested) {
        throw InputError(
            "There is too little data for a test from {}: {} has {} values that are {} days older, "
            "and {} from then on. A sensor needs {} and {}.",
            formatDay(testFrom, frame.calendar), inQuotes(options.target), known.size(), labAge,
            tested, kFewestBefore, kFewestTested);
    }
    tests = {rollingFolds(frame, testFrom, frame.rows.back().day + 1, 4, labAge),
             reactorFolds(frame), shuffledFolds(measured, options.seed)};
    if (tests.at(static_cast<std::size_t>(options.protocol)).empty())
        throw InputError("Holding out reactors needs two or more that have the target.");
}

std::string titleOf(Protocol protocol) {
    return std::array{"Later time", "Other reactors", "Shuffled"}.at(
        static_cast<std::size_t>(protocol));
}

}  // namespace digestwin
