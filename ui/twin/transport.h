#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QSlider;

namespace digestwin {

/// Play, pause, speed and the scrubber: the clock of the Twin page. It runs from day 1 to the last.
class Transport : public QWidget {
    Q_OBJECT

public:
    Transport();

    [[nodiscard]] int day() const;
    [[nodiscard]] bool playing() const { return ticker_.isActive(); }

    /// A clock that was paused on the last day stays on the last day.
    void setLastDay(int lastDay);
    void setDay(int newDay);
    void setPlaying(bool play);

Q_SIGNALS:
    /// The day, or whether it is playing.
    void changed();

private:
    void tick();
    void announce();

    QPushButton* play_;
    QSlider* scrubber_;
    QLabel* dayLabel_;
    QComboBox* speed_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
    double partOfDay_ = 0;
};

}  // namespace digestwin
