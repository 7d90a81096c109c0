#pragma once

#include <QFrame>

#include "studies/simulation.h"

namespace digestwin {

/// The plant on one day: the feed, the tanks in the colour of their state, and the gas.
class TanksView : public QFrame {
public:
    TanksView();

    void present(std::shared_ptr<const SimulationResult> result, int day);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Condition {
        Severity severity = Severity::Stable;
        QString name;
    };

    [[nodiscard]] Condition conditionOf(std::size_t tank) const;
    [[nodiscard]] QString valueOf(std::string_view key, std::size_t tank = 0) const;
    void paintTank(QPainter& painter, const QRectF& box, std::size_t tank) const;
    void paintEnds(QPainter& painter, const QRectF& feed, const QRectF& gas) const;

    std::shared_ptr<const SimulationResult> result_;
    int day_ = 0;
};

}  // namespace digestwin
