#pragma once

#include "learn/forecast/forecaster.h"

namespace digestwin {

/// The most gas that each day up to the horizon can give: the largest daily potential over the
/// trailing retention time, since gas keeps coming without feed. Planned feed counts at the
/// strength known at the origin. Missing where the load of half of those days is not known, or none
/// of them had any.
Path ceilingsOf(const LogView& view);

/// If VFA/ALK rose from `origin` to `row`, and was then at Warning or above: the gas at which the
/// yield would be as at the origin. Otherwise missing. It takes hindsight, so it serves to train
/// and to judge a forecast, and never to make one.
double souringLimit(const LogView& hindsight, int origin, int row);

}  // namespace digestwin
