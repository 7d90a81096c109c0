#pragma once

#include "studies/report/report.h"

namespace digestwin {

/// Lets long work fail before it starts.
void requireReportFile(const std::string& path);

/// For the suffix "pdf" its pages, and otherwise one HTML file that needs no other. For the GUI
/// thread.
std::string fileOf(const Report& report, std::string_view suffix, const Monitor& monitor = {});

}  // namespace digestwin
