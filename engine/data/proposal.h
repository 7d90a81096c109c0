#pragma once

#include "data/mapping.h"

namespace digestwin {

/// The role that a heading and its unit suggest. A heading that names biogas is never methane.
Role roleOfHeading(std::string_view heading, std::string_view unit);

/// Gives the mapping an entry for each column of the table, in its order, and for each reactor.
/// What the user has said stays, and the rest is proposed from the headings.
Mapping completed(Mapping mapping, const RawTable& table);

}  // namespace digestwin
