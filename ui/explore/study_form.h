#pragma once

#include <QWidget>

#include "ui/study/findings_page.h"

class QLineEdit;
class QVBoxLayout;

namespace digestwin {

/// The form of a study of the twin's scenario, which it names at its top.
class ScenarioStudyForm : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioStudyForm(Document& document);

    /// The page owns the form.
    FindingsPage* makePage(const StudyPage::Words& words);

Q_SIGNALS:
    void changed();

protected:
    [[nodiscard]] const Scenario& scenario() const { return document_.scenario(); }
    [[nodiscard]] QVBoxLayout& rows() const { return *rows_; }

    /// A field for a number, whose edits count as changes.
    [[nodiscard]] QLineEdit* makeField(const QString& name) const;

private:
    /// Throws InputError.
    [[nodiscard]] virtual Study study() const = 0;

    Document& document_;
    QVBoxLayout* rows_;
};

}  // namespace digestwin
