#include "ui/plan/library_view.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/files.h"
#include "core/named.h"
#include "core/qt_text.h"
#include "ui/figures/figure_panel.h"
#include "ui/plan/user_library.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/edit_table.h"
#include "ui/widgets/file_dialogs.h"

namespace digestwin {
namespace {

enum FactColumn : std::uint8_t { ValueColumn = 1, LowColumn, HighColumn, SourceColumn };

QStringList libraryFilters() {
    return {QObject::tr("Feedstock library (*.toml)")};
}

}  // namespace

LibraryView::LibraryView()
    : names_(new QListWidget),
      newName_(new QLineEdit),
      error_(new Message("Library error")),
      facts_(new EditTable(tr("Feedstock values"),
                           {tr("Property"), tr("Value"), tr("Span from"), tr("to"), tr("Source")},
                           {26, 10, 11, 10})),
      panels_{new FigurePanel("feedstock-daily", Dress::Labelled),
              new FigurePanel("feedstock-cumulative", Dress::Labelled)} {
    facts_->setFixedHeight(static_cast<int>(
        facts_->horizontalHeader()->sizeHint().height() +
        std::ssize(Feedstock::kProperties) * facts_->verticalHeader()->defaultSectionSize() + 4));
    QWidget* right =
        makePage({{{{error_, 1}}, 0}, {{{facts_, 1}}, 0}, {{{panels_[0], 1}, {panels_[1], 1}}}});
    right->layout()->setContentsMargins(0, 8, 8, 8);
    layOutPage(*this, makeSidebar(makeSidebarContent()), right);
    connect(names_, &QListWidget::currentRowChanged, this, &LibraryView::showEntry);
    connect(facts_, &EditTable::edited, this, &LibraryView::editFact);
}

QWidget* LibraryView::makeSidebarContent() {
    setName(*names_, tr("Feedstock names"));
    setName(*newName_, tr("New feedstock"));
    newName_->setPlaceholderText(tr("Type a new name, and press Enter"));
    QPushButton* remove = makeButton(tr("Remove feedstock"));
    QPushButton* load = makeButton(tr("Add from a file…"));
    QPushButton* save = makeButton(tr("Export the library…"));
    auto* hint = new Message("Library hint");
    hint->showNote(
        tr("A feed column takes the entry that its heading names, or the one that you choose on "
           "the Train page. Calibration keeps within its spans."));
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{hint, names_, newName_, remove, load, save})
        layout->addWidget(widget);

    connect(newName_, &QLineEdit::returnPressed, this, [this] {
        const std::string name = newName_->text().trimmed().toStdString();
        change(name, [&](FeedstockLibrary& library) {
            if (std::ranges::count(library, name, &Feedstock::name) == 0)
                addFeedstock(library, Feedstock::assumed(name));
            newName_->clear();
        });
    });
    connect(remove, &QPushButton::clicked, this, [this] {
        const std::string name = chosenName();
        const auto erase = [this, name] {
            change({}, [&](FeedstockLibrary& library) {
                std::erase_if(library, [&](const Feedstock& entry) { return entry.name == name; });
            });
        };
        askUser(this, tr("Remove feedstock"),
                tr("Remove %1 from your library?").arg(toQString(name)),
                {{tr("Remove"), erase}, {tr("Keep")}});
    });
    connect(load, &QPushButton::clicked, this, [this] {
        askToOpen(this, tr("Add feedstocks"), libraryFilters(), [this](const std::string& path) {
            change(chosenName(), [&](FeedstockLibrary& library) {
                for (Feedstock& entry : feedstocksFromToml(readTextFile(path), path))
                    addFeedstock(library, std::move(entry));
            });
        });
    });
    connect(save, &QPushButton::clicked, this, [this] {
        askToSave(this, tr("Export the library"), libraryFilters(), "feedstocks",
                  [](const std::string& path) { writeFile(path, toToml(userLibrary())); });
    });
    return content;
}

void LibraryView::showEvent(QShowEvent* /*event*/) {
    error_->attempt([this] { reload(chosenName()); });
}

std::string LibraryView::chosenName() const {
    return names_->currentRow() < 0 ? "" : library_.at(names_->currentRow()).name;
}

void LibraryView::change(const std::string& shown,
                         const std::function<void(FeedstockLibrary&)>& edit) {
    error_->attempt([&] {
        changeUserLibrary(edit);
        reload(shown);
    });
    showEntry();
}

void LibraryView::editFact(int row, int column, const QString& text) {
    const std::string name = chosenName();
    change(name, [&](FeedstockLibrary& library) {
        Feedstock entry = named(library, name, &Feedstock::name, "feedstock");
        Feedstock::Fact& fact = entry.facts.at(row);
        if (column == SourceColumn) {
            fact.source = text == tr("assumption") ? "" : text.toStdString();
        } else if (const double number =
                       parseTypedNumber(text.toStdString(), Feedstock::kProperties.at(row).label);
                   column == ValueColumn) {
            // The old source does not vouch for a new value, and a span grows to hold it.
            if (number != fact.value)
                fact = {number, std::min(fact.low, number), std::max(fact.high, number)};
        } else {
            (column == LowColumn ? fact.low : fact.high) = number;
        }
        addFeedstock(library, std::move(entry));
    });
}

void LibraryView::reload(const std::string& shown) {
    library_ = userLibrary();
    const QSignalBlocker blocker(names_);
    names_->clear();
    for (const Feedstock& entry : library_) names_->addItem(toQString(entry.name));
    const auto place = std::ranges::find(library_, shown, &Feedstock::name);
    names_->setCurrentRow(place == library_.end() ? 0 : static_cast<int>(place - library_.begin()));
    showEntry();
}

void LibraryView::showEntry() {
    std::vector<std::vector<EditTable::Cell>> cells;
    const bool chosen = names_->currentRow() >= 0;
    for (FigurePanel* panel : panels_) panel->setVisible(chosen);
    if (chosen) {
        const Feedstock& entry = library_.at(names_->currentRow());
        const Sheet sheet = sheetOf(FeedstockLibrary{entry});
        for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
            const std::vector<std::string> texts = sheet.cells(row);
            const bool spanned = row >= Feedstock::Yield;
            cells.push_back({{toQString(texts[1])},
                             {toQString(texts[2]), true},
                             {toQString(texts[3]), spanned},
                             {toQString(texts[4]), spanned},
                             {toQString(texts[5]), true}});
        }
        const std::vector<Figure> figures = figuresOf(entry);
        for (std::size_t i = 0; i < panels_.size(); ++i) panels_.at(i)->setFigure(figures[i]);
    }
    facts_->setCells(cells);
}

}  // namespace digestwin
