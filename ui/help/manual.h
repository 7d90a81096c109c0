#pragma once

#include <vector>

#include <QStringList>

// The manual's pages are compiled in, by their paths in the repository, as "docs/window.md".
namespace digestwin {

struct ManualSection {
    QString title;
    QString anchor;  ///< As GitHub makes it, and links give it.
    QString text;    ///< Up to the next heading.
};

struct ManualPage {
    QString path;
    std::vector<ManualSection> sections;  ///< One for each heading. The first is the page's title.
};

/// The README, and then the other pages in the order in which it links to them.
const std::vector<ManualPage>& manualPages();

/// The path in the resources.
QString manualFile(const QString& path);

/// Where a relative link on the page `from` leads.
QString resolveLink(const QString& from, const QString& link);

QString anchorOf(const QString& title);

}  // namespace digestwin
