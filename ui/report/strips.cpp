#include "ui/report/strips.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <QFontMetricsF>

#include "core/qt_text.h"

namespace digestwin {
namespace {

using Strips = std::vector<Strip>;

constexpr double kGutter = 12;
constexpr Face kCellFace{11};
constexpr Face kHeadFace{.pixels = 11, .bold = true};

void addPassage(Strips& strips, const Passage& passage, double width) {
    // The face of each kind, and the gap above it.
    constexpr auto kKinds =
        std::to_array<std::pair<Face, double>>({{{.pixels = 24, .bold = true}, 0},
                                                {{.pixels = 17, .bold = true}, 30},
                                                {{.pixels = 13, .bold = true}, 16},
                                                {{.pixels = 12}, 6},
                                                {{.pixels = 11, .faint = true}, 3},
                                                {{.pixels = 8, .fixedPitch = true}, 4}});
    const auto [face, gap] = kKinds.at(static_cast<std::size_t>(passage.kind));
    for (const QString& paragraph : toQString(passage.text).split('\n', Qt::SkipEmptyParts)) {
        const QStringList lines = wrapped(paragraph, face.font(), width);
        for (qsizetype i = 0; i < lines.size(); ++i) {
            // No line of a paragraph is left alone on a page.
            const bool paired = i + 1 < lines.size() && (i == 0 || i + 2 == lines.size());
            strips.push_back({.height = face.lineHeight(),
                              .gapAbove = i == 0 ? gap : 0,
                              .staysWithNext = face.bold || face.faint || paired,
                              .face = face,
                              .texts = {{0, lines[i]}}});
        }
    }
}

struct TableColumn {
    QStringList cells;  ///< The heading first.
    bool numbers = false;
    double least = 0;  ///< With no word broken, but for a very long one.
    double most = 0;   ///< With no line broken.
};

std::vector<TableColumn> columnsOf(const Sheet& sheet, double width) {
    std::vector<TableColumn> columns;
    for (const std::string& label : sheet.labels())
        columns.push_back({{toQString(label)}, holdsNumbers(sheet, columns.size())});
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        const std::vector<std::string> cells = sheet.cells(row);
        for (std::size_t i = 0; i < cells.size(); ++i) columns.at(i).cells << toQString(cells[i]);
    }
    const std::array faces{QFontMetricsF(kHeadFace.font()), QFontMetricsF(kCellFace.font())};
    for (TableColumn& column : columns) {
        for (qsizetype row = 0; row < column.cells.size(); ++row) {
            const auto widthOf = [&](const QString& text) {
                return std::ceil(faces.at(row == 0 ? 0 : 1).horizontalAdvance(text)) + 1;
            };
            const double whole = widthOf(column.cells[row]);
            column.most = std::max(column.most, whole);
            if (whole <= column.least) continue;
            // A short cell, such as a number with its unit, is not broken at all.
            if (row > 0) column.least = std::max(column.least, std::min(whole, width / 9));
            for (const QString& word : column.cells[row].split(' '))
                column.least = std::max(column.least, std::min(widthOf(word), width / 3));
        }
    }
    return columns;
}

/// What is left beyond their least goes to each column as far as it would use it.
std::vector<double> widthsOf(const std::vector<TableColumn>& columns, double width) {
    double spare = width + kGutter;
    double wanted = 0;
    for (const TableColumn& column : columns) {
        spare -= column.least + kGutter;
        wanted += column.most - column.least;
    }
    std::vector<double> widths;
    for (const TableColumn& column : columns)
        widths.push_back(std::lerp(column.least, column.most, wanted > spare ? spare / wanted : 1));
    return widths;
}

Strips linesOfRow(const std::vector<TableColumn>& columns, const std::vector<double>& widths,
                  qsizetype row) {
    const Face face = row == 0 ? kHeadFace : kCellFace;
    const QFont font = face.font();
    const Strip blank{.height = face.lineHeight(), .staysWithNext = true, .face = face};
    Strips lines{blank};
    double left = 0;
    for (std::size_t i = 0; i < columns.size(); left += widths[i++] + kGutter) {
        const QStringList own = wrapped(columns[i].cells[row], font, widths[i]);
        lines.resize(std::max<std::size_t>(lines.size(), own.size()), blank);
        for (qsizetype line = 0; line < own.size(); ++line) {
            const double indent = columns[i].numbers
                                      ? widths[i] - QFontMetricsF(font).horizontalAdvance(own[line])
                                      : 0;
            lines[line].texts.emplace_back(left + indent, own[line]);
        }
    }
    lines.front().gapAbove = row == 0 ? 5 : 2;
    lines.back().height += 2;
    lines.back().ruleWidth = left - kGutter;
    return lines;
}

void addTablePart(Strips& strips, const std::vector<TableColumn>& columns, double width) {
    const std::vector<double> widths = widthsOf(columns, width);
    const bool headed = std::ranges::any_of(
        columns, [](const TableColumn& own) { return !own.cells.front().isEmpty(); });
    const auto headings =
        std::make_shared<const Strips>(headed ? linesOfRow(columns, widths, 0) : Strips());
    strips.insert(strips.end(), headings->begin(), headings->end());
    const qsizetype last = columns.front().cells.size() - 1;
    for (qsizetype row = 1; row <= last; ++row) {
        for (Strip& line : linesOfRow(columns, widths, row)) {
            line.headings = headings;
            strips.push_back(std::move(line));
        }
        // A short table stays whole, and a longer one leaves no row alone.
        strips.back().staysWithNext = row < last && (last <= 8 || row == 1 || row + 1 == last);
    }
}

void addTable(Strips& strips, const Sheet& sheet, double width) {
    const std::vector<TableColumn> columns = columnsOf(sheet, width);
    std::vector part{columns.front()};
    double used = columns.front().least;
    for (const TableColumn& column : std::span(columns).subspan(1)) {
        if (used + kGutter + column.least > width) {
            addTablePart(strips, part, width);
            strips.push_back({.height = 6});
            part.resize(1);
            used = columns.front().least;
        }
        part.push_back(column);
        used += kGutter + column.least;
    }
    addTablePart(strips, part, width);
}

void addFigure(Strips& strips, const Figure& figure, double width) {
    PrintedFigure printed = printedInColumn(figure, width);
    const QSizeF size = printed.size();
    const bool beside = size.width() < width / 2 && !strips.empty() &&
                        strips.back().figures.size() == 1 &&
                        strips.back().figures.front().second.size().width() < width / 2;
    if (!beside) strips.push_back({.gapAbove = 12});
    strips.back().height = std::max(strips.back().height, size.height());
    strips.back().figures.emplace_back(beside ? width - size.width() : 0, std::move(printed));
}

}  // namespace

