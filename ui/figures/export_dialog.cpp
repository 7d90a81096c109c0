#include "ui/figures/export_dialog.h"

#include <algorithm>
#include <map>

#include <QCheckBox>
#include <QDialog>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QSettings>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "ui/figures/figure_export.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/progress_dialog.h"

namespace digestwin {
namespace {

/// The figure as it will be written, as large as fits.
class Preview final : public QWidget {
public:
    Preview() {
        setName(*this, QObject::tr("Export preview"));
        setMinimumSize(420, 320);
    }

    void present(std::optional<PrintedFigure> printed) {
        printed_ = std::move(printed);
        image_ = {};
        update();
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { image_ = {}; }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), palette().color(QPalette::Midlight));
        if (!printed_) return;
        QRectF paper({},
                     printed_->size().scaled(QSizeF(size()) - QSizeF(24, 24), Qt::KeepAspectRatio));
        paper.moveCenter(rect().center());
        const double pixels = paper.width() * devicePixelRatioF();
        if (image_.isNull())
            image_ = imageOf(*printed_, kPixelsPerInch * pixels / printed_->size().width());
        image_.setDevicePixelRatio(devicePixelRatioF());
        painter.drawImage(paper.topLeft().toPoint(), image_);
    }

private:
    std::optional<PrintedFigure> printed_;
    QImage image_;
};

QString textOfNumber(std::optional<double> number) {
    return number ? toQString(formatNumber(*number)) : QString();
}

class ExportDialog final : public QDialog {
public:
    /// With `folder`, all of `figures` are written. Otherwise there is one. It belongs to the
    /// window, as a newer result may take `parent` away.
    ExportDialog(QWidget* parent, std::vector<Figure> figures, std::optional<Span> zoom,
                 bool folder)
        : QDialog(parent->window()), figures_(std::move(figures)), zoom_(zoom) {
        setAttribute(Qt::WA_DeleteOnClose);
        setName(*this, tr("Export dialog"));
        setWindowTitle(folder ? tr("Export %1 figures").arg(figures_.size()) : tr("Export figure"));
        QFormLayout* form = makeForm();
        addStyleFields(*form);
        addTextFields(*form);
        form->setRowVisible(shown_, folder);
        form->setRowVisible(zoomed_, zoom.has_value());

        auto* left = new QVBoxLayout;
        left->addLayout(form);
        left->addWidget(message_);
        left->addStretch();
        auto* middle = new QHBoxLayout;

        middle->addLayout(left, 2);
        middle->addSpacing(8);
        middle->addWidget(preview_, 3);
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(middle, 1);
        layout->addLayout(makeButtons(parent, folder));
        resize(QSize(1000, 540).boundedTo(parent->window()->size()));
        recall();
        showTexts();
    }

private:
    static QLineEdit* addField(QFormLayout& form, const QString& name, const QString& unit = {}) {
        auto* field = new QLineEdit;
        setName(*field, name);
        form.addRow(unit.isEmpty() ? name : name + " (" + unit + ")", field);
        return field;
    }

    void addStyleFields(QFormLayout& form) {
        for (const PrintSize& size : kPrintSizes)
            size_->addItem(tr("%1, %2 mm").arg(size.name).arg(size.widthMm));
        size_->setPlaceholderText(tr("Custom"));
        form.addRow(tr("Format"), format_);
        form.addRow(tr("Size"), size_);
        numbers_ = {{"width", addField(form, tr("Width"), "mm")},
                    {"height", addField(form, tr("Height"), "mm")},
                    {"font-size", addField(form, tr("Font size"), "pt")},
                    {"dpi", addField(form, tr("Image resolution"), "dpi")}};
        for (QCheckBox* box : {grey_, zoomed_, titled_}) {
            form.addRow(box);
            connect(box, &QCheckBox::clicked, this, &ExportDialog::refresh);
        }
        zoomed_->setChecked(true);
        for (const auto& [key, field] : numbers_)
            connect(field, &QLineEdit::textEdited, this, &ExportDialog::refresh);
        connect(size_, &QComboBox::activated, this, [this](int index) {
            showSize(kPrintSizes.at(index));
            refresh();
        });
    }

