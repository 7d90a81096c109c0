#pragma once

#include <QWidget>

#include "studies/findings.h"
#include "ui/figures/export_dialog.h"

class QHBoxLayout;
class QLabel;

namespace digestwin {

class LazyTabs;

using SharedFindings = std::shared_ptr<const Findings>;

/// A study's title and decision, above a tab for each section, its notes and its manifest.
class FindingsView : public QWidget, public FigureSource {
    Q_OBJECT

public:
    FindingsView();

    /// Null until there are some.
    [[nodiscard]] const SharedFindings& findings() const { return findings_; }

    /// It stays on the tab of the same title.
    void present(SharedFindings findings);

    [[nodiscard]] std::vector<Figure> allFigures() const override;

    /// Puts a button beside the title.
    void addControl(QWidget* control);

    /// From the next findings on, a tab of the page's own follows the first section.
    void addPage(const QString& title, std::function<QWidget*(const SharedFindings&)> make);

Q_SIGNALS:
    /// A click in a figure, in the units of its axes.
    void picked(const std::string& figureId, double x, double y);

private:
    QWidget* makeSaveButton();
    QWidget* makeSection(const std::string& section);
    QWidget* makeCard(std::span<const Exhibit> choices);

    SharedFindings findings_;
    std::vector<std::pair<QString, std::function<QWidget*(const SharedFindings&)>>> pages_;
    QHBoxLayout* top_;
    QLabel* title_;
    QLabel* decision_;
    LazyTabs* tabs_ = nullptr;
};

}  // namespace digestwin
