#pragma once

#include "studies/explore/ensemble.h"

// An ensemble as an HDF5 file: its daily table, its manifest, and all that a merge needs.
namespace digestwin {

/// The tally must be mergeable.
void saveShard(const Findings& findings, const Tally& tally, const std::string& path);

/// The study that the files are the shards of, in any order. Throws InputError if they are of
/// different studies, or if one is damaged, missing or there twice.
Study mergeStudy(const std::vector<std::string>& paths);

}  // namespace digestwin
