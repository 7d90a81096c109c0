#include "ui/sensor/tabpfn_dialog.h"

#include <QCheckBox>
#include <QFile>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "studies/sensor/tabpfn_weights.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

namespace digestwin {
namespace {

/// `about` is our own markup, whose links open in the browser.
QWidget* makeCard(const QString& title, const QString& about, QWidget* control, Message* status) {
    QLabel* text = makeLabel(about);
    text->setTextFormat(Qt::RichText);
    text->setWordWrap(true);
    text->setTextInteractionFlags(Qt::TextBrowserInteraction);
    text->setOpenExternalLinks(true);
    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* layout = new QVBoxLayout(card);
    layout->addWidget(makeLabel(title, "heading"));
    layout->addWidget(text);
    layout->addWidget(control, 0, Qt::AlignLeft);
    layout->addWidget(status);
    return card;
}

}  // namespace

TabPfnDialog::TabPfnDialog(QWidget* parent)
    : QDialog(parent),
      statuses_{new Message("TabPFN v2 status"), new Message("TabPFN v2.5 status")},
      message_(new Message("TabPFN message")),
      progress_(new Progress(tr("Progress of the weights"))),
      terms_(new QCheckBox(tr("I accept the terms of v2.5"))),
      download_(makeButton(tr("Download v2"), "primary")),
      choose_(makeButton(tr("Choose file…"))),
      cancel_(makeButton(tr("Cancel download"))) {
    setWindowTitle(tr("TabPFN weights"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(720, 400);
    setName(*terms_, terms_->text());
    QPushButton* close = makeButton(tr("Close"));
    close->setDefault(true);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(progress_, 1);
    buttons->addWidget(cancel_);
    buttons->addStretch();
    buttons->addWidget(choose_);
    buttons->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        makeCard("TabPFN v2",
                 tr("About 44 MB, under an open licence that asks for credit. Download it from "
                    "<a href='%1'>its model hub</a>, or choose a copy that you have.")
                     .arg(toQString(hubPageOf(TabPfnVersion::V2))),
                 download_, statuses_[0]));
    layout->addWidget(makeCard(
        "TabPFN v2.5",
        tr("Not for commercial use. Log in at <a href='%1'>its model hub</a>, read its terms, and "
           "download a regressor's .ckpt file. Choose that file, and then the wheel (.whl) of "
           "<a href='%2'>the makers' package</a>, which has a table that v2.5 needs.")
            .arg(toQString(hubPageOf(TabPfnVersion::V25)), toQString(kTabPfnPackage)),
        terms_, statuses_[1]));
    layout->addWidget(message_);
    layout->addStretch();
    layout->addWidget(makeLabel(kTabPfnNotice, "heading"));
    layout->addLayout(buttons);

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(cancel_, &QPushButton::clicked, this, [this] { job_.cancel(); });
    connect(download_, &QPushButton::clicked, this, [this] {
        refresh([](const Monitor& monitor) { downloadTabPfnV2(monitor); });
        cancel_->show();
    });
    connect(choose_, &QPushButton::clicked, this, [this] {
        askToOpen(this, tr("TabPFN file"),
                  {tr("Weights, wheel or table (*.ckpt *.whl *.pt)"), tr("All files (*)")},
                  [this](const std::string& path) {
                      refresh([path, accepted = terms_->isChecked()](const Monitor&) {
                          TabPfnCache().add(*readWeightsFile(path), accepted);
                      });
                  });
    });
    refresh({});
}

void TabPfnDialog::refresh(const std::function<void(const Monitor&)>& change) {
    message_->dismiss();
    setBusy(true);
    job_.start(
        [this, change, reporter = progress_->reporter()](const Job::Link& link) {
            if (change) {
                change(link.monitor(reporter));
                link.post([this] { Q_EMIT weightsChanged(); });
            }
            return std::array{tabPfnStatus(TabPfnVersion::V2), tabPfnStatus(TabPfnVersion::V25)};
        },
        [this](const auto& statuses) {
            for (const TabPfnStatus& status : *statuses) showStatus(status);
            hasV2_ = statuses->front().usable();
            setBusy(false);
        },
        [this](const QString& message) {
            setBusy(false);
            message_->showError(message);
        });
}

void TabPfnDialog::showStatus(const TabPfnStatus& status) {
    Message& line = *statuses_.at(static_cast<std::size_t>(status.version));
    if (status.usable()) {
        line.showNote(tr("Ready. SHA-256 %1").arg(toQString(status.weights->sha256)));
    } else if (QFile::exists(toQString(TabPfnCache().pathOf(status.version)))) {
        line.showError(toQString(status.advice));
    } else {
        line.showNote(tr("Not here yet."));
    }
}

void TabPfnDialog::setBusy(bool busy) {
    download_->setEnabled(!busy && !hasV2_);
    choose_->setEnabled(!busy);
    cancel_->hide();
    if (busy) {
        progress_->report(tr("Checking"), 0);
    } else {
        progress_->hide();
    }
}

}  // namespace digestwin
