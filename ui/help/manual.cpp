#include "ui/help/manual.h"

#include <algorithm>

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>

#include "core/files.h"
#include "core/qt_text.h"

namespace digestwin {
namespace {

constexpr const char* kFront = "README.md";

QString textOfPage(const QString& path) {
    return toQString(readFile(manualFile(path).toStdString()));
}

ManualPage pageAt(const QString& path) {
    ManualPage page{path};
    bool code = false;
    for (const QString& line : textOfPage(path).split('\n')) {
        if (line.startsWith("```")) code = !code;
        if (!code && line.startsWith('#')) {
            const QString title = line.section(' ', 1).remove('`').trimmed();
            page.sections.push_back({title, anchorOf(title)});
        }
        if (!page.sections.empty()) page.sections.back().text += line + ' ';
    }
    return page;
}

}  // namespace

const std::vector<ManualPage>& manualPages() {
    static const std::vector<ManualPage> kPages = [] {
        std::vector<ManualPage> pages;
        const QString root = manualFile({});
        for (QDirIterator file(root, {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();)
            pages.push_back(pageAt(QDir(root).relativeFilePath(file.next())));
        // Its table of pages comes last. A page that it does not link to follows the others.
        const QString front = textOfPage(kFront);
        std::ranges::sort(pages, {}, [&](const ManualPage& page) {
            const qsizetype link = front.lastIndexOf("(" + page.path + ")");
            return std::tuple(page.path != kFront, link < 0, link, page.path);
        });
        return pages;
    }();
    return kPages;
}

QString manualFile(const QString& path) {
    return ":/manual/" + path;
}

QString resolveLink(const QString& from, const QString& link) {
    if (link.isEmpty()) return from;
    return QDir::cleanPath(from + "/../" + link);
}

QString anchorOf(const QString& title) {
    static const QRegularExpression kOthers(R"([^\w\- ])",
                                            QRegularExpression::UseUnicodePropertiesOption);
    return title.toLower().remove(kOthers).replace(' ', '-');
}

}  // namespace digestwin
