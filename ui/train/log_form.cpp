#include "ui/train/log_form.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include "core/qt_text.h"
#include "learn/edition.h"
#include "studies/forecast/forecast.h"
#include "ui/train/feed_facts_table.h"
#include "ui/widgets/check_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_panel.h"

namespace digestwin {
namespace {

/// The horizon, which is the first parameter, stands at the top of the form, and the rest below.
SettingsPanel* makeSettings(bool horizon) {
    const ParameterTable& all = forecastParameters();
    static const ParameterTable kHorizon(all.begin(), all.begin() + 1);
    static const ParameterTable kRest(all.begin() + 1, all.end());
    return new SettingsPanel(ParameterSet(horizon ? kHorizon : kRest));
}

}  // namespace

LogForm::LogForm()
    : target_(makeChoice(tr("Target"))),
      gas_(makeChoice(tr("Gas kind"), {tr("Methane"), tr("Total biogas")})),
      unit_(new QLineEdit),
      feeds_(new CheckList(tr("Feed columns"), 3)),
      inputs_(new CheckList(tr("Other inputs"), 3)),
      feedPlan_(makeSwitch(tr("The feed plan is known"),
                           tr("Let the forecast use the feed up to the day that it is for"))),
      pool_(
          makeSwitch(tr("Learn from all reactors"),
                     tr("Also train on the other reactors' days, with the reactor as a feature"))),
      fullStudy_(makeSwitch(
          tr("Full study"),
          tr("Also compare the LSTM's windows and the physics terms, over several seeds"))),
      codigestion_(makeSwitch(
          tr("Co-digestion study"),
          tr("Also compare the fold ensemble and the Gompertz hybrid, with and without offset"))),
      feedFacts_(new FeedFactsTable),
      digesterLayout_(new QVBoxLayout),
      testFrom_(new QLineEdit),
      model_(makeChoice(tr("Model"), {tr("Best on validation")})),
      baseline_(makeChoice(tr("Baseline"))),
      horizon_(makeSettings(true)),
      settings_(makeSettings(false)) {
    target_->setPlaceholderText(tr("Choose a column"));
    gas_->setPlaceholderText(tr("Choose"));
    setName(*unit_, tr("Unit"));
    unit_->setPlaceholderText(tr("not stated"));

    setName(*testFrom_, tr("Test from"));
    for (const std::string& model : forecastModels()) {
        model_->addItem(toQString(model), toQString(model));
        if (model != kPhysicsResidual) baseline_->addItem(toQString(model));
    }
    baseline_->setCurrentText(toQString(ForecastOptions().baseline));
    baseline_->setToolTip(tr("The model that the physics-guided network corrects"));
    QPushButton* add = makeButton(tr("Add a digester"));

    QFormLayout* form = makeForm(this);
    form->addRow(tr("Target"), target_);
    form->addRow(tr("Gas kind"), gas_);
    form->addRow(tr("Unit"), unit_);
    form->addRow(horizon_);
    form->addRow(feedPlan_);
    form->addRow(tr("Feed"), feeds_);
    form->addRow(tr("Other inputs"), inputs_);
    form->addRow(tr("Test from"), testFrom_);
    form->addRow(tr("Model"), model_);
    if (const std::string lack = whatThisEditionLacks(); !lack.empty()) {
        QLabel* note = makeLabel(toQString(lack));
        note->setWordWrap(true);
        form->addRow(note);
        fullStudy_->setEnabled(false);
    }
    form->addRow(fullStudy_);
    form->addRow(codigestion_);
    form->addRow(pool_);
    form->addRow(tr("Baseline"), baseline_);
    form->addRow(makeLabel(tr("Each digester's VFA and alkalinity"), "section"));
    form->addRow(digesterLayout_);
    form->addRow(add);
    form->addRow(makeLabel(tr("Each feed's library entry, yield and VS"), "section"));
    form->addRow(feedFacts_);
    form->addRow(settings_);

    connect(target_, &QComboBox::currentIndexChanged, this, &LogForm::followTarget);
    connect(add, &QPushButton::clicked, this, [this] { addDigester({}); });
    for (const QComboBox* choice : {target_, gas_, model_, baseline_}) {
        connect(choice, &QComboBox::currentIndexChanged, this, &LogForm::changed);
    }
    for (const QLineEdit* field : {unit_, testFrom_})
        connect(field, &QLineEdit::textEdited, this, &LogForm::changed);
    for (const CheckList* list : {feeds_, inputs_})
        connect(list, &QListWidget::itemChanged, this, &LogForm::changed);
    for (const QCheckBox* box : {feedPlan_, pool_, fullStudy_, codigestion_})
        connect(box, &QCheckBox::toggled, this, &LogForm::changed);
    for (const SettingsPanel* panel : {horizon_, settings_})
        connect(panel, &SettingsPanel::changed, this, &LogForm::changed);
    connect(feedFacts_, &EditTable::edited, this, &LogForm::changed);
}

void LogForm::setLog(std::shared_ptr<const InputFile> log) {
    const bool sameRoles = log_ && log_->meanings == log->meanings;
    log_ = std::move(log);
    const Table& table = log_->table;
    testFrom_->setPlaceholderText(table.calendar == Calendar::Dates
                                      ? tr("YYYY-MM-DD, or last fifth")
                                      : tr("A day, or last fifth"));
    QStringList columns;
    for (const Column& column : table.columns) columns << toQString(column.name);
    // A newer copy of the same log keeps the user's choices.
    if (std::exchange(columns_, columns) == columns && sameRoles) {
        showUnit();
        return;
    }

    const QSignalBlocker blocker(this);
    testFrom_->clear();
    feeds_->setNames(columns_);
    inputs_->setNames(columns_);
    target_->clear();
    target_->addItems(columns_);
    const auto gas = std::ranges::find_if(log_->meanings, isGas, &Meaning::role);
    target_->setCurrentIndex(
        gas == log_->meanings.end() ? -1 : static_cast<int>(gas - log_->meanings.begin()));
    followTarget();
    for (const DigesterRow& row : std::exchange(digesters_, {})) delete row.widget;
    std::vector<std::string> notes;  // The Data page has shown them.
    for (const DigesterColumns& digester : proposeDigesters(*log_, notes)) addDigester(digester);
}

void LogForm::followTarget() {
    const int target = target_->currentIndex();
    const auto gas = target < 0 ? std::nullopt : gasKindOf(log_->meanings.at(target).role);
    gas_->setCurrentIndex(gas ? static_cast<int>(*gas) : -1);
    const std::vector<std::string> feeds =
        target < 0 ? std::vector<std::string>() : feedsFor(*log_, target);
    feeds_->check(feeds);
    inputs_->check(target < 0 ? std::vector<std::string>() : inputsFor(*log_, target));
    feedFacts_->setFeeds(feeds);
    pool_->setEnabled(target >= 0 && !log_->meanings.at(target).reactor.empty());
    showUnit();
}

void LogForm::showUnit() {
    const int target = target_->currentIndex();
    unit_->setText(target < 0 ? QString() : toQString(log_->table.columns.at(target).unit));
    unit_->setEnabled(unit_->text().isEmpty());
}

void LogForm::addDigester(const DigesterColumns& columns) {
    const DigesterRow row{new QWidget, makeChoice(tr("VFA"), columns_),
                          makeChoice(tr("Alkalinity"), columns_)};
    QToolButton* remove = makeIconButton(tr("Remove digester"), "remove");
    auto* layout = new QHBoxLayout(row.widget);
    layout->setContentsMargins({});
    for (const auto& [choice, name] :
         {std::pair(row.vfa, columns.vfa), std::pair(row.alkalinity, columns.alkalinity)}) {
        choice->setPlaceholderText(choice->objectName());
        choice->setCurrentIndex(choice->findText(toQString(name)));
        connect(choice, &QComboBox::currentIndexChanged, this, &LogForm::changed);
        layout->addWidget(choice, 1);
    }
    layout->addWidget(remove);
    connect(remove, &QToolButton::clicked, this, [this, widget = row.widget] {
        std::erase_if(digesters_, [&](const DigesterRow& other) { return other.widget == widget; });
        widget->deleteLater();
        Q_EMIT changed();
    });
    digesterLayout_->addWidget(row.widget);
    digesters_.push_back(row);
    Q_EMIT changed();
}

ForecastOptions LogForm::options() const {
    ForecastOptions options{
        .log = *log_,
        .target = chosenIn(*target_, "the target: the column of gas to forecast"),
        .unit = unit_->text().trimmed().toStdString(),
        .feeds = feeds_->checked(),
        .inputs = inputs_->checked(),
        .feedFacts = feedFacts_->facts(),
        .feedstocks = feedFacts_->feedstocks(feeds_->checked()),
        .feedPlanKnown = feedPlan_->isChecked(),
        .poolReactors = pool_->isEnabled() && pool_->isChecked(),
        .fullStudy = fullStudy_->isChecked(),
        .codigestion = codigestion_->isChecked(),
        .testFrom = testFrom_->text().trimmed().toStdString(),
        .model = model_->currentData().toString().toStdString(),
        .baseline = baseline_->currentText().toStdString()};
    for (const SettingsPanel* panel : {horizon_, settings_}) {
        for (const Parameter& parameter : panel->values().table())
            options.settings.set(parameter.key, panel->values()[parameter.key]);
    }
    chosenIn(*gas_, "the gas kind: whether the target is methane or total biogas");
    options.gas = static_cast<GasKind>(gas_->currentIndex());
    for (const DigesterRow& row : digesters_) {
        options.digesters.push_back(
            {chosenIn(*row.vfa, "each digester's VFA column"),
             chosenIn(*row.alkalinity, "each digester's alkalinity column")});
    }
    return options;
}

}  // namespace digestwin
