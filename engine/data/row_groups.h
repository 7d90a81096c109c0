#pragma once

#include "data/mapping.h"

namespace digestwin {

using RowList = std::vector<std::uint32_t>;

/// The rows of a table in order of time: all of them, and those of each reactor.
struct RowGroups {
    struct Reactor {
        std::string name;
        RowList rows;
    };

    /// The mapping has an entry for each column. Throws InputError if a row names no reactor.
    RowGroups(const RawTable& table, const Mapping& mapping);

    RowList all;
    std::size_t totals = 0;         ///< Rows whose reactor is "Total", which are in no list.
    std::vector<Reactor> reactors;  ///< Empty unless a column has the role Reactor.
};

}  // namespace digestwin
