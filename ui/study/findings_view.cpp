#include "ui/study/findings_view.h"

#include <algorithm>
#include <map>

#include <QFontDatabase>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "core/text.h"
#include "studies/manifest.h"
#include "studies/report/run_figures.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/lazy_tabs.h"
#include "ui/widgets/sheet_view.h"

namespace digestwin {
namespace {

QPlainTextEdit* makeText(const QString& name, const std::string& text) {
    QPlainTextEdit* page = makeTextPage(name);
    page->setPlainText(toQString(text));
    return page;
}

}  // namespace

FindingsView::FindingsView()
    : top_(new QHBoxLayout), title_(makeLabel({}, "heading")), decision_(makeLabel()) {
    title_->setObjectName("Result title");
    decision_->setObjectName("Decision");
    title_->setWordWrap(true);
    decision_->setWordWrap(true);
    top_->addWidget(title_, 1);
    top_->addWidget(makeSaveButton());
    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* summary = new QVBoxLayout(card);
    summary->setContentsMargins(10, 6, 8, 6);
    summary->setSpacing(2);
    summary->addLayout(top_);
    summary->addWidget(decision_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(card);
}

void FindingsView::addControl(QWidget* control) {
    top_->insertWidget(top_->count() - 1, control);
}

void FindingsView::addPage(const QString& title,
                           std::function<QWidget*(const SharedFindings&)> make) {
    pages_.emplace_back(title, std::move(make));
}

void FindingsView::present(SharedFindings findings) {
    const QString shown = tabs_ != nullptr ? tabs_->tabText(tabs_->currentIndex()) : QString();
    delete std::exchange(tabs_, new LazyTabs(tr("Results")));
    findings_ = std::move(findings);
    title_->setText(toQString(findings_->title) +
                    (findings_->table.synthetic ? tr(" (synthetic data)") : QString()));
    decision_->setText(toQString(findings_->decision));

    std::vector<std::string> sections;
    for (const Exhibit& exhibit : findings_->exhibits) {
        const std::string& section = exhibit.place.section;
        if (section.empty() || std::ranges::count(sections, section) > 0) continue;
        sections.push_back(section);
        tabs_->setPage(toQString(section), [this, section] { return makeSection(section); });
        if (sections.size() > 1) continue;
        for (const auto& page : pages_)
            tabs_->setPage(page.first, [this, make = page.second] { return make(findings_); });
    }
    tabs_->setPage(tr("Notes (%1)").arg(findings_->notes.size()),
                   [this] { return makeText(tr("Notes"), joined(findings_->notes, "\n\n")); });
    tabs_->setPage(tr("Manifest"), [this] {
        QPlainTextEdit* page = makeText(tr("Manifest"), toText(findings_->manifest));
        page->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        return page;
    });
    for (int index = 0; index < tabs_->count(); ++index) {
        if (tabs_->tabText(index) == shown) tabs_->setCurrentIndex(index);
    }
    dynamic_cast<QBoxLayout&>(*layout()).addWidget(tabs_, 1);
}

std::vector<Figure> FindingsView::allFigures() const {
    return allFiguresOf(*findings_);
}

QWidget* FindingsView::makeSaveButton() {
    QPushButton* button = makeButton(tr("Save"));
    auto* menu = new QMenu(button);
    menu->addAction(tr("Main table…"), this, [this] {
        askToSaveText(this, tr("Main table"), textOf(findings_->manifest["study"]).c_str(),
                      findings_->source, [findings = findings_] { return findings->csv(); });
    });
    menu->addAction(tr("Summary and manifest…"), this, [this] {
        askToSaveText(
            this, tr("Summary and manifest"), "summary", findings_->source,
            [findings = findings_] { return toText(toJson(*findings)); }, tr("JSON file (*.json)"));
    });
    menu->addAction(tr("All figures…"), this, [this] { askToExportAll(this, allFigures()); });
    button->setMenu(menu);
    return button;
}

QWidget* FindingsView::makeSection(const std::string& section) {
    const std::vector<Exhibit>& all = findings_->exhibits;
    std::map<int, PageRow> rows;
    for (auto first = all.begin(); first != all.end();) {
        const auto last = std::find_if(first + 1, all.end(), [&](const Exhibit& next) {
            return !next.place.alternative || next.content.index() != first->content.index();
        });
        if (first->place.section == section)
            rows[first->place.row].widgets.emplace_back(makeCard({first, last}),
                                                        first->place.width);
        first = last;
    }
    std::vector<PageRow> ordered;
    for (auto& [number, row] : rows) ordered.push_back(std::move(row));
    return makePage(ordered);
}

QWidget* FindingsView::makeCard(std::span<const Exhibit> choices) {
    const QString name = toQString(choices.front().id());
    QComboBox* choice = nullptr;
    if (choices.size() > 1) {
        choice = makeChoice(name + " choice");
        for (const Exhibit& exhibit : choices) choice->addItem(toQString(exhibit.title()));
    }
    const auto chosen = [choices, choice]() -> const Exhibit& {
        return choices[choice != nullptr ? choice->currentIndex() : 0];
    };

    QWidget* card = nullptr;
    std::function<void()> show;
    if (std::holds_alternative<Figure>(choices.front().content)) {
        auto* panel = new FigurePanel(name, Dress::Labelled, choice);
        connect(panel, &FigurePanel::picked, this,
                [this, chosen](double x, double y) { Q_EMIT picked(chosen().id(), x, y); });
        show = [panel, chosen] {
            panel->setFigure(std::get<Figure>(chosen().content));
            panel->zoomTo(std::nullopt);
        };
        card = panel;
    } else {
        const auto save = [this, chosen](QWidget* parent) {
            const auto& sheet = std::get<Sheet>(chosen().content);
            askToSaveText(parent, toQString(sheet.title), toQString(sheet.id), findings_->source,
                          [findings = findings_, &sheet] { return findings->csvOf(sheet); });
        };
        auto* view = new SheetView(name, save, choice, textOf(findings_->facts["model"]));
        if (choice != nullptr) view->hideTitle();
        show = [view, chosen] { view->present(std::get<Sheet>(chosen().content)); };
        card = view;
    }
    if (choice != nullptr) connect(choice, &QComboBox::currentIndexChanged, card, show);
    show();
    return card;
}

}  // namespace digestwin
