#include "ui/figures/figure_export.h"

#include <algorithm>

#include <QBuffer>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/error.h"
#include "core/figure_csv.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"

namespace digestwin {
namespace {

std::string bytesOf(const std::function<void(QIODevice&)>& write) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    write(buffer);
    return buffer.data().toStdString();
}

std::string svgOf(const PrintedFigure& printed) {
    constexpr int kStepsPerMm = 100;
    std::string text = bytesOf([&](QIODevice& file) {
        QSvgGenerator svg;
        svg.setOutputDevice(&file);
        svg.setTitle({});
        svg.setDescription("Made by Digestwin");
        svg.setResolution(qRound(25.4 * kStepsPerMm));
        svg.setSize((printed.size() / kPixelsPerMm * kStepsPerMm).toSize());
        svg.setViewBox(QRectF({}, printed.size()));
        printed.paint(Canvas(svg));
    });
    // A heading in a log may hold these, and XML may not.
    std::erase_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\n'; });
    return text;
}

}  // namespace

QImage imageOf(const PrintedFigure& printed, double dpi) {
    constexpr double kMostPixels = 100e6;
    const double scale = dpi / kPixelsPerInch;
    const QSize size = (printed.size() * scale).toSize();
    if (1.0 * size.width() * size.height() > kMostPixels) {
        throw InputError(
            "An image of {} x {} pixels is over the limit of {} million. Lower the dpi, or use "
            "PDF.",
            size.width(), size.height(), kMostPixels / 1e6);
    }
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::white);
    {
        const Canvas canvas(image);
        canvas.painter().scale(scale, scale);
        printed.paint(canvas);
    }
    image.setDotsPerMeterX(qRound(dpi / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

std::string pdfOf(const QString& title, QSizeF pagePixels, int pages,
                  const std::function<void(const Canvas&, int page)>& paint) {
    return bytesOf([&](QIODevice& file) {
        QPdfWriter pdf(&file);
        pdf.setTitle(title);
        pdf.setCreator("Digestwin");
        pdf.setResolution(static_cast<int>(kPixelsPerInch));
        pdf.setPageSize(
            QPageSize(pagePixels / kPixelsPerMm, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        const Canvas canvas(pdf);
        for (int page = 0; page < pages; ++page) {
            if (page > 0) pdf.newPage();
            paint(canvas, page);
        }
    });
}

std::string fileOf(const PrintedFigure& printed, std::string_view format) {
    if (format == "csv") return toCsv(printed.figure());
    if (format == "svg") return svgOf(printed);
    if (format == "pdf") {
        return pdfOf(toQString(printed.figure().title), printed.size(), 1,
                     [&](const Canvas& canvas, int /*page*/) { printed.paint(canvas); });
    }
    if (format != "png")
        throw InputError("A figure cannot be {}. Use pdf, svg, png or csv.", inQuotes(format));
    return bytesOf(
        [&](QIODevice& file) { imageOf(printed, printed.style().dpi).save(&file, "PNG", 80); });
}

void saveFigure(const PrintedFigure& printed, const std::string& path) {
    const std::string suffix = fileSuffix(path);
    if (std::ranges::count(kFigureFormats, suffix) == 0) {
        throw InputError("The format of {} is not clear. End its name in .pdf, .svg, .png or .csv.",
                         inQuotes(path));
    }
    writeFile(path, fileOf(printed, suffix));
}

void copyFigure(const PrintedFigure& printed) {
    auto contents = std::make_unique<QMimeData>();
    contents->setImageData(imageOf(printed, printed.style().dpi));
    contents->setData("image/svg+xml", QByteArray::fromStdString(fileOf(printed, "svg")));
    contents->setData("application/pdf", QByteArray::fromStdString(fileOf(printed, "pdf")));
    QGuiApplication::clipboard()->setMimeData(contents.release());
}

std::vector<std::string> pathsOf(std::span<const Figure> figures, const std::string& folder,
                                 std::string_view format) {
    static const QRegularExpression kUnsafe("[^A-Za-z0-9_]+");
    QStringList names;
    std::vector<std::string> paths;
    for (const Figure& figure : figures) {
        const QString id = toQString(figure.id).replace(kUnsafe, "-").left(80);
        QString name = id;
        for (int copy = 2; name.isEmpty() || names.contains(name, Qt::CaseInsensitive); ++copy)
            name = id + "_" + QString::number(copy);
        names << name;
        paths.push_back(
            QDir(toQString(folder)).filePath(name + "." + toQString(format)).toStdString());
    }
    return paths;
}

void saveFigures(std::span<const Figure> figures, const PrintStyle& style,
                 const std::string& folder, std::string_view format, const Monitor& monitor) {
    std::vector<std::string> files;
    for (const Figure& figure : figures) {
        monitor.report("Drawing",
                       static_cast<double>(files.size()) / static_cast<double>(figures.size()));
        files.push_back(fileOf(PrintedFigure(figure, style), format));
    }
    if (!QDir().mkpath(toQString(folder))) {
        throw InputError("Cannot make the folder {}. Choose one in which you may write.",
                         inQuotes(folder));
    }
    const std::vector<std::string> paths = pathsOf(figures, folder, format);
    for (const std::string& path : paths) requireWritable(path);
    for (std::size_t i = 0; i < paths.size(); ++i) writeFile(paths[i], files[i]);
}

}  // namespace digestwin
