#pragma once

#include <functional>

#include "core/monitor.h"
#include "ui/figures/printed_figure.h"

// Figures as files. All of it is for the GUI thread. A failure throws InputError with its cause,
// and leaves an existing file as it was.
namespace digestwin {

inline constexpr std::array<std::string_view, 4> kFigureFormats{"pdf", "svg", "png", "csv"};

QImage imageOf(const PrintedFigure& printed, double dpi);

/// A PDF of vector pages. `paint` is given the number of each, from 0.
std::string pdfOf(const QString& title, QSizeF pagePixels, int pages,
                  const std::function<void(const Canvas&, int page)>& paint);

/// In one of kFigureFormats. The CSV has all of its data, also beyond a zoom.
std::string fileOf(const PrintedFigure& printed, std::string_view format);

/// In the format that the suffix names.
void saveFigure(const PrintedFigure& printed, const std::string& path);

/// As an image and as vectors, so that each program takes what it can use.
void copyFigure(const PrintedFigure& printed);

/// Where saveFigures puts each: its id, made safe and unlike the others, in `folder`.
std::vector<std::string> pathsOf(std::span<const Figure> figures, const std::string& folder,
                                 std::string_view format);

/// Makes the folder if need be. It writes nothing until all of them are drawn.
void saveFigures(std::span<const Figure> figures, const PrintStyle& style,
                 const std::string& folder, std::string_view format, const Monitor& monitor = {});

}  // namespace digestwin
