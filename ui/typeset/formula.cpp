#include "ui/typeset/formula.h"

#include <algorithm>

#include <QFontMetricsF>
#include <QHash>
#include <QPainter>
#include <QPalette>

namespace digestwin {

void Formula::Box::add(const Box& part, QPointF at) {
    for (const Glyphs& own : part.glyphs)
        glyphs.push_back({own.at + at, own.text, own.font, own.slider});
    for (const QLineF& bar : part.bars) bars.push_back(bar.translated(at));
    width = std::max(width, at.x() + part.width);
    ascent = std::max(ascent, part.ascent - at.y());
    descent = std::max(descent, part.descent + at.y());
}

class Formula::Parser {
public:
    struct Style {
        QFont font;
        bool script = false;
        bool slider = false;

        [[nodiscard]] double height() const { return QFontMetricsF(font).ascent(); }
    };

    Parser(QStringView tex, Formula& formula) : rest_(tex), formula_(formula) {}

    /// Up to a closing brace, or the end.
    Box row(const Style& style) {
        Box box;
        double scriptsAt = 0;  // So that a subscript and a superscript stand one above the other.
        while (!rest_.isEmpty() && !skip('}')) {
            if (skip('_')) {
                box.add(script(style, "_"), {scriptsAt, 0.25 * style.height()});
            } else if (skip('^')) {
                box.add(script(style, "^"), {scriptsAt, -0.42 * style.height()});
            } else if (skip('\'')) {
                Style bold = style;
                bold.font.setBold(true);
                box.add(text("′", bold), {scriptsAt + 0.2 * style.height(), -0.1 * style.height()});
            } else if (skip(' ')) {
                formula_.spoken_ += ' ';
                box.width += (style.script ? 0.12 : 0.3) * style.height();
            } else {
                box.add(atom(style, true), {box.width, 0});
                scriptsAt = box.width;
            }
        }
        return box;
    }

private:
    bool skip(char wanted) {
        const bool found = rest_.startsWith(QLatin1Char(wanted));
        if (found) rest_ = rest_.mid(1);
        return found;
    }

    QString take(qsizetype count) {
        return std::exchange(rest_, rest_.mid(count)).left(count).toString();
    }

    [[nodiscard]] qsizetype lettersAhead() const {
        return std::ranges::find_if(rest_, [](QChar next) { return !next.isLetter(); }) -
               rest_.begin();
    }

    /// One letter is a variable, in italics, and several are a name.
    Box atom(Style style, bool wholeWord) {
        if (skip('{')) return row(style);
        if (skip('\\')) return command(take(lettersAhead()), style);
        const QString word = take(wholeWord ? std::max<qsizetype>(lettersAhead(), 1) : 1);
        style.font.setItalic(word.size() == 1 && word.front().isLetter() && !style.slider);
        return text(word == "-" ? "−" : word, style);
    }

    Box script(Style style, const char* sign) {
        formula_.spoken_ += sign;
        style.font.setPointSizeF(0.75 * style.font.pointSizeF());
        style.script = true;
        return atom(style, false);
    }

    Box command(const QString& name, Style style) {
        static const QHash<QString, QString> kSigns{
            {"alpha", "α"}, {"lambda", "λ"}, {"mu", "μ"},        {"pi", "π"},
            {"rho", "ρ"},   {"sum", "Σ"},    {"exp", "exp"},     {"max", "max"},
            {"sin", "sin"}, {"quad", " "},   {"qquad", "      "}};
        if (name == "frac") return fraction(style);
        if (name == "slider") {
            style.slider = true;
            return atom(style, true);
        }
        if (name == "tag") {
            Box box = text("      (", style);
            box.add(atom(style, true), {box.width, 0});
            box.add(text(")", style), {box.width, 0});
            return box;
        }
        if (!kSigns.contains(name)) formula_.unknown_ << name;
        return text(kSigns.value(name, name), style);
    }

    Box fraction(const Style& style) {
        formula_.spoken_ += "(";
        const Box above = atom(style, true);
        formula_.spoken_ += ") / (";
        const Box below = atom(style, true);
        formula_.spoken_ += ")";
        const double level = -0.33 * style.height();
        const double gap = 0.12 * style.height();
        const double width = std::max(above.width, below.width) + 3 * gap;
        Box box{.width = width, .bars = {{0, level, width, level}}};
        box.add(above, {(width - above.width) / 2, level - gap - above.descent});
        box.add(below, {(width - below.width) / 2, level + gap + below.ascent});
        return box;
    }

    Box text(const QString& words, const Style& style) {
        formula_.spoken_ += words;
        const QFontMetricsF metrics(style.font);
        return {metrics.horizontalAdvance(words),
                metrics.ascent(),
                metrics.descent(),
                {{{}, words, style.font, style.slider}}};
    }

    QStringView rest_;
    Formula& formula_;
};

Formula::Formula(const QString& tex, const QFont& font) {
    box_ = Parser(tex, *this).row({font});
}

void Formula::paint(QPainter& painter, const QPalette& palette) const {
    const QPointF baseline(0, box_.ascent);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette.color(QPalette::Text));
    for (const QLineF& bar : box_.bars) painter.drawLine(bar.translated(baseline));
    for (const Box::Glyphs& glyphs : box_.glyphs) {
        painter.setPen(palette.color(glyphs.slider ? QPalette::Link : QPalette::Text));
        painter.setFont(glyphs.font);
        painter.drawText(glyphs.at + baseline, glyphs.text);
    }
}

}  // namespace digestwin
