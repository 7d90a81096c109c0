#include "ui/twin/tanks_view.h"

#include <algorithm>

#include <QPainter>
#include <QPainterPath>

#include "audit/chemistry.h"
#include "audit/stability.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "studies/simulation_figures.h"
#include "ui/theme.h"
#include "ui/type_scale.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

constexpr int kHeight = 124;
constexpr double kEndWidth = 104;
constexpr double kPipeLength = 20;
constexpr double kNarrowestTank = 112;
constexpr double kWidestTank = 270;
constexpr double kDome = 27;
constexpr double kLine = 17;

/// In the units of the drawing, which is scaled as a whole.
QFont plainFont(int pixels) {
    QFont font;
    font.setPixelSize(pixels);
    return font;
}

QFont boldFont(int pixels) {
    QFont font = plainFont(pixels);
    font.setWeight(QFont::DemiBold);
    return font;
}

/// A pipe along `line`, with an arrowhead at its right end.
void paintPipe(QPainter& painter, const QLineF& line, const QPen& pen) {
    painter.setPen(pen);
    painter.drawLine(line.p1(), line.p2() - QPointF(6, 0));
    QPainterPath head(line.p2());
    head.lineTo(line.p2() + QPointF(-8, -4.5));
    head.lineTo(line.p2() + QPointF(-8, 4.5));
    painter.fillPath(head, pen.color());
}

}  // namespace

TanksView::TanksView() {
    setName(*this, "Tanks");
    setProperty("role", "card");
    setFixedHeight(qRound(kHeight * typeScale()));
}

void TanksView::present(std::shared_ptr<const SimulationResult> result, int day) {
    result_ = std::move(result);
    day_ = std::min(day, result_->run.days);
    QStringList spoken;
    for (std::size_t tank = 0; day_ > 0 && tank < result_->run.ledgers.size(); ++tank) {
        spoken << toQString(tankName(tank)) + " " + conditionOf(tank).name;
    }
    setAccessibleDescription(spoken.join(", "));
    update();
}

TanksView::Condition TanksView::conditionOf(std::size_t tank) const {
    const std::string place = tankName(tank);
    if (std::ranges::any_of(result_->episodes, [&](const Episode& episode) {
            return episode.kind == Episode::Kind::Washout && episode.firstDay <= day_ &&
                   day_ <= episode.lastDay && episode.place == place;
        })) {
        return {Severity::Critical, tr("Washout")};
    }
    const auto now = [&](std::string_view key) { return result_->run[key].series[tank][day_ - 1]; };
    Severity severity =
        stabilityOf(now(Run::kVfaOverAlkalinity), StabilityLimits(result_->scenario.parameters));
    if (result_->scenario.model->hasChemistry) {
        const ChemistryLimits limits(result_->scenario.parameters);
        severity = std::max({severity, severityOfPh(now(Run::kPh), limits),
                             severityOfAmmonia(now(Run::kFreeAmmonia), limits)});
    }
    return {severity, toQString(nameOf(severity))};
}

QString TanksView::valueOf(std::string_view key, std::size_t tank) const {
    const Quantity& quantity = result_->run[key];
    const double value = quantity.series[tank][day_ - 1];
    constexpr double kTrace = 1e-3;
    return value > 0 && value < kTrace ? "<" + toQString(formatQuantity(kTrace, quantity.unit))
                                       : toQString(formatQuantity(value, quantity.unit, 3));
}

void TanksView::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    if (day_ < 1) return;
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double zoom = 1.0 * height() / kHeight;
    painter.scale(zoom, zoom);

    const double across = width() / zoom;
    const double room = across - 2 * kEndWidth - kPipeLength;
    const std::vector<std::size_t> tanks =
        spreadOfTanks(result_->run.ledgers.size(),
                      std::max(1, static_cast<int>(room / (kNarrowestTank + kPipeLength))));
    const auto count = static_cast<double>(tanks.size());
    const double pitch = std::min(room / count, kWidestTank + kPipeLength);
    const double left = (across - pitch * count - kPipeLength) / 2;
    const double right = across - left;
    const double gasLevel = 13;
    const double liquidLevel = kHeight - 30;
    const QPen gasPen(withAlpha(theme.faintText, 150), 2);

    for (std::size_t i = 0; i <= tanks.size(); ++i) {
        const double x = left + pitch * static_cast<double>(i);
        const bool skips = i > 0 && i < tanks.size() && tanks[i] - tanks[i - 1] > 1;
        paintPipe(painter, {x, liquidLevel, x + kPipeLength, liquidLevel},
                  QPen(theme.faintText, 2, skips ? Qt::DotLine : Qt::SolidLine));
        if (i == tanks.size()) break;
        const QRectF box(x + kPipeLength, gasLevel + 8, pitch - kPipeLength,
                         kHeight - gasLevel - 16);
        painter.setPen(gasPen);
        painter.drawLine(QLineF(box.center().x(), gasLevel + 2, box.center().x(), box.top() - 1));
        paintTank(painter, box, tanks[i]);
    }
    paintPipe(painter, {left + (pitch + kPipeLength) / 2, gasLevel, right, gasLevel}, gasPen);
    paintEnds(painter, {left - kEndWidth + 8, 0, kEndWidth - 12, liquidLevel},
              {right + 4, gasLevel - kLine / 2, kEndWidth - 8, liquidLevel - gasLevel + kLine});
}

