#include "ui/twin/plot_grid.h"

#include <algorithm>
#include <array>

#include <QGridLayout>

#include "core/qt_text.h"
#include "studies/report/run_figures.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

constexpr int kColumns = 3;
constexpr int kPlots = 6;

}  // namespace

PlotGrid::PlotGrid() {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    std::vector<FigurePanel*> panels;
    for (int i = 0; i < kPlots; ++i) {
        QComboBox* choice = makeChoice(tr("Quantity of plot %1").arg(i + 1));
        choice->setFrame(false);
        choice->setMaxVisibleItems(20);
        const Plot plot{choice, new FigurePanel(tr("Plot %1").arg(i + 1), Dress::Bare, choice)};
        connect(choice, &QComboBox::activated, this, [this, plot] { redraw(plot); });
        layout->addWidget(plot.panel, i / kColumns, i % kColumns);
        plots_.push_back(plot);
        panels.push_back(plot.panel);
    }
    FigurePanel::link(panels);
}

void PlotGrid::present(std::shared_ptr<const SimulationResult> result,
                       std::shared_ptr<const SimulationResult> pinned, bool difference) {
    const bool first = !result_ || result_->scenario.model != result->scenario.model ||
                       result_->scenario.name != result->scenario.name;
    result_ = std::move(result);
    pinned_ = std::move(pinned);
    difference_ = difference;
    if (first) offerQuantities();
    for (const Plot& plot : plots_) redraw(plot);
}

void PlotGrid::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int kLeastDigits = 30;
    const bool roomy = width() >= kColumns * kLeastDigits * fontMetrics().horizontalAdvance('0');
    for (int i = kColumns - 1; i < kPlots; i += kColumns) plots_[i].panel->setVisible(roomy);
}

std::vector<Figure> PlotGrid::allFigures() const {
    return result_ ? allFiguresOf(*result_) : std::vector<Figure>();
}

void PlotGrid::offerQuantities() {
    const std::array first = tellingQuantities(*result_);
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        QComboBox* choice = plots_[i].choice;
        choice->clear();
        for (const Quantity& quantity : result_->run.quantities) {
            choice->addItem(titleOf(Axis{quantity.label, quantity.unit}), toQString(quantity.key));
        }
        choice->setCurrentIndex(std::max(0, choice->findData(toQString(first.at(i)))));
    }
}

void PlotGrid::redraw(const Plot& plot) const {
    plot.panel->setFigure(figureOf(*result_, plot.choice->currentData().toString().toStdString(),
                                   {pinned_.get(), difference_}));
}

void PlotGrid::setPlayhead(int day, bool playing) {
    for (const Plot& plot : plots_) plot.panel->setPlayhead(day, playing);
}

void PlotGrid::holdAxes(bool held) {
    for (const Plot& plot : plots_) plot.panel->holdAxes(held);
}

void PlotGrid::bringIntoView(int day) {
    const std::optional<Span> zoom = plots_.front().panel->zoom();
    if (!zoom || (day >= zoom->from && day <= zoom->to)) return;
    const double width = zoom->to - zoom->from;
    for (const Plot& plot : plots_) plot.panel->zoomTo(Span{day - 0.2 * width, day + 0.8 * width});
}

}  // namespace digestwin
