#include "ui/widgets/episode_table.h"

#include <algorithm>

#include <QCheckBox>
#include <QHeaderView>

#include "ui/theme.h"
#include "ui/widgets/controls.h"

namespace digestwin {

namespace {

constexpr int kLimitColumn = Episode::kHeadings.size() - 1;

}  // namespace

EpisodeTable::EpisodeTable(const QString& name) : TextTable(name) {
    setHeadings({Episode::kHeadings.begin(), Episode::kHeadings.end()}, {11, 11, 25, 11, 11, 13});
    // The cause is of more use than the threshold, which may need scrolling.
    setColumnWidth(kLimitColumn, fontMetrics().horizontalAdvance('0') * 21);
    horizontalHeader()->moveSection(kLimitColumn, kLimitColumn - 1);
    setPlaceholder(tr("No warnings."));
    connect(this, &TextTable::rowChosen, this,
            [this](std::size_t row) { Q_EMIT episodeChosen(Episode(episodes_[shown_[row]])); });
}

void EpisodeTable::setEpisodes(std::vector<Episode> episodes, Calendar calendar) {
    episodes_ = std::move(episodes);
    calendar_ = calendar;
    const bool diagnosed =
        !std::ranges::all_of(episodes_, &std::string::empty, &Episode::limitedBy);
    if (isColumnHidden(kLimitColumn) == diagnosed) setColumnHidden(kLimitColumn, !diagnosed);
    for (const int column : {1, 3, 4})
        setColumnWidth(column, fontMetrics().horizontalAdvance('0') * (diagnosed ? 7 : 11));
    refill(true);
}

QCheckBox* EpisodeTable::makeStableSwitch() {
    auto* box = new QCheckBox(tr("Show Stable periods"));
    setName(*box, box->text());
    connect(box, &QCheckBox::toggled, this, [this](bool shown) {
        stableShown_ = shown;
        refill(false);
    });
    return box;
}

void EpisodeTable::revealUpTo(int day) {
    if (std::exchange(lastDay_, day) != day) refill(false);
}

void EpisodeTable::refill(bool episodesChanged) {
    std::vector<std::size_t> shown;
    int warnings = 0;
    for (std::size_t i = 0; i < episodes_.size() && episodes_[i].firstDay <= lastDay_; ++i) {
        warnings += episodes_[i].stable() ? 0 : 1;
        if (stableShown_ || !episodes_[i].stable()) shown.push_back(i);
    }
    if (!episodesChanged && shown == shown_) return;
    shown_ = std::move(shown);
    setRows(shown_.size(), [this](std::size_t row) {
        const Episode& episode = episodes_[shown_[row]];
        return Row{episode.cells(calendar_), Theme::current().of(episode.worst.severity)};
    });
    Q_EMIT warningCountChanged(warnings);
}

}  // namespace digestwin
