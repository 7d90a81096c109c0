#pragma once

#include <QWidget>

#include "studies/codigestion/feedstock.h"

class QLineEdit;
class QListWidget;

namespace digestwin {

class EditTable;
class FigurePanel;
class Message;

/// The user's feedstocks, each with its values and its curves. Every edit is saved at once.
class LibraryView : public QWidget {
    Q_OBJECT

public:
    LibraryView();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSidebarContent();

    /// Then shows the entry of that name.
    void change(const std::string& shown, const std::function<void(FeedstockLibrary&)>& edit);

    void editFact(int row, int column, const QString& text);
    void reload(const std::string& shown);
    void showEntry();
    [[nodiscard]] std::string chosenName() const;

    FeedstockLibrary library_;
    QListWidget* names_;
    QLineEdit* newName_;
    Message* error_;
    EditTable* facts_;
    std::array<FigurePanel*, 2> panels_;
};

}  // namespace digestwin
