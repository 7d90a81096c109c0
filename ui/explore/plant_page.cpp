#include "ui/explore/plant_page.h"

#include <QLayout>
#include <QPushButton>
#include <QScopedValueRollback>

#include "studies/manifest.h"
#include "studies/plant_twin/followed_log.h"
#include "studies/plant_twin/twin_studies.h"
#include "ui/study/log_choice.h"
#include "ui/widgets/controls.h"

namespace digestwin {

PlantPage::PlantPage(Document& document, PlantForm* form)
    : FindingsPage(
          document, form,
          {.run = tr("Run"),
           .invitation = tr("Drive the twin with your plant's log, fit it, and ask whether "
                            "the plant can take more load."),
           .first = tr("Replay the log"),
           .message = "Plant message"},
          [form] { return twinStudy(form->step(), form->options()); }),
      form_(form),
      next_(makeButton(tr("Next step"), "primary")),
      followNote_(new Message("Following")) {
    setObjectName("Plant page");
    view().addControl(next_);
    form->logChoice().layout()->addWidget(followNote_);
    connect(form, &PlantForm::changed, this, [this] {
        // Applying a fit changes the twin, but does not make that fit stale.
        if (!applying_) formChanged();
        offerNextStep();
    });
    connect(&form->logChoice(), &LogChoice::logWanted, this, &PlantPage::logWanted);
    connect(next_, &QPushButton::clicked, this, &PlantPage::takeNextStep);
    connect(this, &FindingsPage::presented, this, [this] {
        offerNextStep();
        dropEarlierFollowedRun();
    });
    connect(&timer_, &QTimer::timeout, this, &PlantPage::poll);
    connect(form, &PlantForm::followingChanged, this, [this] {
        timer_.stop();
        reader_.abandon();
        watched_.reset();
        followNote_->dismiss();
        if (form_->following()) timer_.start(500);
    });
}

std::string PlantPage::shown() const {
    return view().findings() ? textOf(view().findings()->manifest["study"]) : "";
}

bool PlantPage::awaitsApplying() const {
    return shown() == kCalibrationStudy && view().findings()->scenario &&
           view().findings()->scenario != document().scenario();
}

void PlantPage::offerNextStep() {
    const QString load = form_->loadChange();
    QString text =
        load.isEmpty() ? tr("Catch up to today") : tr("Catch up, and try %1 % load").arg(load);
    if (awaitsApplying()) text = tr("Apply to the twin");
    if (shown() == kReplayStudy) text = tr("Calibrate");
    next_->setText(text);
    next_->setAccessibleName(text);
    next_->setVisible(shown() != kCatchUpStudy);
}

void PlantPage::takeNextStep() {
    if (running()) return;
    const std::optional<Scenario>& calibrated = view().findings()->scenario;
    if (calibrated && awaitsApplying()) {
        const QScopedValueRollback applying(applying_, true);
        document().load(*calibrated);
        form_->takeProjectTwin();
        return;
    }
    form_->setStep(shown() == kReplayStudy ? kCalibrationStudy : kCatchUpStudy);
    run();
}

void PlantPage::poll() {
    const auto& log = form_->logChoice().log();
    if (!log || running() || reader_.running() || form_->step() != kCatchUpStudy) return;
    if (std::exchange(watched_, log) != log) followed_ = std::make_shared<FollowedLog>(log);
    reader_.start([followed = followed_](const Job::Link&) { return followed->poll(); },
                  [this](const auto& grown) { takeGrown(*grown); },
                  [this](const QString& message) { followNote_->showError(message); });
}

void PlantPage::takeGrown(const std::shared_ptr<const InputFile>& grown) {
    if (!grown || watched_ != form_->logChoice().log()) return;
    followNote_->dismiss();
    document().addLog(grown);
    document().removeLog(std::exchange(watched_, grown));
    if (running()) return;
    run();
    runIsFollowed_ = running();
}

void PlantPage::dropEarlierFollowedRun() {
    const std::vector<RunRecord>& runs = document().project().runs;
    if (!std::exchange(runIsFollowed_, false) || runs.empty()) return;
    const auto earlier =
        std::ranges::find(runs, std::exchange(followedRun_, runs.back().node), &RunRecord::node);
    if (earlier != runs.end()) document().removeRun(earlier->number);
}

}  // namespace digestwin
