#pragma once

#include <map>

#include "ui/widgets/parameter_row.h"

class QLineEdit;
class QPushButton;
class QToolButton;
class QVBoxLayout;

namespace digestwin {

class EquationCard;
class Message;
struct Model;

/// A model's parameters in groups that fold, each with its equations, below a search field. A row
/// is made when it is first seen, as a model may have hundreds.
class ParameterBrowser : public QWidget {
    Q_OBJECT

public:
    using StateOf = std::function<ParameterState(const Parameter&)>;

    ParameterBrowser(ParameterEdit edit, StateOf stateOf);

    /// Starts afresh if the model is another. It must outlive this.
    void refresh(const Model& model);

Q_SIGNALS:
    void draggingChanged(bool dragging);

private:
    struct Group {
        QToolButton* heading;
        QVBoxLayout* layout;
        EquationCard* card;
        std::map<const Parameter*, ParameterRow*> rows;  ///< Null until it is made.
    };

    void makeGroups();
    void showMatches();
    void showRows(Group& group, const std::vector<std::string>& keys);

    ParameterEdit edit_;
    StateOf stateOf_;
    const Model* model_ = nullptr;
    QLineEdit* search_;
    QPushButton* equations_;
    Message* nothing_;
    QWidget* body_ = nullptr;
    std::vector<Group> groups_;
};

}  // namespace digestwin
