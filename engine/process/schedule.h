#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/parameter.h"

namespace digestwin {

/// Times within a run are whole seconds, so that those which should coincide do.
using Seconds = std::int64_t;
inline constexpr Seconds kDay = 86'400;

/// A change of the parameter `key` from the time `day` on. At day 60, row 61 is the first to
/// differ.
struct Event {
    /// After the first three come pulses of one parameter each.
    enum class Kind : std::uint8_t {
        Step,
        Ramp,
        Pulse,
        FeedStop,
        HeaterFailure,
        BicarbonateDose,
        ToxicShock
    };

    static constexpr auto kKinds =
        std::to_array<std::string_view>({"step", "ramp", "pulse", "feed stop", "heater failure",
                                         "bicarbonate dose", "toxic shock"});

    double day = 0;
    std::string key;
    double value = 0;  ///< For a dose, the whole amount.
    Kind kind = Kind::Step;
    double durationDays = 0;

    /// With usual values. One of the first three kinds has no key yet.
    static Event of(Kind kind, double day);

    [[nodiscard]] std::string_view kindName() const {
        return kKinds.at(static_cast<std::size_t>(kind));
    }
    [[nodiscard]] bool passing() const { return kind >= Kind::Pulse; }
    [[nodiscard]] bool takesKey() const { return kind <= Kind::Pulse; }
    [[nodiscard]] bool takesValue() const {
        return kind != Kind::FeedStop && kind != Kind::HeaterFailure;
    }
    [[nodiscard]] double endDay() const { return day + durationDays; }

    /// The key, or else the kind.
    [[nodiscard]] std::string label() const { return takesKey() ? key : std::string(kindName()); }

    [[nodiscard]] std::string unit(const ParameterSet& parameters) const;

    /// Throws InputError unless it can happen to those parameters.
    void check(const ParameterSet& parameters) const;

    bool operator==(const Event&) const = default;
};

/// A moment from which a parameter holds a value.
struct Change {
    Seconds time = 0;
    std::string_view key;  ///< It lies in the parameters' table.
    double value = 0;
    bool brief = false;  ///< It is a pulse of under a day.
};

/// Events in order of time. At one time a key has at most one that lasts, and one that passes.
class Schedule {
public:
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }

    /// The one that `add` would replace, or null.
    [[nodiscard]] const Event* rivalOf(const Event& event) const;

    void add(Event event);
    void remove(const Event& event);

    /// The event that decides `key` just after `day`, or null. Doses only add to it.
    [[nodiscard]] const Event* inEffect(std::string_view key, double day) const;

    /// All that the events do to `start` before `end`, in order of time. A ramp becomes a stair of
    /// a step each day, and of about 24 at least. A later step or ramp cuts it short. A pulse
    /// covers whatever else there is for as long as it lasts.
    [[nodiscard]] std::vector<Change> changes(const ParameterSet& start, Seconds end) const;

    bool operator==(const Schedule&) const = default;

private:
    std::vector<Event> events_;
};

}  // namespace digestwin
