#pragma once

#include <map>

#include <QWidget>

#include "ui/figures/export_dialog.h"
#include "ui/train/results/result_pages.h"

class QLabel;
class QPlainTextEdit;

namespace digestwin {

class Document;
class FigurePanel;
class LazyTabs;
class StabilityView;
class TextTable;

/// A trained model's decision and scores, above the tabs of its plots and its evidence.
class ResultView : public QWidget, public FigureSource {
    Q_OBJECT

public:
    explicit ResultView(const Document& document);

    void present(SharedResult result);

    [[nodiscard]] std::vector<Figure> allFigures() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makePlots();

    QWidget* makeSaveButton();
    void showScores();
    void fitScores();
    void setEvidenceTabs();

    const Document& document_;
    SharedResult result_;
    QLabel* title_;
    QLabel* decision_;
    TextTable* scores_;
    LazyTabs* tabs_;
    std::map<std::string, FigurePanel*> panels_;  ///< By the id of their figure.
    StabilityView* stability_;
    QPlainTextEdit* notes_;
    QPlainTextEdit* manifest_;
};

}  // namespace digestwin
