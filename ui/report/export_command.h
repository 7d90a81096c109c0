#pragma once

class QCommandLineParser;

// What the window's program does without its window: a project's report, and its figures.
namespace digestwin {

void addExportOptions(QCommandLineParser& parser);

bool asksForExport(const QCommandLineParser& parser);

/// Returns the exit code: 0, or 2 after saying on standard error what was wrong.
int runExport(const QCommandLineParser& parser);

}  // namespace digestwin
