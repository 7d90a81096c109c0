#pragma once

#include "studies/forecast/options.h"
#include "ui/widgets/edit_table.h"

namespace digestwin {

/// Each feed's own methane yield and assumed VS, for the ceiling. An empty cell says nothing.
class FeedFactsTable : public EditTable {
public:
    FeedFactsTable();

    /// Keeps what was typed for the feeds that stay.
    void setFeeds(const std::vector<std::string>& feeds);

    /// Throws InputError for a cell that is no number.
    [[nodiscard]] std::map<std::string, FeedFacts> facts() const;
};

}  // namespace digestwin
