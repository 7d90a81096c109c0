#pragma once

#include <array>
#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "core/random.h"

namespace digestwin::testing {

/// A synthetic plant whose gas is truly the sum of Gompertz curves, worked out here from the
/// published formula. Of every six feeds, one is rare and small, and the last two of eighteen come
/// late and stop early.
class GompertzPlant {
public:
    static constexpr double kRemoval = 0.02;

    struct Feed {
        double potential;
        double rate;
        double lag;
        std::vector<double> amounts;
    };

    GompertzPlant(int feedCount, int days, double noise, Seed seed = 1) {
        RandomStream random(seed, "Gompertz plant");
        for (int i = 0; i < feedCount; ++i) {
            const double potential = 30 + 90 * random.uniform();
            Feed feed{potential, potential * (0.1 + 0.3 * random.uniform()), random.uniform()};
            const double size = i % 6 == 5 ? 0.5 : 60.0 / (2 + i);
            for (int day = 0; day < days; ++day) {
                const bool absent = (i == 16 && day < days * 0.85) || (i == 15 && day > days / 2) ||
                                    (i % 6 == 5 && day % 30 != 0);
                feed.amounts.push_back(
                    absent ? 0 : std::round(100 * size * (0.2 + 1.6 * random.uniform())) / 100);
            }
            feeds.push_back(std::move(feed));
        }
        for (int day = 0; day < days; ++day)
            measured_.push_back(gasOn(day) * (1 + noise * random.normal()));
    }

    static std::string feedName(std::size_t feed) { return fmt::format("Feed {} (t/d)", feed + 1); }

    [[nodiscard]] double gasOn(int day) const {
        double gas = 0;
        for (const Feed& feed : feeds) {
            double before = 0;
            for (int age = 0; age < 60; ++age) {
                const double after =
                    feed.potential *
                    std::exp(-std::exp(
                        feed.rate * std::numbers::e * (feed.lag - age - 1) / feed.potential + 1));
                gas += feed.amounts[day >= age ? day - age : (day - age + 70) % 7] *
                       (after - before) * std::pow(1 - kRemoval, age);
                before = after;
            }
        }
        return gas;
    }

    [[nodiscard]] std::string csv() const {
        std::string text = "Day,Methane (Nm3/d)";
        for (std::size_t feed = 0; feed < feeds.size(); ++feed) text += "," + feedName(feed);
        for (std::size_t day = 0; day < measured_.size(); ++day) {
            text += fmt::format("\n{},{:.2f}", day + 1, measured_[day]);
            for (const Feed& feed : feeds) text += fmt::format(",{}", feed.amounts[day]);
        }
        return text + "\n";
    }

    std::vector<Feed> feeds;

private:
    std::vector<double> measured_;
};

}  // namespace digestwin::testing
