#pragma once

#include <QWidget>

#include "ui/document/document.h"

class QComboBox;

namespace digestwin {

class Message;

/// Picks one of the project's logs, by default the newest, and says what it spans.
class LogChoice : public QWidget {
    Q_OBJECT

public:
    explicit LogChoice(const Document& document);

    /// Null if the project has none.
    [[nodiscard]] const std::shared_ptr<const InputFile>& log() const { return log_; }

    /// Throws InputError if the project has none.
    [[nodiscard]] const std::shared_ptr<const InputFile>& required() const;

Q_SIGNALS:
    void changed();

    /// The user asks to import another.
    void logWanted();

private:
    void list(const std::shared_ptr<const InputFile>& added);
    void follow();

    const Document& document_;
    std::shared_ptr<const InputFile> log_;
    QComboBox* choice_;
    Message* about_;
};

/// "1020 days, from 2020-01-01 to 2023-03-31."
QString extentOf(const Table& table);

}  // namespace digestwin
