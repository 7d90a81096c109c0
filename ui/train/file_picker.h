#pragma once

#include <QWidget>

#include "studies/input_file.h"
#include "ui/job.h"

class QComboBox;

namespace digestwin {

class Message;

/// Opens a table off the GUI thread. If it cannot be read, says why, and asks how its dates and
/// decimals are written.
class FilePicker : public QWidget {
    Q_OBJECT

public:
    FilePicker();

Q_SIGNALS:
    void opened(std::shared_ptr<const digestwin::InputFile> file);

private:
    void ask();
    void read();

    std::string path_;
    Message* message_;
    QWidget* questions_;
    QComboBox* dateOrder_;
    QComboBox* decimalMark_;
    Job reading_;
};

}  // namespace digestwin
