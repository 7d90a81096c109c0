#pragma once

#include <map>

#include <QWidget>

#include "studies/training_result.h"

class QLabel;
class QPlainTextEdit;
class QTabWidget;

namespace digestwin {

class FigurePanel;
class StabilityView;
class TextTable;

/// A trained model's decision and scores, above its plots, warning rows, notes and manifest.
class ResultView : public QWidget {
    Q_OBJECT

public:
    ResultView();

    void present(std::shared_ptr<const TrainingResult> result);

private:
    QWidget* makePlots();

    QWidget* makeSaveButton();
    void showScores();

    std::shared_ptr<const TrainingResult> result_;
    QLabel* title_;
    QLabel* decision_;
    TextTable* scores_;
    QTabWidget* tabs_;
    std::map<std::string, FigurePanel*> panels_;  ///< By the id of their figure.
    StabilityView* stability_;
    QPlainTextEdit* notes_;
    QPlainTextEdit* manifest_;
};

}  // namespace digestwin
