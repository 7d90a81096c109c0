#include "ui/train/train_form.h"

#include <QFormLayout>
#include <QPushButton>

#include "core/qt_text.h"
#include "core/text.h"
#include "studies/forecast/candidates.h"
#include "ui/study/log_choice.h"
#include "ui/train/log_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_panel.h"

namespace digestwin {
namespace {

enum SourcePlace : std::uint8_t { TwinSource, PublishedSource, FirstLog };

}  // namespace

TrainForm::TrainForm(const Document& document)
    : document_(document),
      source_(makeChoice(
          tr("Data"), {tr("The twin's scenario (synthetic)"), tr("The swine farm (synthetic)")})),
      about_(new Message("About the data")),
      surrogateForm_(new QWidget),
      recipe_(makeChoice(tr("Recipe"))),
      settings_(new SettingsPanel(recipes().front().settings)),
      logForm_(new LogForm) {
    for (const Recipe& recipe : recipes()) recipe_->addItem(toQString(recipe.name));
    auto* aboutRecipe = new Message("About the recipe");
    aboutRecipe->showNote(toQString(recipes().front().description));
    QFormLayout* surrogate = makeForm(surrogateForm_);
    surrogate->addRow(tr("Recipe"), recipe_);
    surrogate->addRow(aboutRecipe);
    surrogate->addRow(settings_);

    QPushButton* picker = makeButton(tr("Open a plant log…"));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makeLabel(tr("Data"), "heading"));
    for (QWidget* widget :
         std::initializer_list<QWidget*>{source_, about_, picker, surrogateForm_, logForm_}) {
        layout->addWidget(widget);
    }
    layout->addStretch();

    connect(picker, &QPushButton::clicked, this, &TrainForm::logWanted);
    connect(&document, &Document::logsChanged, this, &TrainForm::listLogs);
    connect(source_, &QComboBox::currentIndexChanged, this, &TrainForm::showSource);
    connect(recipe_, &QComboBox::currentIndexChanged, this, [this, aboutRecipe](int index) {
        aboutRecipe->showNote(toQString(recipes().at(index).description));
        settings_->setDefaults(recipes().at(index).settings);
    });
    connect(settings_, &SettingsPanel::changed, this, &TrainForm::changed);
    connect(logForm_, &LogForm::changed, this, &TrainForm::changed);
    connect(&document, &Document::changed, this, [this] {
        if (source_->currentIndex() == TwinSource) showSource();
    });
    listLogs(document.project().logs.empty() ? nullptr : document.project().logs.back());
}

bool TrainForm::forecasting() const {
    return file_ && !isSimulatedRun(file_->table);
}

void TrainForm::listLogs(const std::shared_ptr<const InputFile>& added) {
    const auto& logs = document_.project().logs;
    const auto chosen = std::ranges::find(logs, added ? added : file_);
    const int scenario = source_->currentIndex() == PublishedSource ? PublishedSource : TwinSource;
    const QSignalBlocker blocker(source_);
    while (source_->count() > FirstLog) source_->removeItem(FirstLog);
    for (const auto& log : logs) source_->addItem(toQString(log->name()));
    source_->setCurrentIndex(
        chosen == logs.end() ? scenario : FirstLog + static_cast<int>(chosen - logs.begin()));
    showSource();
}

void TrainForm::showSource() {
    const int source = source_->currentIndex();
    const auto file = source >= FirstLog ? document_.project().logs.at(source - FirstLog) : nullptr;
    if (std::exchange(file_, file) != file && forecasting()) logForm_->setLog(file_);
    if (file_) {
        about_->showNote(extentOf(file_->table) + " " +
                         toQString(joined(file_->notes, " ")).left(500));
    } else {
        about_->showNote(source == TwinSource
                             ? tr("The Twin page's scenario, run for the recipe's days.")
                             : tr("The published datasets, from the swine-farm preset."));
    }
    const bool fromFile = file_ || (source == TwinSource && document_.scenario().recordedFeed);
    settings_->lock("days", fromFile ? tr("The days come from the file.") : QString());
    surrogateForm_->setVisible(!forecasting());
    logForm_->setVisible(forecasting());
    Q_EMIT changed();
}

TrainingRequest TrainForm::request() const {
    if (forecasting()) {
        ForecastOptions forecast = logForm_->options();
        if (!document_.scenario().feedStrengths.empty() && needsTwin(forecast))
            forecast.twin = document_.scenario();
        return forecast;
    }
    SurrogateOptions options{.recipe = recipes().at(recipe_->currentIndex())};
    options.recipe.settings = settings_->values();
    if (source_->currentIndex() == TwinSource) {
        options.data = document_.scenario();
        options.seed = document_.scenario().seed;
    } else if (file_) {
        options.data = *file_;
    }
    return options;
}

}  // namespace digestwin
