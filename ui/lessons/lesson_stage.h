#pragma once

#include <QWidget>

#include "studies/teaching/lesson.h"

class QGridLayout;
class QLabel;

namespace digestwin {

class FigurePanel;
class TanksView;
class Transport;

using SharedScene = std::shared_ptr<const SceneResult>;

/// What a step shows: its plots, below the plant and its clock, or below a learner's scores.
class LessonStage : public QWidget {
public:
    LessonStage();

    /// Makes empty plots. The step must last until the next.
    void prepare(const LessonStep& step);

    /// Throws InputError if the step names a plot that there is not.
    void present(SharedScene result, SharedScene before);

    void holdAxes(bool held);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void showDay();
    [[nodiscard]] bool overTime(std::size_t plot) const;
    void draw(std::size_t plot);

    const LessonStep* step_ = nullptr;
    SharedScene result_;
    SharedScene before_;
    Transport* transport_;
    TanksView* tanks_;
    QLabel* scores_;
    QGridLayout* grid_;
    std::vector<FigurePanel*> panels_;
};

}  // namespace digestwin
