#pragma once

#include <functional>

#include <QFrame>

#include "core/sheet.h"

class QLabel;

namespace digestwin {

class Message;
class TextTable;

/// A sheet on a card, under its title and its finding, with a button to save it.
class SheetView : public QFrame {
    Q_OBJECT

public:
    /// `control`, if given, stands beside the title. Rows that start with `bold` are so.
    SheetView(const QString& name, const std::function<void(QWidget* parent)>& save,
              QWidget* control = nullptr, std::string bold = {});

    void present(Sheet sheet);

    /// Where the control names the sheet.
    void hideTitle();

private:
    QLabel* title_;
    Message* finding_;
    TextTable* table_;
    std::string bold_;
};

}  // namespace digestwin
