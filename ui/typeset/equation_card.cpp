#include "ui/typeset/equation_card.h"

#include <QPainter>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/typeset/formula.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

class FormulaView final : public QWidget {
public:
    explicit FormulaView(const Equation& equation) : tex_(toQString(equation.tex)) {
        setName(*this, toQString(equation.title));
        setAccessibleDescription(Formula(tex_, font()).spoken());
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

    [[nodiscard]] QSize sizeHint() const override {
        return Formula(tex_, font()).size().toSize() + QSize(0, 4);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Formula formula(tex_, font());
        const double scale = std::min(1.0, width() / formula.size().width());
        QPainter painter(this);
        painter.translate((width() - scale * formula.size().width()) / 2, 0);
        painter.scale(scale, scale);
        formula.paint(painter, palette());
    }

private:
    QString tex_;
};

}  // namespace

EquationCard::EquationCard() {
    setProperty("role", "card");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 5, 8, 3);
    layout->setSpacing(2);
    hide();
}

void EquationCard::present(const std::vector<Equation>& equations) {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    for (const Equation& equation : equations) {
        auto* title = new Message("Equation title");
        layout()->addWidget(title);
        title->showNote(toQString(equation.title));
        layout()->addWidget(new FormulaView(equation));
    }
    setVisible(!equations.empty());
}

}  // namespace digestwin
