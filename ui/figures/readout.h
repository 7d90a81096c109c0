#pragma once

#include "ui/figures/figure_view.h"

namespace digestwin {

/// The legend of a figure, in one row, with its lines' values at the cursor.
class Readout : public QWidget {
public:
    Readout();

    void present(const Figure& figure, std::optional<double> x);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Entry {
        Ink ink;
        Mark mark = Mark::Line;
        QString name;
        QString value;
    };

    QString position_;
    std::vector<Entry> entries_;
};

}  // namespace digestwin
