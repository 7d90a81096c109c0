#pragma once

#include <QWidget>

#include "studies/plant_warnings.h"

class QComboBox;
class QLabel;

namespace digestwin {

class EpisodeTable;
class FigurePanel;

/// A log's VFA/ALK over time, above its warning rows. A row leads to its days in the plot.
class StabilityView : public QWidget {
    Q_OBJECT

public:
    StabilityView();

    void present(const PlantAudit& audit);

Q_SIGNALS:
    void warningCountChanged(int count);

private:
    decltype(PlantAudit::figures) figures_;
    QComboBox* choice_;
    FigurePanel* plot_;
    QLabel* state_;
    EpisodeTable* warnings_;
};

}  // namespace digestwin
