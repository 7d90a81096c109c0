#include "ui/widgets/stability_view.h"

#include <QCheckBox>
#include <QVBoxLayout>

#include "audit/stability.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/episode_table.h"

namespace digestwin {

StabilityView::StabilityView()
    : choice_(makeChoice(tr("Indicator"))),
      plot_(new FigurePanel("stability", Dress::Labelled, choice_)),
      state_(makeLabel()),
      warnings_(new EpisodeTable(tr("Plant warnings"))) {
    state_->setObjectName("Plant state");
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* middle = new QHBoxLayout;
    middle->addWidget(state_, 1);
    middle->addWidget(warnings_->makeStableSwitch());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addWidget(plot_, 1);
    layout->addLayout(middle);
    layout->addWidget(warnings_, 1);
    connect(warnings_, &EpisodeTable::warningCountChanged, this,
            &StabilityView::warningCountChanged);
    connect(warnings_, &EpisodeTable::episodeChosen, this, [this](const Episode& episode) {
        choice_->setCurrentIndex(std::max(0, choice_->findData(static_cast<int>(episode.kind))));
        plot_->pointOut(episode.firstDay, episode.lastDay);
    });
    choice_->setFrame(false);
    connect(choice_, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index >= 0) plot_->setFigure(figures_.at(index).second);
    });
}

void StabilityView::present(const PlantAudit& audit) {
    choice_->clear();
    figures_ = audit.figures;
    for (const auto& [kind, figure] : figures_)
        choice_->addItem(toQString(figure.title), static_cast<int>(kind));
    plot_->zoomTo(std::nullopt);
    warnings_->setEpisodes(audit.episodes, audit.calendar());
    warnings_->scrollToBottom();
    std::vector<std::string> latest;
    for (const Episode& episode : latestStability(audit.episodes))
        latest.push_back(episode.place + " " + std::string(nameOf(episode.worst.severity)));
    const auto worst = plantStability(audit.episodes);
    state_->setText(worst ? tr("At its last samples the plant is %1: %2.")
                                .arg(toQString(nameOf(*worst)), toQString(joined(latest)))
                          : QString());
}

}  // namespace digestwin
