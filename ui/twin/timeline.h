#pragma once

#include <optional>

#include <QWidget>

#include "process/schedule.h"

namespace digestwin {

/// The events as bars over the days of a run. Drag one to move it, or its end to lengthen it.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline();

    void present(std::vector<Event> events, int days);
    void choose(int index);

Q_SIGNALS:
    void chosen(int index);

    /// `continues` says that the same drag made the last change.
    void moved(const digestwin::Event& before, const digestwin::Event& after, bool continues);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Grip {
        Event original;
        Event now;
        double x = 0;
        bool byEnd = false;
        bool moved = false;
    };

    [[nodiscard]] double xOf(double day) const;
    [[nodiscard]] QRectF barOf(std::size_t index) const;

    std::vector<Event> events_;
    int days_ = 1;
    int chosen_ = -1;
    std::optional<Grip> grip_;
};

}  // namespace digestwin
