#include "ui/train/results/gates_page.h"

#include <QSlider>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"

namespace digestwin {

GatesPage::GatesPage(SharedResult result)
    : result_(std::move(result)),
      checkpoint_(makeChoice(tr("Checkpoint"))),
      day_(new Unwheeled<QSlider>(Qt::Horizontal)),
      dayLabel_(makeLabel()),
      message_(new Message("Gates message")) {
    for (const Checkpoint& checkpoint : result_->checkpoints)
        checkpoint_->addItem(toQString(checkpoint.name));
    setName(*day_, tr("Last day of the window"));
    dayLabel_->setObjectName("Window end");
    QToolButton* save = makeIconButton(tr("Save gates"), "save");
    for (const char* id : {"input", "forget", "output", "cell"})
        panels_.push_back(new FigurePanel(id, Dress::Labelled));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(message_);
    layout->addWidget(makePage({{{{checkpoint_, 5}, {dayLabel_, 0}, {day_, 4}, {save, 0}}, 0},
                                {{{panels_[0], 1}, {panels_[1], 1}}},
                                {{{panels_[2], 1}, {panels_[3], 1}}}}),
                      1);

    connect(save, &QToolButton::clicked, this, [this] {
        if (!gates_) return;
        saveBeside(result_, this, tr("Gates"), "gates",
                   [gates = gates_, synthetic = result_->synthetic] {
                       return toCsv(gates->sheet, {}, synthetic);
                   });
    });
    job_.start([shown = result_](const Job::Link&) { return GateViewer(*shown); },
               [this](const std::shared_ptr<const GateViewer>& viewer) {
                   viewer_ = viewer;
                   day_->setRange(viewer->firstDay(), viewer->lastDay());
                   day_->setValue(viewer->lastDay());
                   connect(day_, &QSlider::valueChanged, this, &GatesPage::showWindow);
                   connect(checkpoint_, &QComboBox::currentIndexChanged, this,
                           &GatesPage::showWindow);
                   showWindow();
               },
               [this](const QString& message) { message_->showError(message); });
}

void GatesPage::showWindow() {
    const int day = day_->value();
    dayLabel_->setText(tr("Window to %1").arg(toQString(formatDay(day, result_->calendar))));
    // Off this thread, as the first call may have to load LibTorch.
    job_.start([viewer = viewer_, checkpoint = checkpoint_->currentIndex(),
                day](const Job::Link&) { return viewer->view(checkpoint, day); },
               [this](const std::shared_ptr<const Gates>& gates) {
                   gates_ = gates;
                   for (std::size_t i = 0; i < panels_.size(); ++i)
                       panels_[i]->setFigure(gates->figures.at(i));
               },
               [this](const QString& message) { message_->showError(message); });
}

}  // namespace digestwin
