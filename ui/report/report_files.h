#pragma once

#include "studies/report/report.h"

namespace digestwin {

/// Lets long work fail before it starts.
void requireReportFile(const std::string& path);

/// As a PDF, or as one HTML file that needs no other, by the suffix. For the GUI thread. A failure
/// throws InputError with its cause, and leaves an existing file as it was.
void saveReport(const Report& report, const std::string& path, const Monitor& monitor = {});

}  // namespace digestwin
