#include "ui/sensor/use_page.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "core/qt_text.h"
#include "core/text.h"
#include "studies/newer_rows.h"
#include "ui/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/sheet_view.h"

namespace digestwin {
namespace {

std::string typedIn(const QLineEdit* field) {
    return field != nullptr ? field->text().trimmed().toStdString() : std::string();
}

}  // namespace

UsePage::UsePage(SharedFindings findings)
    : findings_(std::move(findings)),
      form_(makeForm()),
      answer_(makeLabel({}, "heading")),
      error_(new Message("Readings error")),
      doubts_(new Message("Doubts")) {
    const auto viewOf = [this](const char* name, Sheet SensorReadout::* part) {
        return new SheetView(name, [=, this](QWidget* parent) {
            askToSaveText(parent, tr("Save table"), name, findings_->source,
                          [state = state_, part] {
                              return toCsv(state->readout.*part, state->readout.unit,
                                           state->readout.synthetic);
                          });
        });
    };
    estimates_ = viewOf("readout", &SensorReadout::estimates);
    warnings_ = viewOf("readout-warnings", &SensorReadout::warnings);
    answer_->setObjectName("Answer");
    answer_->setWordWrap(true);
    answer_->setMargin(4);
    QPushButton* go = makeButton(tr("Estimate"), "primary");
    QPushButton* append = makeButton(tr("Add new rows…"));
    append->setToolTip(
        tr("Estimate the days of a newer copy of the log, or of its new rows alone"));

    auto* fields = new QWidget;
    auto* column = new QVBoxLayout(fields);
    column->addWidget(makeLabel(tr("Today's readings"), "heading"));
    column->addLayout(form_);
    column->addStretch();
    auto* footer = new QVBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{error_, go, append})
        footer->addWidget(widget);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(makeSidebar(fields, footer));
    layout->addWidget(makePage({{{{answer_, 1}}, 0},
                                {{{doubts_, 1}}, 0},
                                {{{estimates_, 1}}, 3},
                                {{{warnings_, 1}}, 2}}),
                      1);

    connect(go, &QPushButton::clicked, this, &UsePage::estimateTyped);
    connect(append, &QPushButton::clicked, this, [this] {
        askToOpen(this, tr("Open the newer log"), tableFilters(),
                  [this](const std::string& path) { estimate({}, path); });
    });
    estimate({});
}

void UsePage::estimate(ReadoutOptions options, const std::string& path) {
    job_.start(
        [findings = findings_, before = state_, options = std::move(options),
         path](const Job::Link&) {
            State state{before->sensor ? before->sensor : std::make_shared<FittedSensor>(*findings),
                        before->newerLog};
            const InputFile& log = *state.sensor->options().log;
            if (!path.empty()) state.newerLog = readNewerLog(log, path, log.mapping.read);
            ReadoutOptions given = options;
            given.newerLog = state.newerLog;
            state.readout = state.sensor->estimate(given);
            return state;
        },
        [this](const std::shared_ptr<const State>& state) {
            state_ = state;
            error_->dismiss();
            if (readings_.empty()) addFields();
            showReadout();
        },
        [this](const QString& message) { error_->showError(message); });
}

void UsePage::estimateTyped() {
    ReadoutOptions options{
        .day = typedIn(day_),
        .reactor = reactor_ != nullptr ? reactor_->currentText().toStdString() : "",
        .labValue = typedIn(labValue_),
        .labDay = typedIn(labDay_)};
    for (const auto& [name, field] : readings_) {
        if (!typedIn(field).empty()) options.readings[name] = typedIn(field);
    }
    if (options.readings.empty() && state_->sensor) {
        error_->showError(tr("Type at least one reading."));
        return;
    }
    estimate(std::move(options));
}

QLineEdit* UsePage::addField(const QString& label, const QString& hint) {
    auto* field = new QLineEdit;
    setName(*field, label);
    field->setPlaceholderText(hint);
    QLabel* name = makeLabel(fontMetrics().elidedText(label, Qt::ElideMiddle, 130));
    name->setToolTip(plainToolTip(label));
    form_->addRow(name, field);
    connect(field, &QLineEdit::returnPressed, this, &UsePage::estimateTyped);
    return field;
}

void UsePage::addFields() {
    const SensorFrame& frame = state_->sensor->frame();
    const SensorOptions& options = state_->sensor->options();
    if (frame.reactors.size() > 1) {
        form_->addRow(tr("Reactor"), reactor_ = makeChoice(tr("Reactor")));
        for (const std::string& name : frame.reactors) reactor_->addItem(toQString(name));
    }
    if (frame.timed) day_ = addField(tr("Day"), tr("the next"));
    for (const Column& input : frame.inputs)
        readings_[input.name] = addField(toQString(input.name), toQString(typesetUnit(input.unit)));
    if (!options.alkalinity.empty() && !readings_.contains(options.alkalinity))
        readings_[options.alkalinity] = addField(toQString(options.alkalinity), tr("or the last"));
    if (!state_->sensor->readsHistory()) return;
    form_->addRow(makeLabel(tr("A sample that the log lacks"), "section"));
    labValue_ = addField(toQString(options.target), tr("optional"));
    labDay_ = addField(tr("Sampled on"), tr("%1 days ago or more").arg(options.labAge()));
}

void UsePage::showReadout() {
    const SensorReadout& readout = state_->readout;
    answer_->setText(toQString(readout.sentence));
    answer_->setStyleSheet(
        QString("border: 2px solid %1; border-left-width: 8px; border-radius: 4px;")
            .arg(readout.severity ? Theme::current().of(*readout.severity).name() : "gray"));
    doubts_->showError(toQString(joined(readout.notes, " ")));
    estimates_->present(readout.estimates);
    warnings_->present(readout.warnings);
}

}  // namespace digestwin
