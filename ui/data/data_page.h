#pragma once

#include <QWidget>

#include "ui/data/draft.h"
#include "ui/document/document.h"

class QComboBox;
class QPushButton;
class QStackedWidget;
class QToolButton;

namespace digestwin {

class InspectionView;
class MappingForm;
class Message;
class Progress;

/// Brings a plant's log into the project: open, paste or drop it, confirm what its columns are,
/// look at its quality, and import it.
class DataPage : public QWidget {
    Q_OBJECT

public:
    explicit DataPage(Document& document);

    [[nodiscard]] const Draft& draft() const { return draft_; }

    void askToOpen();
    void open(const std::string& path);

    /// Cells that were copied from a spreadsheet.
    void openText(const QString& text);

Q_SIGNALS:
    void imported();

private:
    QWidget* makeSideColumn();
    QLayout* makeMappingButtons();
    void edit(const std::function<void(Mapping&)>& change);
    void importDraft();
    void askToRemove();
    void showLogs();
    void showDraft();

    /// The project's log that the draft was opened from, or has been imported as.
    [[nodiscard]] std::shared_ptr<const InputFile> storedLog() const;

    Document& document_;
    Draft draft_;
    QComboBox* logs_;
    QToolButton* remove_;
    QWidget* draftControls_;
    MappingForm* form_;
    Message* message_;
    Progress* progress_;
    QPushButton* import_;
    QPushButton* cancel_;
    QStackedWidget* views_;
    InspectionView* inspection_;
    Job remembering_;
};

}  // namespace digestwin
