#include "ui/sensor/sensor_form.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "core/error.h"
#include "core/qt_text.h"
#include "learn/edition.h"
#include "studies/sensor/models.h"
#include "studies/sensor/protocols.h"
#include "ui/sensor/tabpfn_dialog.h"
#include "ui/study/log_choice.h"
#include "ui/widgets/check_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_panel.h"

namespace digestwin {

SensorForm::SensorForm(const Document& document)
    : log_(new LogChoice(document)),
      target_(makeChoice(tr("Target"))),
      inputs_(new CheckList(tr("Inputs"), 5)),
      alkalinity_(makeChoice(tr("Alkalinity"))),
      pool_(makeSwitch(tr("Pool the reactors"),
                       tr("Also use the other reactors' own columns, matched by their roles"))),
      testFrom_(new QLineEdit),
      model_(makeChoice(tr("Model"), {tr("Best before the test")})),
      protocol_(makeChoice(tr("Protocol"))),
      fullStudy_(
          makeSwitch(tr("Full study"),
                     tr("Also tune the forest, XGBoost and three MLPs. This takes minutes"))),
      settings_(new SettingsPanel(ParameterSet(sensorParameters()))) {
    target_->setPlaceholderText(tr("Choose a column"));
    setName(*testFrom_, tr("Test from"));
    testFrom_->setPlaceholderText(tr("A day, or last fifth"));
    for (const std::string& model : sensorModelNames())
        model_->addItem(toQString(model), toQString(model));
    for (const Protocol protocol : kProtocols) protocol_->addItem(toQString(titleOf(protocol)));
    protocol_->setToolTip(
        tr("The held-out rows that the plots show. The leaderboard has all three"));
    QPushButton* weights = makeButton(tr("TabPFN weights…"));

    QFormLayout* form = makeForm();
    form->addRow(log_);
    form->addRow(tr("Target"), target_);
    form->addRow(tr("Inputs"), inputs_);
    form->addRow(tr("Alkalinity"), alkalinity_);
    form->addRow(pool_);
    form->addRow(tr("Test from"), testFrom_);
    form->addRow(tr("Model"), model_);
    if (const std::string lack = whatThisEditionLacks(); !lack.empty()) {
        QLabel* note = makeLabel(toQString(lack));
        note->setWordWrap(true);
        form->addRow(note);
        weights->setEnabled(false);
    }
    form->addRow(tr("Protocol"), protocol_);
    form->addRow(fullStudy_);
    form->addRow(weights);
    form->addRow(settings_);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makeLabel(tr("Data"), "heading"));
    layout->addLayout(form);
    layout->addStretch();

    connect(weights, &QPushButton::clicked, this, [this] { (new TabPfnDialog(this))->open(); });
    connect(log_, &LogChoice::changed, this, &SensorForm::followLog);
    connect(target_, &QComboBox::currentIndexChanged, this, &SensorForm::followTarget);
    for (const QComboBox* choice : {target_, alkalinity_, model_, protocol_})
        connect(choice, &QComboBox::currentIndexChanged, this, &SensorForm::changed);
    for (const QCheckBox* box : {pool_, fullStudy_})
        connect(box, &QCheckBox::toggled, this, &SensorForm::changed);
    connect(testFrom_, &QLineEdit::textEdited, this, &SensorForm::changed);
    connect(inputs_, &QListWidget::itemChanged, this, &SensorForm::changed);
    connect(settings_, &SettingsPanel::changed, this, &SensorForm::changed);
    followLog();
}

void SensorForm::followLog() {
    const auto& log = log_->log();
    QStringList columns;
    for (const std::string& name : log ? sensorColumnsOf(*log) : std::vector<std::string>())
        columns << toQString(name);
    Q_EMIT changed();
    // A newer copy of the same log keeps the user's choices.
    if (std::exchange(columns_, columns) == columns) return;
    const QSignalBlocker blocker(target_);
    testFrom_->clear();
    inputs_->setNames(columns);
    alkalinity_->clear();
    alkalinity_->addItems(QStringList(tr("None")) + columns);
    target_->clear();
    target_->addItems(columns);
    target_->setCurrentIndex(log ? target_->findText(toQString(firstVfaOf(*log))) : -1);
    followTarget();
}

void SensorForm::followTarget() {
    SensorOptions proposed{.log = log_->log(), .target = target_->currentText().toStdString()};
    bool poolable = false;
    if (target_->currentIndex() >= 0) {
        proposed.complete();
        const std::size_t alone = proposed.targetColumns().size();
        proposed.poolReactors = true;
        poolable = proposed.targetColumns().size() > alone;
    }
    inputs_->check(proposed.inputs);
    alkalinity_->setCurrentIndex(
        1 + static_cast<int>(columns_.indexOf(toQString(proposed.alkalinity))));
    pool_->setEnabled(poolable);
}

SensorOptions SensorForm::options() const {
    SensorOptions options{.log = log_->required(),
                          .target = chosenIn(*target_, "the target: the column of VFA"),
                          .inputs = inputs_->checked(),
                          .alkalinity = alkalinity_->currentIndex() > 0
                                            ? alkalinity_->currentText().toStdString()
                                            : "",
                          .poolReactors = pool_->isEnabled() && pool_->isChecked(),
                          .testFrom = testFrom_->text().trimmed().toStdString(),
                          .model = model_->currentData().toString().toStdString(),
                          .protocol = static_cast<Protocol>(protocol_->currentIndex()),
                          .fullStudy = fullStudy_->isChecked(),
                          .settings = settings_->values()};
    if (options.inputs.empty()) throw InputError("Tick at least one input.");
    return options;
}

}  // namespace digestwin
