#include "ui/explore/ensemble_page.h"

#include <list>

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include "core/qt_text.h"
#include "core/text.h"
#include "studies/explore/ensemble.h"
#include "ui/explore/study_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_panel.h"

namespace digestwin {
namespace {

class EnsembleForm final : public ScenarioStudyForm {
public:
    EnsembleForm(Document& document, Design design)
        : ScenarioStudyForm(document),
          design_(design),
          list_(new QVBoxLayout),
          add_(makeButton(tr("Add a parameter"))),
          settings_(new SettingsPanel(ParameterSet(ensembleParameters(design)))),
          output_(makeChoice(tr("Another output"))) {
        rows().addWidget(makeLabel(tr("Parameters that vary"), "section"));
        rows().addLayout(list_);
        rows().addWidget(add_);
        rows().addWidget(settings_);
        rows().addWidget(makeLabel(tr("Also record"), "section"));
        rows().addWidget(output_);
        connect(add_, &QPushButton::clicked, this, [this] { addRow(nextKey()); });
        connect(settings_, &SettingsPanel::changed, this, &ScenarioStudyForm::changed);
        connect(output_, &QComboBox::activated, this, &ScenarioStudyForm::changed);
        connect(&document, &Document::changed, this, &EnsembleForm::followScenario);
        followScenario();
    }

private:
    struct Row {
        QWidget* holder;
        QComboBox* key;
        QLineEdit* low;
        QLineEdit* high;
        QLabel* unit;
        QCheckBox* logarithmic;
        bool typed = false;  ///< Until then, its range follows the twin's value.

        [[nodiscard]] std::string chosen() const { return key->currentText().toStdString(); }
    };

    /// The first parameter that has no row yet.
    [[nodiscard]] std::string nextKey() const {
        for (const Parameter& parameter : scenario().parameters.table()) {
            if (std::ranges::count(ranges_, parameter.key, &Row::chosen) == 0) return parameter.key;
        }
        return {};
    }

    void suggest(Row& row) {
        const Parameter& parameter = scenario().parameters.describe(row.chosen());
        const Range range = Range::around(parameter, scenario().parameters[parameter.key],
                                          design_ == Design::Sweep ? 0.5 : 0.2);
        row.low->setText(toQString(formatNumber(range.low)));
        row.high->setText(toQString(formatNumber(range.high)));
        row.unit->setText(toQString(typesetUnit(parameter.unit)));
        row.key->setToolTip(plainToolTip(toQString(parameter.help)));
        row.typed = false;
    }

    void addRow(const std::string& key) {
        const QString number = QString::number(++made_);
        Row& row = ranges_.emplace_back(
            Row{new QWidget, makeChoice(tr("Parameter %1").arg(number)),
                makeField(tr("Lowest %1").arg(number)), makeField(tr("Highest %1").arg(number)),
                makeLabel(), makeSwitch(tr("log"), tr("Spread it evenly by ratios"))});
        for (const Parameter& parameter : scenario().parameters.table()) {
            if (Range::canVary(parameter.key)) row.key->addItem(toQString(parameter.key));
        }
        row.key->setCurrentText(toQString(key));
        QToolButton* remove = makeIconButton(tr("Remove parameter %1").arg(number), "remove");
        auto* grid = new QGridLayout(row.holder);
        grid->setContentsMargins(0, 0, 0, 4);
        grid->setSpacing(3);
        grid->addWidget(row.key, 0, 0, 1, 3);
        grid->addWidget(row.logarithmic, 0, 3);
        grid->addWidget(remove, 0, 4);
        grid->addWidget(row.low, 1, 0);
        grid->addWidget(makeLabel(tr("to")), 1, 1);
        grid->addWidget(row.high, 1, 2);
        grid->addWidget(row.unit, 1, 3, 1, 2);
        list_->addWidget(row.holder);
        suggest(row);

        connect(row.key, &QComboBox::currentIndexChanged, this, [this, &row] {
            suggest(row);
            Q_EMIT changed();
        });
        for (const QLineEdit* field : {row.low, row.high})
            connect(field, &QLineEdit::textEdited, this, [&row] { row.typed = true; });
        connect(row.logarithmic, &QCheckBox::toggled, this, &ScenarioStudyForm::changed);
        connect(remove, &QToolButton::clicked, this, [this, &row] { removeRow(row); });
        rowsChanged();
    }

    void removeRow(const Row& row) {
        row.holder->hide();
        row.holder->deleteLater();
        ranges_.remove_if([&](const Row& other) { return &other == &row; });
        rowsChanged();
    }

    void rowsChanged() {
        add_->setEnabled(ranges_.size() < mostRangesOf(design_));
        Q_EMIT changed();
    }

    void followScenario() {
        const bool newModel = std::exchange(model_, scenario().model) != scenario().model;
        if (newModel) {
            while (!ranges_.empty()) removeRow(ranges_.back());
            made_ = 0;
            for (int left = design_ == Design::Sweep ? 1 : 4; left > 0; --left)
                addRow(design_ == Design::Sweep ? "Q_in" : nextKey());
        }
        for (Row& row : ranges_) {
            if (!row.typed) suggest(row);
        }
        if (std::exchange(tanks_, scenario().tanks()) == scenario().tanks() && !newModel) return;
        output_->clear();
        output_->addItem(tr("Nothing more"));
        for (const Output& output : outputsOf(scenario()))
            output_->addItem(toQString(output.label), toQString(output.name));
    }

    [[nodiscard]] Study study() const override {
        EnsembleOptions options(scenario(), design_);
        options.settings = settings_->values();
        for (const Row& row : ranges_) {
            const auto [low, high] =
                parseSpan((row.low->text() + ":" + row.high->text()).toStdString(), row.chosen());
            options.ranges.push_back({row.chosen(), low, high, row.logarithmic->isChecked()});
        }
        if (output_->currentIndex() > 0)
            options.moreOutputs.push_back(output_->currentData().toString().toStdString());
        return ensembleStudy(options);
    }

    Design design_;
    QVBoxLayout* list_;
    QPushButton* add_;
    SettingsPanel* settings_;
    QComboBox* output_;
    std::list<Row> ranges_;
    int made_ = 0;
    const Model* model_ = nullptr;
    int tanks_ = 0;
};

}  // namespace

FindingsPage* makeEnsemblePage(Document& document, Design design) {
    const std::array<StudyPage::Words, 3> words{
        {{QObject::tr("Run the members"),
          QObject::tr("See how far the plant may stray, over uncertain parameters and feed."),
          QObject::tr("Run an ensemble"), "Ensemble message"},
         {QObject::tr("Rank"), QObject::tr("See which parameters the results depend on most."),
          QObject::tr("Rank the parameters"), "Sensitivity message"},
         {QObject::tr("Sweep"), QObject::tr("See how the results follow one or two parameters."),
          QObject::tr("Run a sweep"), "Sweep message"}}};
    return (new EnsembleForm(document, design))
        ->makePage(words.at(static_cast<std::size_t>(design)));
}

}  // namespace digestwin
