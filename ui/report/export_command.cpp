#include "ui/report/export_command.h"

#include <algorithm>

#include <QCommandLineParser>

#include "core/files.h"
#include "core/named.h"
#include "studies/project/project.h"
#include "ui/figures/figure_export.h"
#include "ui/report/report_files.h"

namespace digestwin {
namespace {

constexpr std::array kStyleNumbers{"width", "height", "font-size", "dpi"};

const QList<QCommandLineOption>& figureOptions() {
    static const QList<QCommandLineOption> kOptions{
        {"format", "Of the figures: pdf, svg, png or csv", "format", "pdf"},
        {"size", "Of the figures: one-column, two-column or slide", "size", "one-column"},
        {"width", "In place of the size's", "mm"},
        {"height", "In place of what suits each figure", "mm"},
        {"font-size", "In place of the size's", "pt"},
        {"dpi", "Of PNG images; 600 by default", "dpi"},
        {"greyscale", "Dashes, shapes and greys in place of colours"},
        {"no-titles", "Figures without their titles and captions"}};
    return kOptions;
}

std::string valueOf(const QCommandLineParser& parser, const char* option) {
    return parser.value(option).toStdString();
}

PrintStyle printStyleOf(const QCommandLineParser& parser) {
    PrintStyle style =
        named(kPrintSizes, valueOf(parser, "size"), &PrintSize::key, "size")
            .appliedTo({.grey = parser.isSet("greyscale"), .titled = !parser.isSet("no-titles")});
    for (const char* key : kStyleNumbers) {
        if (parser.isSet(key)) style.set(key, valueOf(parser, key));
    }
    return style;
}

std::vector<int> runsOf(const QCommandLineParser& parser, const Project& project) {
    if (!parser.isSet("run")) return reportedRuns(project);
    std::vector<int> runs;
    for (const QString& text : parser.values("run")) {
        if (text != "twin" && text.toInt() < 1)
            throw InputError("--run cannot be {}. Use the number of a run, or twin.",
                             inQuotes(text.toStdString()));
        runs.push_back(text == "twin" ? ReportPlan::kTwin : text.toInt());
    }
    return runs;
}

void exportProject(const QCommandLineParser& parser) {
    if (parser.positionalArguments().size() != 1 ||
        !(parser.isSet("report") || parser.isSet("figures")))
        throw InputError("Name one project, with --report or --figures.");
    for (const QCommandLineOption& option : figureOptions()) {
        if (parser.isSet(option) && !parser.isSet("figures"))
            throw InputError("--{} is for --figures.", option.names().constFirst().toStdString());
    }
    const std::string path = parser.positionalArguments().constFirst().toStdString();
    const PrintStyle style = printStyleOf(parser);
    const std::string format = valueOf(parser, "format");
    named(kFigureFormats, format, std::identity(), "format");
    if (parser.isSet("report")) {
        requireDistinct(valueOf(parser, "report"), path);
        requireReportFile(valueOf(parser, "report"));
    }

    const Project project = openProject(path);
    std::vector<std::shared_ptr<const Chapter>> chapters;
    for (const int run : runsOf(parser, project))
        chapters.push_back(std::make_shared<const Chapter>(chapterOf(project, run)));
    // Nothing is written until all is drawn.
    const std::string out = valueOf(parser, "report");
    const std::string report =
        out.empty() ? "" : fileOf(composeReport(project.report, chapters), fileSuffix(out));
    if (parser.isSet("figures"))
        saveFigures(figuresOf(chapters), style, valueOf(parser, "figures"), format);
    if (!out.empty()) writeFile(out, report);
}

}  // namespace

void addExportOptions(QCommandLineParser& parser) {
    parser.addOptions(
        {{"report", "Write the project's report as .pdf or .html, and exit", "file"},
         {"figures", "Write all figures of its runs into a folder, and exit", "folder"},
         {"run", "Only this run, or twin; may be repeated", "number"}});
    parser.addOptions(figureOptions());
}

bool asksForExport(const QCommandLineParser& parser) {
    const auto given = [&](const QCommandLineOption& option) { return parser.isSet(option); };
    return parser.isSet("report") || parser.isSet("figures") || parser.isSet("run") ||
           std::ranges::any_of(figureOptions(), given);
}

int runExport(const QCommandLineParser& parser) {
    try {
        exportProject(parser);
        return 0;
    } catch (const InputError& error) {
        fmt::print(stderr, "digestwin: {}\n", error.what());
        return 2;
    }
}

}  // namespace digestwin
