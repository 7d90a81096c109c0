#pragma once

#include <limits>

#include "audit/warning.h"
#include "ui/widgets/text_table.h"

class QCheckBox;

namespace digestwin {

/// The warning rows.
class EpisodeTable : public TextTable {
    Q_OBJECT

public:
    explicit EpisodeTable(const QString& name);

    void setEpisodes(std::vector<Episode> episodes, Calendar calendar);

    /// A check box that adds the Stable periods. The caller places it.
    QCheckBox* makeStableSwitch();

    /// Hides the episodes that begin after `day`, as they lie in the future of a playing run.
    void revealUpTo(int day);

Q_SIGNALS:
    void episodeChosen(const digestwin::Episode& episode);

    /// Of the rows that are revealed, and not Stable.
    void warningCountChanged(int count);

private:
    void refill(bool episodesChanged);

    std::vector<Episode> episodes_;
    std::vector<std::size_t> shown_;
    Calendar calendar_ = Calendar::DayNumbers;
    int lastDay_ = std::numeric_limits<int>::max();
    bool stableShown_ = false;
};

}  // namespace digestwin