    void addTextFields(QFormLayout& form) {
        for (const Figure& figure : figures_) shown_->addItem(toQString(figure.title));
        form.addRow(tr("Figure"), shown_);
        connect(shown_, &QComboBox::activated, this, &ExportDialog::showTexts);
        for (const QString& name : {tr("Title"), tr("Caption"), tr("X label"), tr("Y label")}) {
            QLineEdit* field = addField(form, name);
            field->setMaxLength(500);
            connect(field, &QLineEdit::textEdited, this,
                    [this, place = texts_.size()](const QString& text) {
                        *textsOf(figure()).at(place) = text.toStdString();
                        refresh();
                    });
            texts_.push_back(field);
        }
        for (QLineEdit* label : std::span(texts_).last(2))
            label->setToolTip(tr("The unit is added to it"));
    }

    QLayout* makeButtons(QWidget* origin, bool folder) {
        auto* row = new QHBoxLayout;
        const auto add = [&](const QString& name, const std::function<void()>& action,
                             const char* role = "") {
            QPushButton* button = makeButton(name, role);
            button->setAutoDefault(false);  // Enter confirms a number.
            connect(button, &QPushButton::clicked, this,
                    [this, action] { message_->attempt(action); });
            row->addWidget(button);
            return button;
        };
        while (origin != nullptr && dynamic_cast<FigureSource*>(origin) == nullptr)
            origin = origin->parentWidget();
        if (origin != nullptr && !folder) {
            QPushButton* all = add(tr("Export all…"), [this, run = QPointer(origin)] {
                if (run.isNull()) return;
                std::vector<Figure> others = dynamic_cast<FigureSource&>(*run).allFigures();
                // What has been typed here goes along.
                const auto same = std::ranges::find(others, figure().id, &Figure::id);
                if (same != others.end()) *same = figure();
                remember();
                accept();
                askToExportAll(run, std::move(others));
            });
            all->setToolTip(tr("Write all of this run's figures into a folder"));
        }
        row->addStretch();
        add(tr("Close"), [this] { reject(); });
        exports_ = {add(tr("Copy"),
                        [this] {
                            copyFigure(printed());
                            remember();
                            message_->showNote(tr("It is on the clipboard."));
                        }),
                    folder ? add(
                                 tr("Save to a folder…"), [this] { askForFolder(); }, "primary")
                           : add(tr("Save…"), [this] { askForFile(); }, "primary")};
        return row;
    }

    Figure& figure() { return figures_.at(shown_->currentIndex()); }

    /// With categories, the values lie along x.
    static std::array<std::string*, 4> textsOf(Figure& figure) {
        const bool barred = !figure.categories.empty();
        return {&figure.title, &figure.caption, &(barred ? figure.y : figure.x).label,
                &(barred ? figure.x : figure.y).label};
    }

    void showTexts() {
        for (std::size_t place = 0; place < texts_.size(); ++place) {
            texts_[place]->setText(toQString(*textsOf(figure()).at(place)));
            texts_[place]->setCursorPosition(0);
        }
        refresh();
    }

    void showSize(const PrintSize& size) {
        numbers_.at("width")->setText(textOfNumber(size.widthMm));
        numbers_.at("height")->setText(textOfNumber(size.heightMm));
        numbers_.at("font-size")->setText(textOfNumber(size.fontPoints));
    }

    [[nodiscard]] PrintStyle printStyle() const {
        PrintStyle style{.grey = grey_->isChecked(), .titled = titled_->isChecked()};
        for (const auto& [key, field] : numbers_) style.set(key, field->text().toStdString());
        return style;
    }

    PrintedFigure printed() {
        return {figure(), printStyle(), zoomed_->isChecked() ? zoom_ : std::nullopt};
    }

    void refresh() {
        for (QLineEdit* field : std::span(texts_).first(2)) field->setEnabled(titled_->isChecked());
        std::optional<PrintedFigure> ready;
        message_->attempt([&] { ready = printed(); });
        for (QPushButton* button : exports_) button->setEnabled(ready.has_value());
        if (ready) {
            const PrintStyle& style = ready->style();
            const auto* preset = std::ranges::find_if(kPrintSizes, [&](const PrintSize& size) {
                return size.widthMm == style.widthMm && size.heightMm == style.heightMm;
            });
            size_->setCurrentIndex(
                preset == kPrintSizes.end() ? -1 : static_cast<int>(preset - kPrintSizes.begin()));
            numbers_.at("height")->setPlaceholderText(
                tr("%1, to suit it").arg(qRound(ready->size().height() / kPixelsPerMm)));
        }
        preview_->present(std::move(ready));
    }

