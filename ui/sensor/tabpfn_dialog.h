#pragma once

#include <array>

#include <QDialog>

#include "ui/job.h"

class QCheckBox;
class QPushButton;

namespace digestwin {

class Message;
class Progress;
struct TabPfnStatus;

/// Says which of TabPFN's weights are here, and gets them. It downloads only when the user asks,
/// and deletes itself when it is closed.
class TabPfnDialog : public QDialog {
    Q_OBJECT

public:
    explicit TabPfnDialog(QWidget* parent);

Q_SIGNALS:
    void weightsChanged();

private:
    /// Does `change`, if there is one, off the GUI thread, and then shows what is here.
    void refresh(const std::function<void(const Monitor&)>& change);
    void showStatus(const TabPfnStatus& status);
    void setBusy(bool busy);

    std::array<Message*, 2> statuses_;  ///< Of each version.
    Message* message_;
    Progress* progress_;
    QCheckBox* terms_;
    QPushButton* download_;
    QPushButton* choose_;
    QPushButton* cancel_;
    bool hasV2_ = false;
    Job job_;
};

}  // namespace digestwin
