#pragma once

#include <QWidget>

#include "studies/codigestion/batch_test.h"
#include "ui/job.h"

class QComboBox;
class QPushButton;

namespace digestwin {

class FigurePanel;
class Message;
class SheetView;

/// Fits a batch test as soon as both its files are given, and adds its substrates to the library.
class BatchView : public QWidget {
    Q_OBJECT

public:
    BatchView();

private:
    void addFileButton(QLayout& layout, const QString& name, const QString& help,
                       std::string& path);
    void fit();
    void addToLibrary();

    std::string volumes_;
    std::string bottles_;
    std::shared_ptr<const BatchResult> result_;
    QComboBox* substrate_;
    QPushButton* add_;
    Message* message_;
    FigurePanel* figure_;
    SheetView* sheet_;
    Job job_;
};

}  // namespace digestwin
