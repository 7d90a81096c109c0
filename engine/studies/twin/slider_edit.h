#pragma once

#include "process/scenario.h"

namespace digestwin {

/// Changes whatever gives `key` its value just after `day`: the parameter, or an event.
inline void setValueAfter(Scenario& scenario, const std::string& key, int day, double value) {
    if (const Event* event = scenario.schedule.inEffect(key, day)) {
        // An event that has no value of its own becomes a plain pulse.
        scenario.schedule.add({event->day, key, value,
                               event->takesValue() ? event->kind : Event::Kind::Pulse,
                               event->durationDays});
    } else {
        scenario.parameters.set(key, value);
    }
}

}  // namespace digestwin
