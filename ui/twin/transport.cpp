#include "ui/twin/transport.h"

#include <cmath>

#include <QHBoxLayout>
#include <QPushButton>
#include <QSlider>
#include <QStyle>

#include "ui/widgets/controls.h"

namespace digestwin {

namespace {

/// A click beside the handle goes straight to that day.
class Scrubber final : public QSlider {
public:
    Scrubber() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        constexpr int kHandle = 14;
        const int x = event->position().toPoint().x() - kHandle / 2;
        const int span = width() - kHandle;
        if (std::abs(x - QStyle::sliderPositionFromValue(minimum(), maximum(), value(), span)) >
            kHandle / 2) {
            setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), x, span));
        }
        QSlider::mousePressEvent(event);
    }
};

}  // namespace

Transport::Transport()
    : play_(makeButton(tr("Play"), "primary")),
      scrubber_(new Scrubber),
      dayLabel_(makeLabel()),
      speed_(makeChoice(tr("Speed"))) {
    const int digit = fontMetrics().horizontalAdvance('0');
    play_->setFixedWidth(digit * 6 + 60);  // With room for its icon, also in a small font.
    play_->setShortcut(Qt::CTRL | Qt::Key_Space);
    play_->setToolTip(
        tr("While the run plays, a change takes effect from the current day (Ctrl+Space)"));
    setName(*scrubber_, tr("Day"));
    scrubber_->setRange(1, 1);
    scrubber_->setPageStep(30);
    dayLabel_->setMinimumWidth(digit * 16);
    for (const int daysPerSecond : {1, 5, 20, 100, 365}) {
        speed_->addItem(tr("%1 d/s").arg(daysPerSecond), daysPerSecond);
    }
    speed_->setCurrentIndex(2);
    speed_->setToolTip(tr("Days played each second"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(play_);
    layout->addWidget(speed_);
    layout->addWidget(scrubber_, 1);
    layout->addWidget(dayLabel_);

    ticker_.setInterval(16);
    connect(&ticker_, &QTimer::timeout, this, &Transport::tick);
    connect(play_, &QPushButton::clicked, this, [this] { setPlaying(!playing()); });
    connect(scrubber_, &QSlider::valueChanged, this, &Transport::announce);
    announce();
}

int Transport::day() const {
    return scrubber_->value();
}

void Transport::setLastDay(int lastDay) {
    if (lastDay == scrubber_->maximum()) return;
    const bool atEnd = !playing() && day() == scrubber_->maximum();
    scrubber_->setMaximum(lastDay);
    if (atEnd) setDay(lastDay);
    announce();
}

void Transport::setDay(int newDay) {
    scrubber_->setValue(newDay);
}

void Transport::setPlaying(bool play) {
    if (play) {
        if (day() == scrubber_->maximum()) setDay(1);
        sinceTick_.start();
        ticker_.start();
    } else {
        ticker_.stop();
    }
    announce();
}

void Transport::tick() {
    const double seconds = static_cast<double>(sinceTick_.restart()) / 1000;
    if (scrubber_->isSliderDown()) return;
    double wholeDays = 0;
    partOfDay_ = std::modf(partOfDay_ + seconds * speed_->currentData().toDouble(), &wholeDays);
    setDay(day() + static_cast<int>(wholeDays));
    if (day() == scrubber_->maximum()) setPlaying(false);
}

void Transport::announce() {
    if (const QString action = playing() ? tr("Pause") : tr("Play");
        action != play_->text() || play_->icon().isNull()) {
        const QKeySequence shortcut = play_->shortcut();  // A new text clears it.
        play_->setText(action);
        play_->setShortcut(shortcut);
        play_->setAccessibleName(action);
        play_->setIcon(iconNamed(playing() ? "pause" : "play"));
    }
    dayLabel_->setText(tr("Day %1 of %2").arg(day()).arg(scrubber_->maximum()));
    Q_EMIT changed();
}

}  // namespace digestwin