QFont Face::font() const {
    QFont own = Look::onPaper().font(pixels);
    own.setBold(bold);
    if (fixedPitch) {
        own.setFamily("Courier New");
        own.setStyleHint(QFont::Monospace);
    }
    return own;
}

std::vector<Strip> stripsOf(const Report& report, double width, const Monitor& monitor) {
    Strips strips;
    for (const ReportBlock& block : report.blocks) {
        monitor.throwIfCancelled();
        if (const auto* passage = std::get_if<Passage>(&block)) addPassage(strips, *passage, width);
        if (const auto* sheet = std::get_if<Sheet>(&block)) addTable(strips, *sheet, width);
        if (const auto* figure = std::get_if<Figure>(&block)) addFigure(strips, *figure, width);
    }
    return strips;
}

PrintedFigure printedInColumn(const Figure& figure, double width) {
    const bool wide = figure.x.dates || figure.x.label == Axis::time(Calendar::DayNumbers).label ||
                      figure.heatMap || !figure.categories.empty() || !figure.y.names.empty();
    if (wide) return {figure, {.widthMm = width / kPixelsPerMm}};
    const double halfMm = (width - kGutter) / 2 / kPixelsPerMm;
    const bool plain = figure.series.size() < 5 && figure.title.size() < 90;
    return {figure,
            {.widthMm = halfMm, .heightMm = plain ? std::optional(0.9 * halfMm) : std::nullopt}};
}

}  // namespace digestwin
