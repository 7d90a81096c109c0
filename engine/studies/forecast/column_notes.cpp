#include "studies/forecast/column_notes.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/text.h"
#include "learn/metrics.h"

namespace digestwin {

void noteOddTarget(const Column& target, std::vector<std::string>& notes) {
    double steps = 0;
    double repeats = 0;
    double rises = 0;
    for (std::size_t row = 1; row < target.values.size(); ++row) {
        const double change = target.values[row] - target.values[row - 1];
        steps += std::isnan(change) ? 0 : 1;
        repeats += change == 0 ? 1 : 0;
        rises += change > 0 ? 1 : 0;
    }
    if (repeats > steps / 2) {
        notes.push_back(fmt::format(
            "{:.0f} % of the days repeat the day before, so a short-range score means little.",
            100 * repeats / steps));
    } else if (rises > 0.98 * steps) {
        notes.push_back(
            fmt::format("{} rises almost every day. If it is a meter, read it as a running total, "
                        "or the scores will flatter.",
                        inQuotes(target.name)));
    }
}

void noteSilentFeed(const Column& feed, const Column& target, std::vector<std::string>& notes) {
    constexpr int kLongestSilence = 7;
    int blanks = 0;
    std::size_t row = feed.values.size();
    for (; row > 0 && (std::isnan(feed.values[row - 1]) || std::isnan(target.values[row - 1]));
         --row)
        blanks += std::isnan(target.values[row - 1]) ? 0 : 1;
    if (row == 0 || blanks <= kLongestSilence || feed.values[row - 1] == 0) return;
    notes.push_back(
        fmt::format("{} is blank on the last {} days with gas, and is taken to go on as before. If "
                    "it has stopped, write zeros.",
                    inQuotes(feed.name), blanks));
}

double usualHighOf(std::vector<double> amounts) {
    std::erase_if(amounts, [](double amount) { return !(amount > 0); });
    return quantileOf(std::move(amounts), 0.9);
}

void noteOddFeed(const Column& feed, const Column& target, int firstDay, Calendar calendar,
                 std::vector<std::string>& notes) {
    noteSilentFeed(feed, target, notes);
    const double most = kWildFeedFactor * usualHighOf(feed.values);
    const auto wild = [&](double amount) { return amount > most; };
    if (const auto first = std::ranges::find_if(feed.values, wild); first != feed.values.end()) {
        notes.push_back(fmt::format(
            "{} is {} on {}, over five times its usual high. Days like that: {}. Check them; the "
            "models cut them back.",
            inQuotes(feed.name), formatNumber(*first),
            formatDay(firstDay + static_cast<int>(first - feed.values.begin()), calendar),
            std::ranges::count_if(feed.values, wild)));
    }

    int blanks = 0;
    for (std::size_t row = 0; row < feed.values.size(); ++row)
        blanks += std::isnan(feed.values[row]) && !std::isnan(target.values[row]) ? 1 : 0;
    if (blanks > std::ssize(feed.values) / 5 && std::ranges::count(feed.values, 0.0) == 0) {
        notes.push_back(
            fmt::format("{} is blank on {} days with gas, and never zero. Those days count as not "
                        "logged. If nothing was fed on "
                        "them, read the column as per event, with empty days as zero.",
                        inQuotes(feed.name), blanks));
    }
}

}  // namespace digestwin
