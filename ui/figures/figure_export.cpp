#include "ui/figures/figure_export.h"

#include <QBuffer>
#include <QImage>
#include <QPdfWriter>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "ui/figures/plot_ranges.h"

namespace digestwin {
namespace {

constexpr int kDotsPerInch = 96;
constexpr double kMmPerInch = 25.4;

void writePng(FigureView& view, QSize size, QIODevice& file) {
    constexpr int kScale = 3;
    QImage image(size * kScale, QImage::Format_RGB32);
    image.fill(Qt::white);
    image.setDevicePixelRatio(kScale);
    view.paintOn(image, size);
    const int dotsPerMetre = qRound(kScale * kDotsPerInch * 1000 / kMmPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    image.save(&file, "PNG", 80);
}

void writePdf(FigureView& view, QSize size, const QString& title, QIODevice& file) {
    QPdfWriter pdf(&file);
    pdf.setTitle(title);
    pdf.setCreator("Digestwin");
    pdf.setResolution(kDotsPerInch);
    pdf.setPageSize(
        QPageSize(QSizeF(size) / kDotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    view.paintOn(pdf, size);
}

}  // namespace

void saveFigure(const Figure& figure, const std::string& path, std::optional<Span> zoom) {
    const std::string suffix = fileSuffix(path);
    if (suffix != "png" && suffix != "pdf") {
        throw InputError("The format of {} is not clear. End its name in .png or .pdf.",
                         inQuotes(path));
    }
    const auto view = FigureView::suitedTo(figure, Dress::Printed);
    view->draw(std::make_shared<const Figure>(figure), Theme::light());
    view->zoomTo(zoom);

    const QSize size = isParity(figure) ? QSize(520, 520) : QSize(680, 440);
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (suffix == "png") {
        writePng(*view, size, bytes);
    } else {
        writePdf(*view, size, titleOf(figure), bytes);
    }
    writeFile(path, bytes.data().toStdString());
}

}  // namespace digestwin