void TanksView::paintTank(QPainter& painter, const QRectF& box, std::size_t tank) const {
    const Theme& theme = Theme::current();
    const Condition condition = conditionOf(tank);
    const QColor colour = theme.of(condition.severity);
    const QRectF liquid = box.adjusted(0, kDome, 0, 0);
    QPainterPath vessel(liquid.bottomLeft());
    vessel.arcTo(QRectF(box.topLeft(), QSizeF(box.width(), 2 * kDome)), 180, -180);
    vessel.lineTo(liquid.bottomRight());
    vessel.closeSubpath();
    painter.fillRect(liquid, withAlpha(colour, 48));
    painter.strokePath(vessel, QPen(colour, 2));

    const bool wide = box.width() > 205;
    painter.setPen(theme.text);
    painter.setFont(boldFont(wide ? 12 : 10));
    painter.drawText(
        QRectF(box.topLeft() + QPointF(0, 7), liquid.topRight()), Qt::AlignCenter,
        (wide ? toQString(tankName(tank)) : QString::number(tank + 1)) + " · " + condition.name);

    std::vector<std::pair<std::string, std::string>> values{
        {std::string(Run::kVfaOverAlkalinity), "VFA/ALK"}, {std::string(Run::kTankMethane), "CH₄"}};
    if (result_->scenario.model->hasChemistry) {
        values.insert(values.end(), {{std::string(Run::kPh), "pH"},
                                     {std::string(Run::kFreeAmmonia), "NH₃"},
                                     {std::string(Run::kVfa), "VFA"},
                                     {"CH4_share", "CH₄/gas"}});
    }
    for (const StateVariable& state : result_->scenario.model->states)
        values.emplace_back(state.key, state.key);
    constexpr std::size_t kRows = 3;
    const std::size_t columns = wide ? 2 : 1;
    const double cellWidth = (liquid.width() - 6) / static_cast<double>(columns);
    painter.setFont(plainFont(cellWidth > 115 ? 11 : 10));
    for (std::size_t i = 0; i < std::min(values.size(), kRows * columns); ++i) {
        const std::size_t row = i / columns;
        const QRectF cell(liquid.left() + 8 + cellWidth * static_cast<double>(i % columns),
                          liquid.top() + 7 + (kLine + 1) * static_cast<double>(row), cellWidth - 10,
                          kLine);
        painter.setPen(theme.faintText);
        painter.drawText(cell, Qt::AlignVCenter, toQString(values[i].second));
        painter.setPen(theme.text);
        painter.drawText(cell, Qt::AlignVCenter | Qt::AlignRight, valueOf(values[i].first, tank));
    }
}

void TanksView::paintEnds(QPainter& painter, const QRectF& feed, const QRectF& gas) const {
    const Theme& theme = Theme::current();

    const auto write = [&](const QRectF& box, Qt::Alignment side, const QString& name,
                           const QStringList& lines) {
        painter.setPen(theme.faintText);
        painter.setFont(plainFont(11));
        painter.drawText(QRectF(box.topLeft(), QSizeF(box.width(), kLine)), side | Qt::AlignVCenter,
                         name);
        painter.setPen(theme.text);
        painter.setFont(boldFont(12));
        painter.drawText(box.adjusted(0, kLine, 0, kLine * 2),
                         side.toInt() | Qt::AlignTop | Qt::TextDontClip, lines.join('\n'));
    };
    write(feed.adjusted(0, gas.top(), 0, 0), Qt::AlignRight, "T, T_factor",
          {valueOf(Run::kTemperature) + ", " + valueOf(Run::kTFactor)});
    write(feed.adjusted(0, feed.height() - 1.9 * kLine, 0, 0), Qt::AlignRight, tr("Feed and COD"),
          {valueOf("Q_in"), valueOf(Run::kFeedCod)});
    write(gas, Qt::AlignLeft, tr("Methane"), {valueOf(Run::kMethane)});
    write(gas.adjusted(0, gas.height() - kLine, 0, 0), Qt::AlignLeft, tr("Effluent"), {});
}

}  // namespace digestwin
