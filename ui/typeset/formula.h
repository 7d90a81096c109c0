#pragma once

#include <vector>

#include <QFont>
#include <QLineF>
#include <QSizeF>
#include <QStringList>

class QPainter;
class QPalette;

namespace digestwin {

/// Typesets the little of TeX that the manual and the equations use: scripts, `\frac`, `\tag`,
/// Greek letters and upright functions. What `\slider` encloses is drawn in the colour of a link.
class Formula {
public:
    /// Its parts lie about the start of its baseline.
    struct Box {
        struct Glyphs {
            QPointF at;
            QString text;
            QFont font;
            bool slider = false;
        };

        double width = 0;
        double ascent = 0;
        double descent = 0;
        std::vector<Glyphs> glyphs;
        std::vector<QLineF> bars;

        /// With the start of its baseline at `at`.
        void add(const Box& part, QPointF at);
    };

    Formula(const QString& tex, const QFont& font);

    [[nodiscard]] QSizeF size() const { return {box_.width + 2, box_.ascent + box_.descent}; }
    [[nodiscard]] double ascent() const { return box_.ascent; }

    /// On one line, for a screen reader.
    [[nodiscard]] const QString& spoken() const { return spoken_; }

    /// Commands that it does not know, and has drawn by their names.
    [[nodiscard]] const QStringList& unknown() const { return unknown_; }

    /// With its top left corner at the origin.
    void paint(QPainter& painter, const QPalette& palette) const;

private:
    class Parser;

    Box box_;
    QString spoken_;
    QStringList unknown_;
};

}  // namespace digestwin
