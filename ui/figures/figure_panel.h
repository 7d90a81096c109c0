#pragma once

#include <QFrame>

#include "ui/figures/figure_view.h"

class QLabel;
class QToolButton;

namespace digestwin {

class Readout;

/// A figure on a card, with its title, a read-out at the cursor, and a button to export it.
class FigurePanel : public QFrame {
    Q_OBJECT

public:
    /// `heading`, if given, takes the place of the title. All figures of a panel must suit one
    /// view.
    FigurePanel(const QString& name, Dress dress, QWidget* heading = nullptr);

    [[nodiscard]] const Figure& figure() const { return *figure_; }
    [[nodiscard]] std::optional<Span> zoom() const { return zoom_; }

    void setFigure(Figure figure);
    void zoomTo(std::optional<Span> span);
    void holdAxes(bool held);
    void setCursorAt(std::optional<double> x);
    void setPlayhead(double x, bool veilFuture);

    /// Zooms to some days, with a little before and after, and marks the first.
    void pointOut(int firstDay, int lastDay);

    /// Gives panels with the same x axis one zoom and one cursor.
    static void link(const std::vector<FigurePanel*>& panels);

Q_SIGNALS:
    void zoomed(std::optional<digestwin::Span> span);
    void hovered(std::optional<double> x);

    /// A click that is no drag, in the units of the axes.
    void picked(double x, double y);

protected:
    void changeEvent(QEvent* event) override;

private:
    void leadZoom(std::optional<Span> span);
    void updateReadout();

    Dress dress_;
    std::shared_ptr<const Figure> figure_ = std::make_shared<Figure>();
    std::optional<Span> zoom_;
    std::optional<double> cursor_;
    std::optional<double> playhead_;
    QLabel* title_ = nullptr;
    QToolButton* showAll_;
    Readout* readout_;
    FigureView* view_ = nullptr;
};

}  // namespace digestwin
