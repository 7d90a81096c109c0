#include "ui/twin/scenario_form.h"

#include <limits>

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>

#include "core/files.h"
#include "core/qt_text.h"
#include "process/feed_description.h"
#include "process/scenario_file.h"
#include "studies/scenario_io.h"
#include "ui/plan/user_library.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/settings_dialog.h"

namespace digestwin {
namespace {

enum FeedChoice : std::uint8_t { RandomFeed, ConstantFeed, FileFeed };

}  // namespace

ScenarioForm::ScenarioForm(Document& document)
    : document_(document),
      preset_(makeChoice(tr("Preset"))),
      feed_(makeChoice(tr("Feed"), {tr("Random"), tr("Constant"), QString()})),
      seed_(new Unwheeled<QDoubleSpinBox>),
      steady_(new QCheckBox(tr("Start from steady state"))),
      description_(new Message("Scenario description")),
      message_(new Message("Scenario message")) {
    preset_->setMaxVisibleItems(20);
    for (const std::string& name : presetNames()) preset_->addItem(toQString(name));
    // A whole-number spin box would not hold every seed.
    setName(*seed_, tr("Seed"));
    seed_->setDecimals(0);
    seed_->setMaximum(std::numeric_limits<Seed>::max());
    seed_->setKeyboardTracking(false);
    seed_->setFocusPolicy(Qt::StrongFocus);
    seed_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 9);
    seed_->setToolTip(tr("The same seed gives the same random feed"));
    setName(*steady_, steady_->text());
    steady_->setToolTip(tr("Let the start states settle on the mean feed before day 0"));

    auto* feedRow = new QHBoxLayout;
    feedRow->addWidget(feed_, 1);
    feedRow->addWidget(makeLabel(tr("Seed")));
    feedRow->addWidget(seed_);
    QFormLayout* form = makeForm(this);
    form->addRow(tr("Preset"), preset_);
    form->addRow(description_);
    form->addRow(tr("Feed"), feedRow);
    QPushButton* describe = makeButton(tr("Feedstock…"));
    describe->setToolTip(
        tr("Set the feed from an entry of the library, or from its VS, make-up and ammonia"));
    connect(describe, &QPushButton::clicked, this, &ScenarioForm::describeFeed);
    auto* startRow = new QHBoxLayout;
    startRow->addWidget(steady_, 1);
    startRow->addWidget(describe);
    form->addRow(startRow);
    form->addRow(message_);

    connect(preset_, &QComboBox::textActivated, this, [this](const QString& name) {
        message_->attempt([&] { document_.load(presetNamed(name.toStdString())); });
    });
    connect(feed_, &QComboBox::activated, this, &ScenarioForm::chooseFeed);
    connect(seed_, &QDoubleSpinBox::valueChanged, this, [this](double seed) {
        edit(tr("Change seed"),
             [&](Scenario& scenario) { scenario.seed = static_cast<Seed>(seed); });
    });
    connect(steady_, &QCheckBox::clicked, this, [this](bool steady) {
        edit(tr("Change start"), [&](Scenario& scenario) { scenario.steadyStart = steady; });
    });
    connect(&document, &Document::replaced, this, [this] { reading_.abandon(); });
    connect(&document, &Document::changed, this, &ScenarioForm::refresh);
    refresh();
}

void ScenarioForm::refresh() {
    const Scenario& scenario = document_.scenario();
    preset_->setPlaceholderText(toQString(scenario.name));
    preset_->setCurrentIndex(preset_->findText(toQString(scenario.name)));
    description_->showNote(toQString(scenario.description).left(400));
    const auto& recorded = scenario.recordedFeed;
    feed_->setItemText(FileFeed,
                       recorded ? toQString(fileName(recorded->path)) : tr("From a file…"));
    const FeedChoice generated = scenario.randomFeed ? RandomFeed : ConstantFeed;
    feed_->setCurrentIndex(recorded ? FileFeed : generated);
    const QSignalBlocker blocker(seed_);
    seed_->setValue(scenario.seed);
    steady_->setChecked(scenario.steadyStart);
}

void ScenarioForm::chooseFeed(int index) {
    if (index == FileFeed) {
        refresh();
        askToOpen(this, tr("Open feed file"), tableFilters(),
                  [this](const std::string& path) { openFeed(path); });
        return;
    }
    edit(tr("Change feed"), [&](Scenario& scenario) {
        scenario.recordedFeed.reset();
        scenario.randomFeed = index == RandomFeed;
    });
}

void ScenarioForm::describeFeed() {
    message_->attempt([this] {
        const FeedstockLibrary library = userLibrary();
        QComboBox* choice = makeChoice(tr("Library entry"));
        choice->setPlaceholderText(tr("Start from an entry of the library"));
        for (const Feedstock& entry : library) choice->addItem(toQString(entry.name));
        SettingsPanel* panel = askForSettings(
            this, tr("Feedstock"),
            tr("This sets the model's feed, but not its flow. Lower the VS of a solid feed that is "
               "diluted."),
            tr("Feed this"), ParameterSet(feedDescriptionParameters()),
            [this](const ParameterSet& values) {
                Scenario next = document_.scenario();
                next.describeFeed(values);
                document_.edit(tr("Change feedstock"), std::move(next));
            },
            choice);
        connect(choice, &QComboBox::activated, panel, [panel, library](int entry) {
            panel->setDefaults(library.at(entry).description());
        });
    });
}

void ScenarioForm::openFeed(const std::string& path) {
    reading_.start(
        [path, fed = document_.scenario()](const Job::Link&) {
            Scenario scenario = fed;
            attachFeedFile(scenario, path);
            return scenario;
        },
        [this](const std::shared_ptr<const Scenario>& fed) {
            if (fed->model != document_.scenario().model) return;
            // Only the feed is taken over, as sliders may have moved meanwhile.
            edit(tr("Open feed file"), [&](Scenario& scenario) {
                scenario.recordedFeed = fed->recordedFeed;
                for (const char* key : {"days", "first_day"})
                    scenario.parameters.set(key, fed->parameters[key]);
            });
        },
        [this](const QString& message) { message_->showError(message); });
}

void ScenarioForm::openScenario(const std::string& path) {
    reading_.start([path](const Job::Link&) { return loadScenario(path); },
                   [this](const std::shared_ptr<const Scenario>& scenario) {
                       message_->attempt([&] { document_.load(*scenario); });
                   },
                   [this](const QString& message) { message_->showError(message); });
}

void ScenarioForm::edit(const QString& name, const std::function<void(Scenario&)>& change) {
    message_->attempt([&] {
        Scenario next = document_.scenario();
        change(next);
        document_.edit(name, std::move(next));
    });
    refresh();
}

}  // namespace digestwin
