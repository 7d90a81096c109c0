#pragma once

#include "ui/report/strips.h"

namespace digestwin {

/// A report set on pages, with a table's headings again on each that it runs onto. Any thread may
/// set one.
class ReportPages {
public:
    explicit ReportPages(const Report& report, const Monitor& monitor = {});

    [[nodiscard]] int count() const { return static_cast<int>(pages_.size()); }
    [[nodiscard]] const std::vector<Strip>& stripsOn(int page) const { return pages_.at(page); }

    /// In pixels of 1/96 inch.
    [[nodiscard]] QSizeF size() const { return size_; }

    /// On the GUI thread.
    void paint(const Canvas& canvas, int page) const;

private:
    [[nodiscard]] QRectF textArea() const;
    void paintFoot(QPainter& painter, int page) const;

    QString title_;
    QSizeF size_;
    std::vector<std::vector<Strip>> pages_;
};

}  // namespace digestwin
