#include "ui/help/manual_view.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFile>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>
#include <QTimer>

#include "core/files.h"
#include "core/qt_text.h"
#include "ui/help/manual.h"
#include "ui/theme.h"
#include "ui/typeset/formula.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

constexpr const char* kFormulaScheme = "formula";
constexpr int kMargin = 18;

/// Each formula that is not in code becomes an image, whose address holds its TeX.
QString withFormulaImages(const QString& markdown) {
    static const QRegularExpression kCodeOrFormula(R"(```[\s\S]*?```|`[^`]*`|(\$\$?)([^$]+)\1)");
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : kCodeOrFormula.globalMatch(markdown)) {
        if (!match.hasCaptured(2)) continue;
        text += markdown.mid(done, match.capturedStart() - done) +
                QString("![formula](%1:%2)")
                    .arg(kFormulaScheme, match.captured(2).simplified().toUtf8().toHex());
        done = match.capturedEnd();
    }
    return text + markdown.mid(done);
}

/// Its middle is at half the height of an x, which is where the document aligns it.
QImage imageOf(const QString& tex, const QWidget& widget) {
    const Formula formula(tex, widget.font());
    const double middle = formula.ascent() - QFontMetricsF(widget.font()).xHeight() / 2;
    const double half = std::max(middle, formula.size().height() - middle);
    const double ratio = widget.devicePixelRatio();
    QImage image((QSizeF(formula.size().width(), 2 * half) * ratio).toSize(),
                 QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.translate(0, half - middle);
    formula.paint(painter, widget.palette());
    return image;
}

/// Code takes the size of the text around it, and formulae stand on its line.
void dressFragments(const QTextBlock& block, double pointSize) {
    std::vector<std::pair<QTextCursor, QTextCharFormat>> changes;
    for (auto part = block.begin(); !part.atEnd(); ++part) {
        const QTextFragment fragment = part.fragment();
        QTextCharFormat change;
        if (fragment.charFormat().isImageFormat()) {
            change.setVerticalAlignment(QTextCharFormat::AlignMiddle);
        } else if (fragment.charFormat().hasProperty(QTextFormat::FontFamilies) &&
                   block.blockFormat().headingLevel() == 0) {
            change.setFontPointSize(0.95 * pointSize);
        } else {
            continue;
        }
        QTextCursor cursor(block);
        cursor.setPosition(fragment.position());
        cursor.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
        changes.emplace_back(cursor, change);
    }
    for (auto& [cursor, change] : changes) cursor.mergeCharFormat(change);
}

}  // namespace

ManualView::ManualView(const QString& name) {
    setName(*this, name);
    setOpenLinks(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.isRelative()) {
            open(resolveLink(path_, link.path()), link.fragment());
        } else {
            QDesktopServices::openUrl(link);
        }
    });
}

void ManualView::open(const QString& path, const QString& anchor) {
    if (!QFile::exists(manualFile(path))) return;
    if (!path_.isEmpty()) visited_.emplace_back(path_, verticalScrollBar()->value());
    if (std::exchange(path_, path) != path) typeset();
    QTextBlock block = document()->begin();
    while (block.isValid() &&
           (block.blockFormat().headingLevel() == 0 || anchorOf(block.text()) != anchor))
        block = block.next();
    setTextCursor(QTextCursor(block.isValid() ? block : document()->begin()));
    verticalScrollBar()->setValue(
        qRound(document()->documentLayout()->blockBoundingRect(textCursor().block()).top()) -
        kMargin);
    Q_EMIT opened(path, anchor, !visited_.empty());
}

void ManualView::goBack() {
    if (visited_.empty()) return;
    const auto [path, position] = visited_.back();
    visited_.pop_back();
    if (std::exchange(path_, path) != path) typeset();
    verticalScrollBar()->setValue(position);
    Q_EMIT opened(path, {}, !visited_.empty());
}

void ManualView::markWords(const QStringList& words) {
    words_ = words;
    QTextCharFormat marked;
    marked.setBackground(withAlpha(Theme::current().of(Severity::Warning), 110));
    QList<QTextEdit::ExtraSelection> marks;
    for (const QString& word : words) {
        for (QTextCursor found = document()->find(word); !found.isNull() && word.size() > 1;
             found = document()->find(word, found))
            marks.append({found, marked});
    }
    setExtraSelections(marks);
}

QVariant ManualView::loadResource(int /*type*/, const QUrl& name) {
    if (name.scheme() == kFormulaScheme)
        return imageOf(QString::fromUtf8(QByteArray::fromHex(name.path().toLatin1())), *this);
    QImage image(manualFile(resolveLink(path_, name.path())));
    if (image.isNull()) return {};
    const int width = std::min(image.width(), viewport()->width() - 2 * kMargin - 4);
    image = image.scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatio());
    return image;
}

void ManualView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (path_.isEmpty() ||
        (event->type() != QEvent::PaletteChange && event->type() != QEvent::FontChange))
        return;
    QTimer::singleShot(0, this, [this, position = verticalScrollBar()->value()] {
        typeset();
        verticalScrollBar()->setValue(position);
    });
}

void ManualView::typeset() {
    QString text = toQString(readFile(manualFile(path_).toStdString()));
    if (path_.endsWith(".md")) {
        // Qt would put a blank line into the first cell of a table that follows code.
        text.replace("```\n\n|", "```\n\n&nbsp;\n\n|");
        document()->setMarkdown(withFormulaImages(text), {QTextDocument::MarkdownDialectGitHub,
                                                          QTextDocument::MarkdownNoHTML});
        dress();
    } else {
        document()->setPlainText(text);
    }
    document()->setDocumentMargin(kMargin);
    std::ignore = document()->size();  // Lays it all out, so that the scroll bar can reach its end.
    markWords(words_);
}

void ManualView::dress() {
    const Theme& theme = Theme::current();
    QTextCursor all(document());
    all.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(block.position() > 0 ? kMargin : 0);
            format.setBottomMargin(6);
        } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(theme.panel);
            format.setNonBreakableLines(false);
        }
        QTextCursor(block).setBlockFormat(format);
        dressFragments(block, font().pointSizeF());
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr) continue;
        QTextTableFormat format = table->format();
        format.setBorder(1);
        format.setBorderBrush(theme.line);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderCollapse(true);
        format.setCellPadding(4);
        format.setTopMargin(8);
        table->setFormat(format);
    }
    all.endEditBlock();
}

}  // namespace digestwin
