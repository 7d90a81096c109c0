#include "ui/figures/printed_figure.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "core/named.h"
#include "core/parameter.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "ui/figures/plot_ranges.h"

namespace digestwin {
namespace {

constexpr double kLaidOutPoints = 9;  // 12 pixels.
constexpr int kSmallPixels = 11;
constexpr double kEdge = 3;
constexpr double kKeyWidth = 24;
constexpr double kKeyHeight = 15;

/// The libraries leave out names that are closer together.
constexpr double kTightRow = 14;

const std::vector<std::string>& rowNamesOf(const Figure& figure) {
    return figure.categories.empty() ? figure.y.names : figure.categories;
}

/// With `row` pixels for each name beside it.
double plotHeightFor(const Figure& figure, double row) {
    const double axis = figure.x.names.empty() ? 62 : 120;
    return std::max(90.0, axis + row * static_cast<double>(rowNamesOf(figure).size() +
                                                           (figure.guides.size() > 1 ? 1 : 0)));
}

const ParameterTable& printLimits() {
    static const ParameterTable kLimits{
        {.key = "width", .unit = "mm", .standard = 85, .minimum = 40, .maximum = 1200},
        {.key = "height", .unit = "mm", .standard = 60, .minimum = 25, .maximum = 1200},
        {.key = "font-size", .unit = "pt", .standard = 8, .minimum = 4, .maximum = 72},
        {.key = "dpi", .standard = 600, .minimum = 50, .maximum = 2400, .whole = true}};
    return kLimits;
}

}  // namespace

void PrintStyle::set(std::string_view key, std::string_view text) {
    if (key == "height" && trimmed(text).empty()) {
        heightMm.reset();
        return;
    }
    const Parameter limit = named(printLimits(), key, &Parameter::key, "setting");
    const double value = limit.parse(text);
    limit.check(value);
    if (key == "width") widthMm = value;
    if (key == "height") heightMm = value;
    if (key == "font-size") fontPoints = value;
    if (key == "dpi") dpi = value;
}

PrintStyle PrintSize::appliedTo(PrintStyle style) const {
    style.widthMm = widthMm;
    style.heightMm = heightMm;
    style.fontPoints = fontPoints;
    return style;
}

PrintedFigure::PrintedFigure(Figure figure, const PrintStyle& style, std::optional<Span> zoom)
    : figure_(std::move(figure)),
      style_(style),
      zoom_(zoom),
      look_(Look::onPaper(style.grey)),
      scale_(style.fontPoints / kLaidOutPoints),
      size_(style.widthMm * kPixelsPerMm / scale_, 0) {
    const double above = layOutHeading();
    const double below = layOutLegend();
    const double height = style.heightMm ? *style.heightMm * kPixelsPerMm / scale_ - above - below
                                         : suitedPlotHeight();
    const auto refuseBelow = [&](double has, double needs, const char* side, double besides) {
        if (has >= needs) return;
        throw InputError(
            "{} has no room for its plot. Give it a {} of {:.0f} mm or more, or a smaller font.",
            inQuotes(figure_.title), side, std::ceil((needs + besides) * scale_ / kPixelsPerMm));
    };
    refuseBelow(size_.width(), 168, "width", 0);
    refuseBelow(height, plotHeightFor(figure_, kTightRow), "height", above + below);
    size_.setHeight(above + height + below);
    const double width = isParity(figure_) ? std::min(size_.width(), height + 30) : size_.width();
    plot_ = QRect(qRound((size_.width() - width) / 2), qRound(above), static_cast<int>(width),
                  static_cast<int>(height));
}

double PrintedFigure::layOutHeading() {
    QString title = style_.titled ? toQString(figure_.title) : QString();
    QString caption = style_.titled ? toQString(figure_.caption) : QString();
    if (figure_.synthetic && !title.isEmpty()) {
        title += " (synthetic data)";
    } else if (figure_.synthetic) {
        caption = caption.isEmpty() ? "Synthetic data" : caption + " (synthetic data)";
    }
    QFont bold = look_.font(12);
    bold.setBold(true);
    double top = kEdge;
    for (const auto& [text, font] : {std::pair(title, bold), {caption, look_.font(kSmallPixels)}}) {
        for (const QString& line : wrapped(text, font, size_.width() - 2 * kEdge)) {
            heading_.push_back({line, font, top});
            top += font.pixelSize() + 3;
        }
    }
    return top;
}

double PrintedFigure::layOutLegend() {
    for (const Series& series : figure_.series) {
        const QString name = toQString(series.name);
        const bool inner = series.reference && series.mark == Mark::Area;
        if (figure_.series.size() > 1 && !name.isEmpty() && !inner &&
            std::ranges::count(legend_, name, &Key::name) == 0) {
            const bool lone = series.mark == Mark::Line && series.x.size() == 1;
            legend_.push_back(
                {name, lone ? Mark::Points : series.mark, look_.inkOf(figure_, series)});
        }
    }
    if (const auto& map = figure_.heatMap) {
        for (int place = 0; place < std::ssize(map->classes); ++place) {
            if (std::ranges::count(map->values, place) > 0)
                legend_.push_back(
                    {toQString(map->classes[place]), Mark::Bars, {look_.ofClass(*map, place)}});
        }
    }
    // In rows, each centred.
    constexpr double kBetween = 12;
    const QFontMetricsF metrics(look_.font(kSmallPixels));
    const double room = size_.width() - 2 * kEdge;
    double top = 0;
    for (auto first = legend_.begin(); first != legend_.end(); top += kKeyHeight) {
        double used = -kBetween;
        auto last = first;
        for (; last != legend_.end(); ++last) {
            last->name = metrics.elidedText(last->name, Qt::ElideMiddle, room - kKeyWidth);
            const double width = kBetween + kKeyWidth + metrics.horizontalAdvance(last->name);
            if (last != first && used + width > room) break;
            last->place = {used + kBetween, top};
            used += width;
        }
        for (; first != last; ++first) first->place.rx() += (size_.width() - used) / 2;
    }
    return top + kEdge;
}

double PrintedFigure::suitedPlotHeight() const {
    constexpr double kTallest = 800;
    const double width = size_.width();
    if (isParity(figure_)) return std::min(width - 30, 400.0);
    const bool barred = !figure_.categories.empty();
    const std::vector<std::string>& names = rowNamesOf(figure_);
    if (names.empty()) return std::clamp(0.66 * width, 150.0, figure_.heatMap ? 380.0 : 270.0);

    double row = barred ? 8 + 8.0 * static_cast<double>(figure_.series.size()) : 19;
    for (const std::string& name : names) {
        const auto lines =
            wrapped(toQString(name), look_.font(kSmallPixels), kNamesShare * width, 3);
        row = std::max(row, 6 + 14.0 * static_cast<double>(lines.size()));
    }
    return std::max(std::clamp(plotHeightFor(figure_, row), 130.0, kTallest),
                    plotHeightFor(figure_, kTightRow));
}

void PrintedFigure::paint(const Canvas& canvas) const {
    QPainter& painter = canvas.painter();
    painter.save();
    painter.scale(scale_, scale_);
    painter.fillRect(QRectF({}, size_), Qt::white);
    painter.setPen(look_.theme->text);
    for (const auto& [text, font, top] : heading_) {
        painter.setFont(font);
        const double left = (size_.width() - QFontMetricsF(font).horizontalAdvance(text)) / 2;
        painter.drawText(QPointF(left, top + font.pixelSize()), text);
    }
    painter.setFont(look_.font(kSmallPixels));
    for (const auto& [name, mark, ink, place] : legend_) {
        const QPointF corner = place + QPointF(0, plot_.bottom() + 1);
        paintSwatch(painter, {corner + QPointF(0, 3), QSizeF(kKeyWidth - 4, 9)}, mark, ink);
        painter.drawText(corner + QPointF(kKeyWidth, kSmallPixels + 0.5), name);
    }
    painter.translate(plot_.topLeft());
    const auto view = FigureView::suitedTo(figure_, Dress::Labelled);
    view->zoomTo(zoom_);
    view->print(figure_, look_, canvas, plot_.size());
    painter.restore();
}

}  // namespace digestwin
