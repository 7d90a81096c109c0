#include "ui/train/feed_facts_table.h"

#include <QHeaderView>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "ui/plan/user_library.h"

namespace digestwin {
namespace {

constexpr int kLibraryColumn = 3;
constexpr const char* kByHeading = "by heading";

}  // namespace

FeedFactsTable::FeedFactsTable()
    : EditTable(tr("Feeds for the ceiling"),
                {tr("Feed"), tr("NL/g VS"), tr("VS (%)"), tr("Library")}, {10, 9, 8}) {
    setToolTip(
        tr("The most methane from a gram of the feed's VS, and the VS to assume on days "
           "without a recent sample"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FeedFactsTable::setFeeds(const std::vector<std::string>& feeds) {
    QStringList entries{kByHeading, ForecastOptions::kNoFeedstock};
    try {
        for (const Feedstock& entry : userLibrary()) entries << toQString(entry.name);
    } catch (const InputError&) {
        entries = QStringList{
            kByHeading,
            ForecastOptions::kNoFeedstock};  // Train says what is wrong with the library.
    }
    std::vector<std::vector<Cell>> cells;
    for (const std::string& feed : feeds) {
        cells.push_back({{toQString(feed)}, {{}, true}, {{}, true}, {kByHeading, true, entries}});
        for (int row = 0; row < rowCount(); ++row) {
            if (item(row, 0)->text() != toQString(feed)) continue;
            for (const int column : {1, 2, kLibraryColumn})
                cells.back()[column].text = item(row, column)->text();
        }
    }
    setCells(cells);
    setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() + 4);
}

void FeedFactsTable::showEvent(QShowEvent* event) {
    EditTable::showEvent(event);
    std::vector<std::string> feeds;
    for (int row = 0; row < rowCount(); ++row) feeds.push_back(item(row, 0)->text().toStdString());
    setFeeds(feeds);
}

std::map<std::string, Feedstock> FeedFactsTable::feedstocks(
    const std::vector<std::string>& feeds) const {
    const FeedstockLibrary library = userLibrary();
    ForecastOptions matched{.feeds = feeds};
    matched.matchFeedstocks(library);
    for (int row = 0; row < rowCount(); ++row) {
        const std::string feed = item(row, 0)->text().toStdString();
        const std::string chosen = item(row, kLibraryColumn)->text().toStdString();
        if (chosen != kByHeading && std::ranges::count(feeds, feed) > 0)
            matched.chooseFeedstock(feed, chosen, library);
    }
    return matched.feedstocks;
}

std::map<std::string, FeedFacts> FeedFactsTable::facts() const {
    std::map<std::string, FeedFacts> all;
    for (int row = 0; row < rowCount(); ++row) {
        const std::string feed = item(row, 0)->text().toStdString();
        const auto number = [&](int column) -> std::optional<double> {
            const std::string text = item(row, column)->text().trimmed().toStdString();
            if (text.empty()) return std::nullopt;
            return parseTypedNumber(text, "The number for " + inQuotes(feed));
        };
        if (number(1) || number(2)) all[feed] = {number(1), number(2)};
    }
    return all;
}

}  // namespace digestwin
