#include "ui/plan/batch_view.h"

#include <QPushButton>
#include <QVBoxLayout>

#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "ui/figures/figure_panel.h"
#include "ui/plan/user_library.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/sheet_view.h"

namespace digestwin {

BatchView::BatchView()
    : substrate_(makeChoice(tr("Substrate"))),
      add_(makeButton(tr("Add to the library"), "primary")),
      message_(new Message("Batch message")),
      figure_(new FigurePanel("batch-test", Dress::Labelled)),
      sheet_(new SheetView("batch-fits", [this](QWidget* parent) {
          askToSave(parent, tr("Fits"), {tr("CSV table (*.csv)")}, "fits",
                    [this](const std::string& path) {
                        for (const std::string& input : {volumes_, bottles_})
                            requireDistinct(path, input);
                        writeFile(path, toCsv(result_->sheet(), {}, false));
                    });
      })) {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    addFileButton(*layout, tr("Open the methane…"),
                  tr("The time, and a column of cumulative methane for each bottle."), volumes_);
    addFileButton(*layout, tr("Open the bottles…"),
                  tr("A row for each bottle: its name, its substrate, its inoculum, and the grams "
                     "of substrate VS, which are 0 for a blank."),
                  bottles_);
    for (QWidget* widget : std::initializer_list<QWidget*>{substrate_, add_, message_})
        layout->addWidget(widget);
    layout->addStretch();
    QWidget* right = makePage({{{{figure_, 1}}}, {{{sheet_, 1}}}});
    right->layout()->setContentsMargins(0, 8, 8, 8);
    layOutPage(*this, makeSidebar(content), right);
    connect(add_, &QPushButton::clicked, this, &BatchView::addToLibrary);
    fit();
}

void BatchView::addFileButton(QLayout& layout, const QString& name, const QString& help,
                              std::string& path) {
    QPushButton* button = makeButton(name);
    auto* about = new Message(name + " help");
    about->showNote(help);
    layout.addWidget(button);
    layout.addWidget(about);
    connect(button, &QPushButton::clicked, this, [=, this, &path] {
        askToOpen(this, name, tableFilters(), [=, this, &path](const std::string& chosen) {
            path = chosen;
            about->showNote(toQString(fileName(chosen)) + ". " + help);
            fit();
        });
    });
}

void BatchView::fit() {
    const std::initializer_list<QWidget*> results{substrate_, add_, figure_, sheet_};
    for (QWidget* widget : results) widget->hide();
    if (volumes_.empty() || bottles_.empty()) return;
    job_.start(
        [volumes = volumes_, bottles = bottles_](const Job::Link&) {
            return fitBatchTest({Source::ofFile(volumes), Source::ofFile(bottles)});
        },
        [this, shown = std::vector(results)](const std::shared_ptr<const BatchResult>& result) {
            result_ = result;
            message_->showNote(toQString(joined(result->notes, " ")));
            figure_->setFigure(result->figure());
            sheet_->present(result->sheet());
            substrate_->clear();
            for (const BatchResult::Substrate& substrate : result->substrates)
                substrate_->addItem(toQString(substrate.name));
            for (QWidget* widget : shown) widget->show();
        },
        [this](const QString& message) { message_->showError(message); });
}

void BatchView::addToLibrary() {
    message_->attempt([this] {
        const BatchResult::Substrate& substrate =
            result_->substrates.at(substrate_->currentIndex());
        std::string done;
        changeUserLibrary(
            [&](FeedstockLibrary& library) { done = result_->addTo(library, substrate); });
        message_->showNote(toQString(done));
    });
}

}  // namespace digestwin
