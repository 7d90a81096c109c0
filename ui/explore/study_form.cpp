#include "ui/explore/study_form.h"

#include <QLineEdit>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/widgets/controls.h"

namespace digestwin {

ScenarioStudyForm::ScenarioStudyForm(Document& document)
    : document_(document), rows_(new QVBoxLayout) {
    auto* about = new Message(tr("Scenario of the study"));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makeLabel(tr("Plant"), "section"));
    layout->addWidget(about);
    layout->addLayout(rows_);
    layout->addStretch();
    const auto describe = [this, about] {
        about->showNote(tr("As on the Twin page: the %1 model, for %2 days.")
                            .arg(toQString(scenario().model->name))
                            .arg(scenario().days()));
    };
    connect(&document, &Document::changed, this, describe);
    connect(&document, &Document::changed, this, &ScenarioStudyForm::changed);
    describe();
}

FindingsPage* ScenarioStudyForm::makePage(const StudyPage::Words& words) {
    auto* page = new FindingsPage(document_, this, words, [this] { return study(); });
    connect(this, &ScenarioStudyForm::changed, page, &StudyPage::formChanged);
    return page;
}

QLineEdit* ScenarioStudyForm::makeField(const QString& name) const {
    auto* field = new QLineEdit;
    setName(*field, name);
    field->setAlignment(Qt::AlignRight);
    field->setMinimumWidth(40);
    connect(field, &QLineEdit::textEdited, this, &ScenarioStudyForm::changed);
    return field;
}

}  // namespace digestwin
