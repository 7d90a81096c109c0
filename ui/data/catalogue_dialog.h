#pragma once

#include <QDialog>

#include "data/catalogue.h"
#include "ui/job.h"

class QPushButton;

namespace digestwin {

class Message;
class Progress;
class TextTable;

/// Lists the public datasets and the examples. It downloads only when the user asks.
class CatalogueDialog : public QDialog {
    Q_OBJECT

public:
    explicit CatalogueDialog(QWidget* parent);

Q_SIGNALS:
    void obtained(const std::shared_ptr<const digestwin::Source>& source);

private:
    [[nodiscard]] const CatalogueEntry& entry() const;
    void showEntry();

    /// From the file at `copy`, or if that is empty from the cache or the network.
    void obtain(const std::string& copy);

    TextTable* entries_;
    Message* details_;
    Message* message_;
    Progress* progress_;
    QPushButton* open_;
    QPushButton* copy_;
    Job job_;
};

}  // namespace digestwin
