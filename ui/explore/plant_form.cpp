#include "ui/explore/plant_form.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "core/qt_text.h"
#include "core/text.h"
#include "process/scenario_file.h"
#include "studies/plant_twin/log_record.h"
#include "studies/plant_twin/parameter_fit.h"
#include "studies/plant_twin/twin_studies.h"
#include "ui/study/log_choice.h"
#include "ui/widgets/check_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/edit_table.h"
#include "ui/widgets/parameter_panel.h"

namespace digestwin {
namespace {

QLineEdit* makeField(const QString& name, const QString& placeholder, const QString& help) {
    auto* field = new QLineEdit;
    setName(*field, name);
    field->setPlaceholderText(placeholder);
    field->setToolTip(help);
    return field;
}

std::string typedIn(const QLineEdit& field) {
    return field.text().trimmed().toStdString();
}

void showRowsOf(QTableView& table, int rows) {
    table.setFixedHeight((rows + 1) * (table.fontMetrics().height() + 9) + 6);
    table.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

}  // namespace

PlantForm::PlantForm(const Document& document)
    : document_(document),
      form_(makeForm()),
      step_(makeChoice(tr("Step"), {tr("1. Replay"), tr("2. Calibrate"), tr("3. Catch up")})),
      log_(new LogChoice(document)),
      reactor_(makeChoice(tr("Reactor"))),
      start_(makeChoice(tr("Twin"), {tr("As on the Twin page")})),
      about_(new Message("About the twin")),
      volume_(makeField(tr("Volume"), {}, tr("Of all tanks together, as the log does not say"))),
      methaneFraction_(makeField(tr("Methane fraction"), tr("such as 0.6"),
                                 tr("Of the total biogas, as this model only gives methane"))),
      flagged_(makeChoice(tr("Flagged inputs"), {tr("Keep them"), tr("Drop and bridge")})),
      flags_(makeTextPage(tr("Flags"))),
      measured_(new CheckList(tr("Compare with"), 4)),
      strengths_(new EditTable(tr("Strengths"), {tr("Feed"), tr("Strength"), tr("Unit")}, {13, 9})),
      propose_(makeSwitch(tr("Fit what the data can identify"),
                          tr("Rank the sensitivities, and fit the set that they propose"))),
      fitted_(new EditTable(tr("Fitted parameters"),
                            {tr("Parameter"), tr("Fit"), tr("From"), tr("To")}, {20, 6, 6})),
      testFrom_(makeField(tr("Later days"), tr("From a day, or last fifth"),
                          tr("They only check the fit. Type none to fit to every day"))),
      load_(makeField(tr("Load change"), tr("none"), tr("More or less of every feed, in %"))),
      whatIf_(makeField(tr("Another what-if"), tr("such as T_tank=30"),
                        tr("load=+30%, COLUMN=-50%, strength=+10% or KEY=VALUE, joined by ;"))),
      follow_(
          makeSwitch(tr("Follow the file"), tr("Catch up again whenever the log's file grows"))),
      settings_(new SettingsPanel(ParameterSet(plantTwinParameters()))) {
    for (const char* preset : {kOpeningPreset, "buffered", "adm1-bsm2"})
        start_->addItem(tr("A new %1 one").arg(toQString(presetNamed(preset).model->name)), preset);
    flagged_->setPlaceholderText(tr("Choose"));
    flags_->setFixedHeight(4 * fontMetrics().height() + 12);
    flags_->setLineWrapMode(QPlainTextEdit::NoWrap);
    strengths_->setToolTip(
        tr("The COD that the twin takes from a litre of each feed, or from a gram of its logged "
           "COD or VS"));
    showRowsOf(*fitted_, 7);
    propose_->setChecked(true);
    load_->setText("+30");

    form_->addRow(log_);
    form_->addRow(tr("Step"), step_);
    form_->addRow(tr("Reactor"), reactor_);
    form_->addRow(tr("Twin"), start_);
    form_->addRow(about_);
    form_->addRow(tr("Volume (m³)"), volume_);
    form_->addRow(tr("CH₄ fraction"), methaneFraction_);
    form_->addRow(tr("Flagged inputs"), flagged_);
    form_->addRow(flags_);
    form_->addRow(propose_);
    form_->addRow(fitted_);
    form_->addRow(tr("Later days"), testFrom_);
    form_->addRow(tr("Load (%)"), load_);
    form_->addRow(tr("Also try"), whatIf_);
    form_->addRow(follow_);
    form_->addRow(tr("Compare with"), measured_);
    form_->addRow(strengths_);
    form_->addRow(settings_);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form_);
    layout->addStretch();

