#include "ui/twin/parameter_browser.h"

#include <algorithm>
#include <utility>

#include <QLineEdit>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

bool matches(const Parameter& parameter, const QStringList& words) {
    const QString text = toQString(parameter.key + ' ' + parameter.help + ' ' + parameter.group);
    return std::ranges::all_of(
        words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

/// A row that is made late would otherwise come last. Returns its last control.
QWidget* followInTabOrder(QWidget* previous, const QWidget& row) {
    for (QWidget* control : row.findChildren<QWidget*>()) {
        if ((control->focusPolicy() & Qt::TabFocus) != 0 && control->window() == previous->window())
            QWidget::setTabOrder(std::exchange(previous, control), control);
    }
    return previous;
}

}  // namespace

ParameterBrowser::ParameterBrowser(ParameterEdit edit, StateOf stateOf)
    : edit_(std::move(edit)),
      stateOf_(std::move(stateOf)),
      search_(new QLineEdit),
      nothing_(new Message("No parameter")) {
    setName(*search_, tr("Find a parameter"));
    search_->setPlaceholderText(tr("Find a parameter"));
    search_->setClearButtonEnabled(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(search_);
    layout->addWidget(nothing_);
    connect(search_, &QLineEdit::textChanged, this, &ParameterBrowser::showMatches);
}

void ParameterBrowser::refresh(const ParameterTable& table) {
    if (std::exchange(table_, &table) != &table) makeGroups();
    for (const Group& group : groups_) {
        for (const auto& [parameter, row] : group.rows) {
            if (row != nullptr) row->setState(stateOf_(*parameter));
        }
    }
}

void ParameterBrowser::makeGroups() {
    constexpr std::size_t kOpenGroups = 4;
    delete body_;
    groups_.clear();
    body_ = new QWidget;
    auto* column = new QVBoxLayout(body_);
    column->setContentsMargins({});
    column->setSpacing(3);
    for (const Parameter& parameter : *table_) {
        if (groups_.empty() || groups_.back().rows.begin()->first->group != parameter.group) {
            auto* heading = new QToolButton;
            setName(*heading, tr("%1 group").arg(toQString(parameter.group)));
            heading->setText(toQString(parameter.group));
            heading->setProperty("role", "fold");
            heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            heading->setIconSize({10, 10});
            heading->setCheckable(true);
            heading->setChecked(groups_.size() < kOpenGroups);
            connect(heading, &QToolButton::toggled, this, &ParameterBrowser::showMatches);
            column->addWidget(heading);
            column->addLayout(groups_.emplace_back(Group{heading, new QVBoxLayout}).layout);
        }
        groups_.back().rows[&parameter] = nullptr;
    }
    layout()->addWidget(body_);
    showMatches();
}

void ParameterBrowser::showMatches() {
    constexpr int kMostFound = 40;
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    int found = 0;
    for (auto& [heading, layout, rows] : groups_) {
        const int before = found;
        int place = 0;
        QWidget* previous = heading;
        for (auto& [parameter, row] : rows) {
            const bool shown = words.isEmpty()
                                   ? heading->isChecked()
                                   : matches(*parameter, words) && ++found <= kMostFound;
            if (shown && row == nullptr) {
                row = new ParameterRow(*parameter, edit_);
                row->setState(stateOf_(*parameter));
                layout->insertWidget(place, row);
                connect(row, &ParameterRow::draggingChanged, this,
                        &ParameterBrowser::draggingChanged);
            }
            if (row == nullptr) continue;
            row->setVisible(shown);
            ++place;
            previous = followInTabOrder(previous, *row);
        }
        heading->setVisible(words.isEmpty() || (found > before && before < kMostFound));
        heading->setArrowType(heading->isChecked() || !words.isEmpty() ? Qt::DownArrow
                                                                       : Qt::RightArrow);
    }
    nothing_->showNote(!words.isEmpty() && (found == 0 || found > kMostFound)
                           ? tr("%1 parameters match. Try other words.").arg(found)
                           : QString());
}

}  // namespace digestwin
