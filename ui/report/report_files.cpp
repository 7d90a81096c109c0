#include "ui/report/report_files.h"

#include <algorithm>

#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "ui/figures/figure_export.h"
#include "ui/report/report_pages.h"

namespace digestwin {
namespace {

constexpr double kHtmlColumn = 650;
constexpr const char* kStyle = R"(
body { font: 15px/1.4 Arial, Helvetica, sans-serif; max-width: 860px; margin: 2em auto; padding: 0 1em; }
h1, h2, h3, p, aside, pre { white-space: pre-wrap; overflow-wrap: anywhere; }
h2 { margin: 2em 0 0.2em; }
h3 { margin-bottom: 0.2em; }
h2, h3, aside { break-after: avoid; }
aside { color: #444; font-size: 14px; }
pre { font-size: 11px; }
img { margin-top: 1em; vertical-align: top; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; }
tr { break-inside: avoid; }
th, td { text-align: left; vertical-align: top; padding: 3px 14px 3px 0; border-bottom: 1px solid #d4d4d4; }
th { border-color: #000; }
.number { text-align: right; }
)";

std::string escaped(std::string_view text) {
    return toQString(text).toHtmlEscaped().toStdString();
}

std::string htmlOf(const Passage& passage) {
    constexpr std::array kTags{"h1", "h2", "h3", "p", "aside", "pre"};
    return fmt::format("<{0}>{1}</{0}>\n", kTags.at(static_cast<std::size_t>(passage.kind)),
                       escaped(passage.text));
}

std::string htmlOf(const Sheet& sheet) {
    std::vector<const char*> classes;
    for (std::size_t i = 0; i < sheet.headings.size(); ++i)
        classes.push_back(holdsNumbers(sheet, i) ? " class=\"number\"" : "");
    const auto rowOf = [&](const char* tag, const std::vector<std::string>& cells) {
        std::string row = "<tr>";
        for (std::size_t i = 0; i < cells.size(); ++i)
            row += fmt::format("<{0}{1}>{2}</{0}>", tag, classes.at(i), escaped(cells[i]));
        return row + "</tr>\n";
    };
    std::string html = "<div class=\"table\"><table>\n";
    if (!joined(sheet.labels(), "").empty())
        html += "<thead>" + rowOf("th", sheet.labels()) + "</thead>\n";
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) html += rowOf("td", sheet.cells(row));
    return html + "</table></div>\n";
}

/// As an image of its own, since the names within two inline SVGs would clash.
std::string htmlOf(const Figure& figure) {
    const PrintedFigure printed = printedInColumn(figure, kHtmlColumn);
    return fmt::format(
        "<img alt=\"{}\" style=\"width: {:.0f}%\" src=\"data:image/svg+xml;base64,{}\">\n",
        escaped(figure.title), 100 * printed.size().width() / kHtmlColumn,
        QByteArray::fromStdString(fileOf(printed, "svg")).toBase64().toStdString());
}

std::string htmlOf(const Report& report, const Monitor& monitor) {
    std::string html = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n",
        escaped(report.title), kStyle);
    double done = 0;
    for (const ReportBlock& block : report.blocks) {
        monitor.report("Writing the report", done++ / static_cast<double>(report.blocks.size()));
        html += std::visit([](const auto& own) { return htmlOf(own); }, block);
    }
    return html + "</body>\n</html>\n";
}

std::string pdfOfReport(const Report& report, const Monitor& monitor) {
    const ReportPages pages(report, monitor);
    return pdfOf(toQString(report.title), pages.size(), pages.count(),
                 [&](const Canvas& canvas, int page) {
                     monitor.report("Writing the report", 1.0 * page / pages.count());
                     pages.paint(canvas, page);
                 });
}

}  // namespace

void requireReportFile(const std::string& path) {
    if (std::ranges::count(std::array{"pdf", "html", "htm"}, fileSuffix(path)) == 0)
        throw InputError("The format of {} is not clear. End its name in .pdf or .html.",
                         inQuotes(path));
    requireWritable(path);
}

std::string fileOf(const Report& report, std::string_view suffix, const Monitor& monitor) {
    return suffix == "pdf" ? pdfOfReport(report, monitor) : htmlOf(report, monitor);
}

}  // namespace digestwin
