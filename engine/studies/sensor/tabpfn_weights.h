#pragma once

#include "learn/tabpfn/tabpfn.h"
#include "learn/tabpfn/weight_cache.h"

namespace digestwin {

/// The makers' licence asks that this is shown wherever TabPFN or a result of it is.
inline constexpr const char* kTabPfnNotice = "Built with PriorLabs-TabPFN";

/// Whether a version can be run here. Copies share the weights.
struct TabPfnStatus {
    TabPfnVersion version;
    std::shared_ptr<const TabPfnWeights> weights;  ///< Null unless it can.
    std::string advice;                            ///< If not: why, and what to do about it.

    [[nodiscard]] bool usable() const { return weights != nullptr; }

    /// Throws the advice as an InputError, unless it is usable.
    [[nodiscard]] std::unique_ptr<Regressor> regressor(const TabPfnOptions& options = {}) const;
};

/// Reads and checks the weights, and loads LibTorch if they are there. That takes up to a second,
/// so ask once for a study, and not on the GUI thread.
TabPfnStatus tabPfnStatus(TabPfnVersion version, const TabPfnCache& cache = {});

/// At the model hub, or at the mirror that the variable HF_ENDPOINT names.
std::string tabPfnV2Address();

/// Replaces any that the cache has. Throws InputError if it fails, or gives anything else.
void downloadTabPfnV2(const Monitor& monitor, const TabPfnCache& cache = {});

}  // namespace digestwin
