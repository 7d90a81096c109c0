#include "ui/twin/parameter_browser.h"

#include <algorithm>
#include <utility>

#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/typeset/equation_card.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

bool matches(const Parameter& parameter, const QStringList& words) {
    const QString text = toQString(parameter.key + ' ' + parameter.help + ' ' + parameter.group);
    return std::ranges::all_of(
        words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

}  // namespace

ParameterBrowser::ParameterBrowser(ParameterEdit edit, StateOf stateOf)
    : edit_(std::move(edit)),
      stateOf_(std::move(stateOf)),
      search_(new QLineEdit),
      equations_(makeButton(tr("Equations"))),
      nothing_(new Message("No parameter")) {
    setName(*search_, tr("Find a parameter"));
    search_->setPlaceholderText(tr("Find a parameter"));
    search_->setClearButtonEnabled(true);
    equations_->setCheckable(true);
    equations_->setToolTip(tr("Show the model's equations below the sliders that they use"));
    auto* top = new QHBoxLayout;
    top->setSpacing(6);
    top->addWidget(search_, 1);
    top->addWidget(equations_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(nothing_);
    connect(search_, &QLineEdit::textChanged, this, &ParameterBrowser::showMatches);
    connect(equations_, &QPushButton::toggled, this, &ParameterBrowser::showMatches);
}

void ParameterBrowser::refresh(const Model& model) {
    if (std::exchange(model_, &model) != &model) makeGroups();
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
    for (const Parameter& parameter : model_->parameters) {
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
            const Group& group =
                groups_.emplace_back(Group{heading, new QVBoxLayout, new EquationCard});
            column->addLayout(group.layout);
            column->addWidget(group.card);
        }
        groups_.back().rows[&parameter] = nullptr;
    }
    layout()->addWidget(body_);
    showMatches();
}

void ParameterBrowser::showMatches() {
    constexpr int kMostFound = 40;
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    const std::vector<Equation> equations =
        equations_->isChecked() ? equationsOf(*model_) : std::vector<Equation>();
    int found = 0;
    for (Group& group : groups_) {
        std::vector<std::string> keys;
        for (const auto& [parameter, row] : group.rows) {
            if (words.isEmpty() ? group.heading->isChecked()
                                : matches(*parameter, words) && ++found <= kMostFound)
                keys.push_back(parameter->key);
        }
        showRows(group, keys);
        group.card->present(equationsUsing(keys, equations));
        group.heading->setVisible(words.isEmpty() || !keys.empty());
        group.heading->setArrowType(keys.empty() ? Qt::RightArrow : Qt::DownArrow);
    }
    nothing_->showNote(!words.isEmpty() && (found == 0 || found > kMostFound)
                           ? tr("%1 parameters match. Try other words.").arg(found)
                           : QString());
}

void ParameterBrowser::showRows(Group& group, const std::vector<std::string>& keys) {
    int place = 0;
    QWidget* previous = group.heading;
    for (auto& [parameter, row] : group.rows) {
        const bool shown = std::ranges::count(keys, parameter->key) > 0;
        if (shown && row == nullptr) {
            row = new ParameterRow(*parameter, edit_);
            row->setState(stateOf_(*parameter));
            group.layout->insertWidget(place, row);
            connect(row, &ParameterRow::draggingChanged, this, &ParameterBrowser::draggingChanged);
        }
        if (row == nullptr) continue;
        row->setVisible(shown);
        ++place;
        previous = row->followInTabOrder(previous);
    }
}

}  // namespace digestwin
