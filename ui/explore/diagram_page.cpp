#include "ui/explore/diagram_page.h"

#include <QGridLayout>
#include <QLineEdit>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "studies/explore/diagram.h"
#include "ui/explore/study_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_panel.h"

namespace digestwin {
namespace {

class DiagramForm final : public ScenarioStudyForm {
public:
    DiagramForm(Document& document, Message* hint)
        : ScenarioStudyForm(document),
          settings_(new SettingsPanel(ParameterSet(diagramParameters()))),
          strengthLabel_(makeLabel()) {
        auto* grid = new QGridLayout;
        const auto addAxis = [&](QLabel* label, const QString& name, int row) {
            const Ends ends{makeField(tr("Lowest %1").arg(name)),
                            makeField(tr("Highest %1").arg(name))};
            grid->addWidget(label, row, 0);
            for (const int end : {0, 1}) {
                ends[end]->setPlaceholderText(tr("auto"));
                grid->addWidget(ends[end], row, 1 + end);
            }
            return ends;
        };
        rows().addWidget(settings_);
        rows().addWidget(makeLabel(tr("Axes, from and to"), "section"));
        rows().addLayout(grid);
        rows().addSpacing(8);
        rows().addWidget(hint);
        retention_ = addAxis(makeLabel(tr("Retention (d)")), tr("retention time"), 0);
        strength_ = addAxis(strengthLabel_, tr("strength"), 1);
        connect(settings_, &SettingsPanel::changed, this, &ScenarioStudyForm::changed);
        connect(&document, &Document::changed, this, &DiagramForm::followModel);
        followModel();
    }

private:
    using Ends = std::array<QLineEdit*, 2>;

    static std::optional<DiagramOptions::Span> spanIn(const Ends& ends, const std::string& name) {
        if (ends[0]->text().isEmpty() && ends[1]->text().isEmpty()) return std::nullopt;
        return parseSpan((ends[0]->text() + ":" + ends[1]->text()).toStdString(), name);
    }

    void followModel() {
        if (std::exchange(model_, scenario().model) == scenario().model) return;
        settings_->setDefaults(DiagramOptions(scenario()).settings);
        const std::string& unit = scenario().parameters.describe(model_->feeds[1].key).unit;
        strengthLabel_->setText(toQString(withUnit("Strength", unit)));
        for (QLineEdit* end : strength_) end->clear();
    }

    [[nodiscard]] Study study() const override {
        DiagramOptions options(scenario());
        options.settings = settings_->values();
        options.retentionDays = spanIn(retention_, "retention time");
        options.strength = spanIn(strength_, "strength");
        return diagramStudy(options);
    }

    SettingsPanel* settings_;
    QLabel* strengthLabel_;
    Ends retention_{}, strength_{};
    const Model* model_ = nullptr;
};

}  // namespace

FindingsPage* makeDiagramPage(Document& document, const std::function<void()>& loaded) {
    auto* hint = new Message("Diagram hint");
    FindingsPage* page = (new DiagramForm(document, hint))
                             ->makePage({QObject::tr("Draw"),
                                         QObject::tr("See where the plant works, where it sours, "
                                                     "and where it washes out."),
                                         QObject::tr("Draw the diagram"), "Diagram message"});
    const auto invite = [hint] {
        hint->showNote(QObject::tr("Click a point of the diagram to load it into the twin."));
    };
    QObject::connect(page, &FindingsPage::presented, hint, invite);
    const auto load = [&document, page, loaded](double retentionDays, double strength) {
        const std::optional<Scenario>& drawn = page->view().findings()->scenario;
        if (!drawn || drawn->model != document.scenario().model)
            throw InputError("The twin now has another model. Draw the diagram again.");
        document.edit(QObject::tr("Load a point of the diagram"),
                      atOperatingPoint(document.scenario(), retentionDays, strength));
        loaded();
    };
    QObject::connect(&page->view(), &FindingsView::picked, hint,
                     [=](const std::string& figure, double x, double y) {
                         if (figure != "diagram") return;
                         hint->attempt([&] {
                             load(x, y);
                             invite();
                         });
                     });
    return page;
}

}  // namespace digestwin
