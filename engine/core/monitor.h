#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <stop_token>
#include <string>

namespace digestwin {

/// How a study ended. Neither a cancelled nor a stalled one is an error.
enum class Outcome : std::uint8_t { Completed, Cancelled, Stalled };

/// Unwinds cancelled work as far as its study, which reports Outcome::Cancelled.
class Cancelled : public std::exception {};

/// The root mean square errors after one round of training, in the target's unit.
struct Loss {
    int round = 0;
    double training = 0;
    double validation = 0;
};

/// The caller's hold on long work. The callbacks are optional, and may come from any thread.
struct Monitor {
    std::stop_token stop;
    std::function<void(const std::string& stage, double fraction)> onProgress;
    std::function<void(const Loss&)> onLoss;

    void throwIfCancelled() const {
        if (stop.stop_requested()) throw Cancelled();
    }

    void report(const std::string& stage, double fraction) const {
        throwIfCancelled();
        if (onProgress) onProgress(stage, fraction);
    }

    /// For a subtask that must stop with this one, and has nothing to report.
    [[nodiscard]] Monitor silent() const { return {.stop = stop}; }
};

}  // namespace digestwin
