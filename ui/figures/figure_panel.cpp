#include "ui/figures/figure_panel.h"

#include <algorithm>

#include <QToolButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/figures/export_dialog.h"
#include "ui/figures/readout.h"
#include "ui/widgets/controls.h"

namespace digestwin {

FigurePanel::FigurePanel(const QString& name, Dress dress, QWidget* heading)
    : dress_(dress), showAll_(makeIconButton(tr("Show all"), "expand")), readout_(new Readout) {
    setName(*this, name);
    setProperty("role", "card");
    // Panels share a row by their stretch alone, whatever they hold.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumSize(170, 125);
    if (heading == nullptr) {
        heading = title_ = makeLabel({}, "heading");
        title_->setWordWrap(true);
    }
    QToolButton* saveButton = makeIconButton(tr("Export figure"), "save");
    connect(saveButton, &QToolButton::clicked, this,
            [this] { askToExport(this, *figure_, zoom_); });

    connect(showAll_, &QToolButton::clicked, this, [this] { leadZoom(std::nullopt); });
    showAll_->hide();

    auto* top = new QHBoxLayout;
    top->setSpacing(2);
    top->addWidget(heading, 1);
    top->addWidget(showAll_);
    top->addWidget(saveButton);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 3, 5, 3);
    layout->setSpacing(1);
    layout->addLayout(top);
    layout->addWidget(readout_);
}

void FigurePanel::setFigure(Figure figure) {
    figure_ = std::make_shared<const Figure>(std::move(figure));
    if (view_ == nullptr) {
        view_ = FigureView::suitedTo(*figure_, dress_).release();
        dynamic_cast<QBoxLayout&>(*layout()).addWidget(view_, 1);
        connect(view_, &FigureView::zoomed, this, &FigurePanel::leadZoom);
        connect(view_, &FigureView::picked, this, &FigurePanel::picked);
        connect(view_, &FigureView::hovered, this, [this](std::optional<double> x) {
            setCursorAt(x);
            Q_EMIT hovered(x);
        });
        if (figure_->categories.empty()) {
            readout_->setToolTip(
                tr("Scroll or press + and − to zoom, drag or use the arrow keys to move, and "
                   "double-click or press Home to see all"));
        }
    }
    view_->draw(figure_, Look::onScreen());
    if (title_ != nullptr) title_->setText(toQString(figure_->title));
    readout_->setVisible((figure_->series.empty() && !figure_->heatMap) ||
                         std::ranges::any_of(figure_->series, [&](const Series& series) {
                             return inLegend(*figure_, series);
                         }));
    updateReadout();
}

void FigurePanel::zoomTo(std::optional<Span> span) {
    zoom_ = span;
    showAll_->setVisible(span.has_value());
    if (view_ != nullptr) view_->zoomTo(span);
}

void FigurePanel::leadZoom(std::optional<Span> span) {
    zoomTo(span);
    Q_EMIT zoomed(span);
}

void FigurePanel::holdAxes(bool held) {
    if (view_ != nullptr) view_->holdAxes(held);
}

void FigurePanel::setCursorAt(std::optional<double> x) {
    cursor_ = x;
    if (view_ != nullptr) view_->setCursorAt(x);
    updateReadout();
}

void FigurePanel::setPlayhead(double x, bool veilFuture) {
    playhead_ = x;
    if (view_ != nullptr) view_->setPlayhead(x, veilFuture);
    updateReadout();
}

void FigurePanel::pointOut(int firstDay, int lastDay) {
    constexpr double kContextDays = 45;
    zoomTo(Span{firstDay - kContextDays, lastDay + kContextDays});
    setPlayhead(firstDay, false);
}

void FigurePanel::link(const std::vector<FigurePanel*>& panels) {
    for (const FigurePanel* leader : panels) {
        for (const FigurePanel* follower : panels) {
            if (follower == leader) continue;
            connect(leader, &FigurePanel::zoomed, follower, &FigurePanel::zoomTo);
            connect(leader, &FigurePanel::hovered, follower, &FigurePanel::setCursorAt);
        }
    }
}

void FigurePanel::changeEvent(QEvent* event) {
    const bool restyled =
        event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange;
    if (restyled && view_ != nullptr) {
        view_->draw(figure_, Look::onScreen());
        updateReadout();
    }
    QFrame::changeEvent(event);
}

void FigurePanel::updateReadout() {
    readout_->present(*figure_, cursor_ ? cursor_ : playhead_);
}

}  // namespace digestwin
