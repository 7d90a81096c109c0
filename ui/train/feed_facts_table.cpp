#include "ui/train/feed_facts_table.h"

#include <QHeaderView>

#include "core/qt_text.h"
#include "core/text.h"

namespace digestwin {

FeedFactsTable::FeedFactsTable()
    : EditTable(tr("Feeds for the ceiling"), {tr("Feed"), tr("NL/g VS"), tr("VS (%)")}, {14, 9}) {
    setToolTip(
        tr("The most methane from a gram of the feed's VS, and the VS to assume on days "
           "without a recent sample"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FeedFactsTable::setFeeds(const std::vector<std::string>& feeds) {
    std::vector<std::vector<Cell>> cells;
    for (const std::string& feed : feeds) {
        cells.push_back({{toQString(feed)}, {{}, true}, {{}, true}});
        for (int row = 0; row < rowCount(); ++row) {
            if (item(row, 0)->text() != toQString(feed)) continue;
            for (const int column : {1, 2}) cells.back()[column].text = item(row, column)->text();
        }
    }
    setCells(cells);
    setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() + 4);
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
