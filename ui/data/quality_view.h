#pragma once

#include <QWidget>

#include "studies/inspection.h"
#include "ui/data/words.h"

class QComboBox;
class QLineEdit;

namespace digestwin {

class FigurePanel;
class TextTable;

/// A plot of one daily column, above the quality flags and the spans that the user has excluded.
class QualityView : public QWidget {
    Q_OBJECT

public:
    explicit QualityView(MappingEdit edit);

    /// It must have a log.
    void present(std::shared_ptr<const Inspection> inspection);

private:
    QLayout* makeSpanRow();
    void showColumn();
    void showFlag(std::size_t index);
    void exclude(bool everyColumn);

    MappingEdit edit_;
    std::shared_ptr<const Inspection> inspection_;
    QComboBox* column_;
    FigurePanel* plot_;
    QLineEdit* from_;
    QLineEdit* to_;
    TextTable* flags_;
    TextTable* exclusions_;
};

}  // namespace digestwin
