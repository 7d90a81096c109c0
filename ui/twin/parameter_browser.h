#pragma once

#include <map>

#include "ui/widgets/parameter_row.h"

class QLineEdit;
class QToolButton;
class QVBoxLayout;

namespace digestwin {

class Message;

/// A model's parameters in groups that fold, below a search field. A row is made when it is first
/// seen, as a model may have hundreds.
class ParameterBrowser : public QWidget {
    Q_OBJECT

public:
    using StateOf = std::function<ParameterState(const Parameter&)>;

    ParameterBrowser(ParameterEdit edit, StateOf stateOf);

    /// Starts afresh if the table is another. It must outlive this.
    void refresh(const ParameterTable& table);

Q_SIGNALS:
    void draggingChanged(bool dragging);

private:
    struct Group {
        QToolButton* heading;
        QVBoxLayout* layout;
        std::map<const Parameter*, ParameterRow*> rows;  ///< Null until it is made.
    };

    void makeGroups();
    void showMatches();

    ParameterEdit edit_;
    StateOf stateOf_;
    const ParameterTable* table_ = nullptr;
    QLineEdit* search_;
    Message* nothing_;
    QWidget* body_ = nullptr;
    std::vector<Group> groups_;
};

}  // namespace digestwin
