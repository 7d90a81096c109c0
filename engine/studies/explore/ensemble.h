#pragma once

#include "studies/explore/tally.h"
#include "studies/findings.h"

namespace digestwin {

/// Fan charts, Sobol indices or a sweep. Throws InputError if the options are not valid.
Study ensembleStudy(const EnsembleOptions& options);

/// A shard of a Sobol study or of a sweep only lists its runs.
Findings findingsOf(const EnsembleOptions& options, const Tally& tally,
                    const Monitor& monitor = {});

}  // namespace digestwin
