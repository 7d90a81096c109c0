#include "ui/widgets/sheet_view.h"

#include <QHeaderView>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"

namespace digestwin {

SheetView::SheetView(const QString& name, const std::function<void(QWidget*)>& save,
                     QWidget* control, std::string bold)
    : title_(makeLabel({}, "heading")),
      finding_(new Message(name + " finding")),
      table_(new TextTable(name + " table")),
      bold_(std::move(bold)) {
    setName(*this, name + " sheet");
    setProperty("role", "card");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumSize(170, 125);
    QToolButton* saveButton = makeIconButton(tr("Save table"), "save");
    connect(saveButton, &QToolButton::clicked, this, [this, save] { save(this); });
    table_->horizontalHeader()->setResizeContentsPrecision(50);

    auto* top = new QHBoxLayout;
    top->addWidget(title_, 1);
    if (control != nullptr) top->addWidget(control);
    top->addWidget(saveButton);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 3, 5, 5);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(finding_);
    layout->addWidget(table_, 1);
}

void SheetView::hideTitle() {
    title_->hide();
}

void SheetView::present(Sheet sheet) {
    title_->setText(toQString(sheet.title));
    finding_->showNote(toQString(sheet.finding));
    table_->setHeadings(sheet.labels(), 0);
    const std::size_t count = sheet.rows.size();
    table_->setRows(count, [shown = std::move(sheet), bold = bold_](std::size_t row) {
        TextTable::Row result{shown.cells(row)};
        result.bold = result.cells.front() == bold;
        return result;
    });
    fitColumns(*table_);
}

}  // namespace digestwin
