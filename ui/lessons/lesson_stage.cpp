#include "ui/lessons/lesson_stage.h"

#include <QGridLayout>

#include "core/qt_text.h"
#include "core/text.h"
#include "ui/figures/figure_panel.h"
#include "ui/twin/tanks_view.h"
#include "ui/twin/transport.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

QString scoresOf(const ModelScore& score) {
    return QObject::tr("R² %1, RMSE %2")
        .arg(score.test.r2, 0, 'f', 3)
        .arg(toQString(formatQuantity(score.test.rmse, "NL/d", 3)));
}

}  // namespace

LessonStage::LessonStage()
    : transport_(new Transport),
      tanks_(new TanksView),
      scores_(makeLabel({}, "banner")),
      grid_(new QGridLayout) {
    scores_->setObjectName("Learner's scores");
    scores_->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addWidget(transport_);
    layout->addWidget(tanks_);
    layout->addWidget(scores_);
    layout->addLayout(grid_, 1);
    connect(transport_, &Transport::changed, this, [this] {
        for (std::size_t plot = 0; result_ && !result_->model && plot < panels_.size(); ++plot) {
            if (!overTime(plot)) draw(plot);
        }
        showDay();
    });
}

void LessonStage::prepare(const LessonStep& step) {
    step_ = &step;
    result_ = before_ = nullptr;
    const bool learns = step.start.learner.has_value();
    transport_->setVisible(!learns);
    tanks_->setVisible(!learns);
    scores_->setVisible(learns);
    transport_->setPlaying(false);
    transport_->setLastDay(step.start.scenario.days());
    transport_->setDay(step.day);

    qDeleteAll(std::exchange(panels_, {}));
    // Two to a row. Of an odd number, the first has a row to itself.
    const int odd = static_cast<int>(step.plots.size() % 2);
    for (const std::string& plot : step.plots) {
        const int place = static_cast<int>(panels_.size()) + odd;
        auto* panel = panels_.emplace_back(
            new FigurePanel(tr("%1 plot").arg(toQString(plot)), Dress::Labelled));
        if (odd == 1 && place == 1) {
            grid_->addWidget(panel, 0, 0, 1, 2);
        } else {
            grid_->addWidget(panel, place / 2, place % 2);
        }
    }
    for (int column = 0; column < 2; ++column) grid_->setColumnStretch(column, 1);
}

void LessonStage::present(SharedScene result, SharedScene before) {
    // First, so that a result whose plots cannot be drawn is never kept.
    std::vector<Figure> figures;
    for (const std::string& plot : step_->plots)
        figures.push_back(plotOf(*result, plot, transport_->day(), before.get()));
    result_ = std::move(result);
    before_ = std::move(before);
    for (std::size_t plot = 0; plot < panels_.size(); ++plot)
        panels_[plot]->setFigure(std::move(figures[plot]));
    transport_->setLastDay(result_->twin.run.days);
    showDay();
    if (!result_->model || !before_->model) return;
    const std::vector<ModelScore>& scores = result_->model->scores;
    scores_->setText(tr("On the test days: %1\nAs the step began: %2.  Persistence: %3")
                         .arg(scoresOf(scores.back()), scoresOf(before_->model->scores.back()),
                              scoresOf(scores.front())));
}

void LessonStage::holdAxes(bool held) {
    for (FigurePanel* panel : panels_) panel->holdAxes(held && !step_->start.learner);
}

void LessonStage::hideEvent(QHideEvent* /*event*/) {
    transport_->setPlaying(false);
}

void LessonStage::showDay() {
    if (!result_ || result_->model) return;
    tanks_->present({result_, &result_->twin}, transport_->day());
    for (std::size_t plot = 0; plot < panels_.size(); ++plot) {
        if (overTime(plot)) panels_[plot]->setPlayhead(transport_->day(), transport_->playing());
    }
}

bool LessonStage::overTime(std::size_t plot) const {
    return result_->twin.run.find(step_->plots[plot]) != nullptr;
}

void LessonStage::draw(std::size_t plot) {
    panels_[plot]->setFigure(
        plotOf(*result_, step_->plots[plot], transport_->day(), before_.get()));
}

}  // namespace digestwin
