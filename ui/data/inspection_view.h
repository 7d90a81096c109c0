#pragma once

#include <QWidget>

#include "studies/inspection.h"
#include "ui/data/words.h"

class QCheckBox;
class QLabel;
class QPlainTextEdit;
class QTabWidget;

namespace digestwin {

class ColumnTable;
class QualityView;
class StabilityView;
class TextTable;

/// The right of the Data page: a file's columns, and what the mapping makes of them.
class InspectionView : public QWidget {
    Q_OBJECT

public:
    explicit InspectionView(const MappingEdit& edit);

    /// `inspection` is null, or has no log, while the file cannot be read as it is mapped.
    void present(const Source& source, const Mapping& mapping,
                 std::shared_ptr<const Inspection> inspection);

private:
    QWidget* makeDailyPage();
    [[nodiscard]] Table dailyTable() const;
    void showDaily();

    std::shared_ptr<const Inspection> inspection_;
    QLabel* title_;
    QTabWidget* tabs_;
    ColumnTable* columns_;
    QCheckBox* si_;
    TextTable* daily_;
    QualityView* quality_;
    StabilityView* stability_;
    QPlainTextEdit* notes_;
};

}  // namespace digestwin
