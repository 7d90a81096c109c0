#pragma once

#include <algorithm>
#include <array>

#include "process/model.h"

namespace digestwin {

/// The part of an Observation that can be had in SIMD lanes.
template <class Number>
struct Solutes {
    Number vfaMmolPerL;
    Number alkalinityMmolPerL;
    Number ph{kMissing};
    Number tanMmolPerL{kMissing};
    Number freeAmmoniaMmolPerL{kMissing};
};

/// As a laboratory reports them: in mg/L as acetic acid, as CaCO3 and as N.
enum class Assay : std::uint8_t { VfaOverAlkalinity, Vfa, Alkalinity, Ph, Tan, FreeAmmonia };

/// `seen` is an Observation, or Solutes.
template <class Seen, class Number = decltype(Seen::ph)>
Number assayOf(const Seen& seen, Assay assay) {
    using std::max;
    constexpr double kLeastAlkalinityMgPerL = 1e-3;
    const Number vfa = kAceticAcidMgPerMmol * seen.vfaMmolPerL;
    const Number alkalinity = kCaco3MgPerMmolAlkalinity * seen.alkalinityMmolPerL;
    switch (assay) {
    case Assay::VfaOverAlkalinity: return vfa / max(Number(kLeastAlkalinityMgPerL), alkalinity);
    case Assay::Vfa: return vfa;
    case Assay::Alkalinity: return alkalinity;
    case Assay::Ph: return seen.ph;
    case Assay::Tan: return kNitrogenMgPerMmol * seen.tanMmolPerL;
    default: return kNitrogenMgPerMmol * seen.freeAmmoniaMmolPerL;
    }
}

}  // namespace digestwin