    void recall() {
        showSize(kPrintSizes.front());
        numbers_.at("dpi")->setText(textOfNumber(PrintStyle().dpi));
        const QVariantMap last = QSettings().value(kSetting).toMap();
        for (const auto& [key, field] : numbers_)
            field->setText(last.value(toQString(key), field->text()).toString());
        format_->setCurrentIndex(std::max(0, format_->findText(last["format"].toString())));
        grey_->setChecked(last["grey"].toBool());
        titled_->setChecked(last.value("titled", true).toBool());
    }

    void remember() const {
        QVariantMap last{{"format", format_->currentText()},
                         {"grey", grey_->isChecked()},
                         {"titled", titled_->isChecked()}};
        for (const auto& [key, field] : numbers_) last[toQString(key)] = field->text();
        QSettings().setValue(kSetting, last);
    }

    [[nodiscard]] std::string_view format() const {
        return kFigureFormats.at(format_->currentIndex());
    }

    void askForFile() {
        askToSave(this, windowTitle(),
                  {QString("%1 (*.%2)").arg(format_->currentText(), toQString(format()))},
                  toQString(figure().id), [this](const std::string& path) {
                      saveFigure(printed(), path);
                      remember();
                      accept();
                  });
    }

    void askForFolder() {
        askToChooseFolder(this, windowTitle(), [this](const std::string& folder) {
            const auto write = [this, folder] {
                message_->attempt([&] {
                    const auto work = [&](const Monitor& monitor) {
                        saveFigures(figures_, printStyle(), folder, format(), monitor);
                    };
                    if (!runWithProgress(this, work)) return;
                    remember();
                    accept();
                });
            };
            const auto taken = std::ranges::count_if(
                pathsOf(figures_, folder, format()),
                [](const std::string& path) { return QFileInfo::exists(toQString(path)); });
            if (taken == 0) {
                QMetaObject::invokeMethod(this, write, Qt::QueuedConnection);
                return;
            }
            askUser(this, windowTitle(),
                    tr("The folder has files of the same names (%1). Replace them?").arg(taken),
                    {{tr("Cancel")}, {tr("Replace"), write}});
        });
    }

    static constexpr const char* kSetting = "figureExport";

    std::vector<Figure> figures_;
    std::optional<Span> zoom_;
    QComboBox* format_ = makeChoice(tr("Format"), {tr("PDF, vector"), tr("SVG, vector"),
                                                   tr("PNG image"), tr("CSV of its data")});
    QComboBox* size_ = makeChoice(tr("Size"));
    std::map<std::string, QLineEdit*> numbers_;  ///< By PrintStyle's keys.
    QCheckBox* grey_ =
        makeSwitch(tr("Greyscale"), tr("Dashes, shapes and greys in place of colours"));
    QCheckBox* zoomed_ =
        makeSwitch(tr("Only the zoomed part"), tr("The CSV always has all the data"));
    QCheckBox* titled_ =
        makeSwitch(tr("Title and caption"), tr("Leave them out where a journal sets its own"));
    QComboBox* shown_ = makeChoice(tr("Figure"));
    std::vector<QLineEdit*> texts_;  ///< In the order of textsOf.
    Message* message_ = new Message("Export message");
    Preview* preview_ = new Preview;
    std::array<QPushButton*, 2> exports_{};
};

}  // namespace

void askToExport(QWidget* parent, const Figure& figure, std::optional<Span> zoom) {
    (new ExportDialog(parent, {figure}, zoom, false))->open();
}

void askToExportAll(QWidget* parent, std::vector<Figure> figures) {
    if (figures.empty()) {
        showFailure(parent, QObject::tr("Export figures"),
                    QObject::tr("There is no figure to export."));
        return;
    }
    (new ExportDialog(parent, std::move(figures), std::nullopt, true))->open();
}

}  // namespace digestwin