    connect(log_, &LogChoice::changed, this, &PlantForm::followLog);
    connect(&document, &Document::changed, this, &PlantForm::followTwin);
    connect(reactor_, &QComboBox::activated, this, &PlantForm::followLog);
    connect(start_, &QComboBox::currentIndexChanged, this, &PlantForm::followTwin);
    connect(step_, &QComboBox::currentIndexChanged, this, &PlantForm::showRows);
    connect(flagged_, &QComboBox::currentIndexChanged, this, &PlantForm::showRows);
    connect(propose_, &QCheckBox::toggled, this, &PlantForm::showRows);
    connect(follow_, &QCheckBox::toggled, this, &PlantForm::followingChanged);
    for (const QLineEdit* field : {volume_, methaneFraction_, testFrom_, load_, whatIf_})
        connect(field, &QLineEdit::textEdited, this, &PlantForm::changed);
    connect(measured_, &QListWidget::itemChanged, this, &PlantForm::changed);
    connect(settings_, &SettingsPanel::changed, this, &PlantForm::changed);
    connect(strengths_, &EditTable::edited, this, [this](int row, int, const QString& text) {
        typedStrengths_[feeds_.feeds.at(row).strength().key] = text;
        Q_EMIT changed();
    });
    connect(fitted_, &EditTable::edited, this, [this](int row, int column, const QString& text) {
        requests_[fitKeys_.at(row)].at(column - 1) = text;
        Q_EMIT changed();
    });
    followLog();
}

std::string_view PlantForm::step() const {
    return kTwinStudies.at(step_->currentIndex());
}

void PlantForm::setStep(std::string_view study) {
    step_->setCurrentIndex(
        static_cast<int>(std::ranges::find(kTwinStudies, study) - kTwinStudies.begin()));
}

QString PlantForm::loadChange() const {
    const QString text = load_->text().remove('%').trimmed();
    return text.isEmpty() || text.startsWith('-') || text.startsWith('+') ? text : '+' + text;
}

bool PlantForm::following() const {
    return follow_->isChecked();
}

std::string PlantForm::reactor() const {
    return reactor_->currentText().toStdString();
}

void PlantForm::takeProjectTwin() {
    typedStrengths_.clear();
    volume_->clear();
    start_->setCurrentIndex(0);
    followTwin();
}

void PlantForm::followLog() {
    const auto& log = log_->log();
    // A newer copy of the same log keeps the answers.
    const std::vector<Meaning> meanings = log ? log->meanings : std::vector<Meaning>();
    if (std::exchange(meanings_, meanings) != meanings) {
        reactor_->clear();
        for (const std::string& name : log ? separateReactors(*log) : std::vector<std::string>())
            reactor_->addItem(toQString(name));
        flagged_->setCurrentIndex(-1);
        typedStrengths_.clear();
        for (QLineEdit* field : {volume_, methaneFraction_, testFrom_}) field->clear();
    }
    QStringList flags;
    for (const QualityFlag& flag :
         log ? flaggedInputs(*log, reactor()) : std::vector<QualityFlag>())
        flags << toQString(fmt::format("{} {}: {}", formatDay(flag.firstDay, log->table.calendar),
                                       flag.column, flag.problem));
    flags_->setPlainText(flags.join('\n'));
    followTwin();
}

void PlantForm::followTwin() {
    const auto& log = log_->log();
    twin_.reset();
    feeds_ = {};
    hasBiogas_ = false;
    QStringList comparable;
    about_->attempt([&] {
        if (!log) return;
        feeds_.feeds = streamsOf(*log, reactor());
        const Scenario& twin = twin_.emplace(
            tiedToLog(start_->currentIndex() == 0
                          ? document_.scenario()
                          : presetNamed(start_->currentData().toString().toStdString()),
                      *log, reactor(), feeds_.feeds));
        for (const std::size_t column : comparableColumns(*log, reactor(), *twin.model)) {
            comparable << toQString(log->table.columns[column].name);
            hasBiogas_ |= log->meanings[column].role == Role::Biogas;
        }
        volume_->setPlaceholderText(toQString(formatNumber(twin.parameters["volume"])));
        if (twin.methaneFraction && methaneFraction_->text().isEmpty())
            methaneFraction_->setText(toQString(formatNumber(*twin.methaneFraction)));
    });
    if (twin_)
        about_->showNote(
            toQString(fmt::format("{}: {} model, {} tank{}.", twin_->name, twin_->model->name,
                                  twin_->tanks(), twin_->tanks() == 1 ? "" : "s")));
    if (std::exchange(comparable_, comparable) != comparable) {
        std::vector<std::string> all;
        for (const QString& name : comparable) all.push_back(name.toStdString());
        measured_->setNames(comparable);
        measured_->check(all);
    }
    showStrengths();
    showFitted();
    showRows();
}

void PlantForm::showStrengths() {
    std::vector<std::vector<EditTable::Cell>> rows;
    for (const FeedStream& feed : feeds_.feeds) {
        const Parameter strength = feed.strength();
        const auto typed = typedStrengths_.find(strength.key);
        rows.push_back({{toQString(feed.name)},
                        {typed != typedStrengths_.end() || !twin_
                             ? typedStrengths_[strength.key]
                             : toQString(formatNumber(twinValue(*twin_, strength.key))),
                         true},
                        {toQString(strength.unit)}});
    }
    strengths_->setCells(rows);
    showRowsOf(*strengths_, std::min(6, static_cast<int>(rows.size())));
}

void PlantForm::showFitted() {
    fitKeys_.clear();
    if (twin_) {
        fitKeys_ = usualFitKeys(*twin_, feeds_);
        for (const Parameter& parameter : twin_->parameters.table()) {
            if (!parameter.whole && actsOnDrivenTwin(*twin_->model, parameter.key) &&
                std::ranges::count(fitKeys_, parameter.key) == 0)
                fitKeys_.push_back(parameter.key);
        }
    }
    std::vector<std::vector<EditTable::Cell>> rows;
    for (const std::string& key : fitKeys_) {
        auto& [whether, from, to] = requests_[key];
        if (whether.isEmpty()) whether = key.starts_with(kStrengthPrefix) ? tr("yes") : tr("no");
        rows.push_back(
            {{toQString(key)}, {whether, true, {tr("yes"), tr("no")}}, {from, true}, {to, true}});
    }
    fitted_->setCells(rows);
}

void PlantForm::showRows() {
    const bool tied = twin_.has_value();
    const bool fits = step() == kCalibrationStudy;
    const bool ahead = step() == kCatchUpStudy;
    const bool flagged = tied && !flags_->document()->isEmpty();
    for (const auto& [row, shown] : std::initializer_list<std::pair<QWidget*, bool>>{
             {reactor_, reactor_->count() > 0},
             {volume_, tied && !loggedVolumeM3(*log_->log(), reactor())},
             {methaneFraction_, tied && hasBiogas_ && !twin_->model->hasChemistry},
             {flagged_, flagged},
             {flags_, flagged && flagged_->currentIndex() < 0},
             {measured_, tied},
             {strengths_, tied},
             {propose_, fits},
             {fitted_, fits && !propose_->isChecked()},
             {testFrom_, fits},
             {load_, ahead},
             {whatIf_, ahead},
             {follow_, ahead}})
        form_->setRowVisible(row, shown);
    Q_EMIT changed();
}

Scenario PlantForm::answered(Scenario twin) const {
    if (const std::string typed = typedIn(*volume_); !typed.empty())
        twin.parameters.assign("volume=" + typed);
    if (const std::string typed = typedIn(*methaneFraction_); !typed.empty())
        twin.methaneFraction = parseTypedNumber(typed, "The methane fraction");
    for (const FeedStream& feed : feeds_.feeds) {
        const Parameter strength = feed.strength();
        if (const auto typed = typedStrengths_.find(strength.key); typed != typedStrengths_.end())
            setTwinValue(twin, strength.key, strength.parse(typed->second.toStdString()));
    }
    return twin;
}

TwinOptions PlantForm::options() const {
    const InputFile& log = *log_->required();
    if (!twin_) throw InputError("{}", about_->text().toStdString());
    TwinOptions options{.log = log,
                        .scenario = answered(*twin_),
                        .reactor = reactor(),
                        .measured = measured_->checked(),
                        .flagged = static_cast<Flagged>(flagged_->currentIndex() + 1),
                        .settings = settings_->values()};
    if (options.measured.empty() && !comparable_.isEmpty())
        throw InputError("Tick at least one column to compare the twin with.");
    if (std::ssize(options.measured) == comparable_.size()) options.measured.clear();
    if (step() == kCalibrationStudy) {
        options.testFrom = typedIn(*testFrom_);
        for (const std::string& key :
             propose_->isChecked() ? std::vector<std::string>() : fitKeys_) {
            const auto& [whether, from, to] = requests_.at(key);
            if (whether != tr("yes")) continue;
            options.fit.push_back(
                key + ((from + to).isEmpty() ? "" : ("=" + from + ":" + to).toStdString()));
        }
        if (options.fit.empty() && !propose_->isChecked())
            throw InputError("Choose at least one parameter to fit.");
    }
    if (step() == kCatchUpStudy) {
        if (!loadChange().isEmpty())
            options.whatIfs.push_back(fmt::format("load={}%", loadChange().toStdString()));
        if (!typedIn(*whatIf_).empty()) options.whatIfs.push_back(typedIn(*whatIf_));
    }
    return options;
}

}  // namespace digestwin
