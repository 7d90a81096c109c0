#pragma once

#include "studies/forecast/options.h"
#include "ui/widgets/edit_table.h"

namespace digestwin {

/// Each feed's library entry, and for the ceiling its own methane yield and assumed VS. An empty
/// cell says nothing.
class FeedFactsTable : public EditTable {
public:
    FeedFactsTable();

    /// Keeps what was typed for the feeds that stay.
    void setFeeds(const std::vector<std::string>& feeds);

    /// Throws InputError for a cell that is no number.
    [[nodiscard]] std::map<std::string, FeedFacts> facts() const;

    /// Of those feeds: as chosen here, or else by their headings.
    [[nodiscard]] std::map<std::string, Feedstock> feedstocks(
        const std::vector<std::string>& feeds) const;

protected:
    /// The library may have changed.
    void showEvent(QShowEvent* event) override;
};

}  // namespace digestwin
