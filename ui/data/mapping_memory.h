#pragma once

#include "data/mapping.h"

// The last mapping that was imported for each set of headings, in the user's data folder.
namespace digestwin {

/// The catalogue's, or else that of an earlier file with the same headings, or else an empty one.
Mapping rememberedMapping(const Source& source);

void rememberMapping(const Source& source, const Mapping& mapping);

}  // namespace digestwin
