#pragma once

#include "studies/forecast/gates.h"
#include "ui/job.h"
#include "ui/train/results/result_pages.h"

class QComboBox;
class QLabel;
class QSlider;

namespace digestwin {

class FigurePanel;
class Message;

/// The gates and the cell state of a chosen checkpoint, over a window that a slider moves.
class GatesPage : public QWidget {
    Q_OBJECT

public:
    explicit GatesPage(SharedResult result);

private:
    void showWindow();

    SharedResult result_;
    std::shared_ptr<const GateViewer> viewer_;
    std::shared_ptr<const Gates> gates_;
    QComboBox* checkpoint_;
    QSlider* day_;
    QLabel* dayLabel_;
    Message* message_;
    std::vector<FigurePanel*> panels_;
    Job job_;
};

}  // namespace digestwin
