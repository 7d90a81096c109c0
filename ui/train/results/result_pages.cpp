#include "ui/train/results/result_pages.h"

#include <algorithm>

#include <QVBoxLayout>

#include "core/qt_text.h"
#include "studies/evidence_figures.h"
#include "studies/explanation_figures.h"
#include "ui/figures/figure_panel.h"
#include "ui/train/results/gates_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/lazy_tabs.h"
#include "ui/widgets/sheet_view.h"

namespace digestwin {
namespace {

QWidget* panelOf(Figure figure) {
    auto* panel = new FigurePanel(toQString(figure.id), Dress::Labelled);
    panel->setFigure(std::move(figure));
    return panel;
}

/// Makes the widgets of a result's parts. Each is null if the result has no such part.
class Parts {
public:
    explicit Parts(SharedResult result)
        : result_(std::move(result)), figures_(evidenceFiguresOf(*result_)) {}

    [[nodiscard]] QWidget* figure(std::string_view id) const {
        const auto found = std::ranges::find(figures_, id, &Figure::id);
        return found == figures_.end() ? nullptr : panelOf(*found);
    }

    [[nodiscard]] SheetView* sheet(const char* id, QWidget* control = nullptr) const {
        const Sheet* sheet = result_->sheet(id);
        if (sheet == nullptr) return nullptr;
        const auto save = [result = result_, sheet](QWidget* parent) {
            saveBeside(result, parent, toQString(sheet->title), toQString(sheet->id),
                       [result, sheet] { return result->csvOf(*sheet); });
        };
        auto* view = new SheetView(id, save, control, result_->model);
        view->present(*sheet);
        return view;
    }

private:
    SharedResult result_;
    std::vector<Figure> figures_;
};

/// A panel whose heading chooses its figure.
QWidget* makeChosenPanel(const QString& id, const QString& heading, const QString& name,
                         const QStringList& items, const std::function<Figure(int)>& figureAt) {
    QComboBox* choice = makeChoice(name, items);
    auto* top = new QWidget;
    auto* layout = new QHBoxLayout(top);
    layout->setContentsMargins({});
    layout->addWidget(makeLabel(heading, "heading"));
    layout->addWidget(choice, 1);
    auto* panel = new FigurePanel(id, Dress::Labelled, top);
    const auto show = [panel, figureAt](int index) {
        panel->setFigure(figureAt(index));
        panel->zoomTo(std::nullopt);
    };
    QObject::connect(choice, &QComboBox::currentIndexChanged, panel, show);
    show(0);
    return panel;
}

QWidget* makeHint(const QString& option) {
    QLabel* hint = makeLabel(QObject::tr("Tick “%1” and press Train to see this.").arg(option));
    hint->setAlignment(Qt::AlignCenter);
    return hint;
}

QWidget* makeStudyPage(const SharedResult& result, const std::vector<const char*>& figures,
                       const char* sheet) {
    if (result->sheet(sheet) == nullptr) return makeHint(QObject::tr("Full study"));
    const Parts parts(result);
    PageRow top{.height = 9};
    for (const char* id : figures) top.widgets.emplace_back(parts.figure(id), 1);
    return makePage({top, {{{parts.sheet(sheet), 1}}, 11}});
}

}  // namespace

void saveBeside(const SharedResult& result, QWidget* parent, const QString& what,
                const QString& name, std::function<std::string()> contents, const QString& filter) {
    askToSaveText(parent, what, name, result->source, std::move(contents), filter);
}

QWidget* makeLeaderboardPage(const SharedResult& result) {
    const Sheet& whole = *result->sheet("leaderboard");
    const std::vector<double> horizons = whole.where("model", kPersistence).numbers("horizon");
    QComboBox* choice = makeChoice(QObject::tr("Days ahead"));
    for (const double days : horizons) {
        choice->addItem(days == 1 ? QObject::tr("1 day ahead")
                                  : QObject::tr("%1 days ahead").arg(days));
    }
    choice->setMinimumContentsLength(13);
    choice->setEnabled(horizons.size() > 1);
    const Parts parts(result);
    SheetView* view = parts.sheet("leaderboard", choice);
    const auto show = [result, &whole, horizons, view](int index) {
        view->present(whole.where("horizon", horizons.at(index)));
    };
    QObject::connect(choice, &QComboBox::currentIndexChanged, view, show);
    show(0);
    return makePage(
        {{{{view, 1}}, 1}, {{{parts.figure("validation"), 2}, {parts.figure("skill"), 3}}, 1}});
}

QWidget* makeFoldsPage(const SharedResult& result) {
    const Parts parts(result);
    return makePage({{{{parts.figure("split"), 7}, {parts.sheet("weights"), 3}}},
                     {{{parts.sheet("folds"), 1}}}});
}

QWidget* makeExplanationPage(const SharedResult& result) {
    const Explanation& explanation = result->explanation;
    const std::vector<Explanation::Rank> ranks = explanation.ranking();
    QStringList features;
    for (const Explanation::Rank& rank : ranks)
        features << toQString(explanation.features[rank.feature]);

    std::map<int, std::size_t, std::greater<>> latestFirst;
    for (const std::size_t testRow : explanation.testRows)
        latestFirst.emplace(result->testDays[testRow], latestFirst.size());
    QStringList days;
    std::vector<std::size_t> rows;
    for (const auto& [day, row] : latestFirst) {
        days << toQString(formatDay(day, result->calendar));
        rows.push_back(row);
    }

    QWidget* dependence = makeChosenPanel(
        "dependence", QObject::tr("SHAP against"), QObject::tr("Feature"), features,
        [result, ranks](int index) { return dependenceFigure(*result, ranks.at(index).feature); });
    QWidget* waterfall = makeChosenPanel(
        "waterfall", QObject::tr("The prediction for"), QObject::tr("Explained day"), days,
        [result, rows](int index) { return waterfallFigure(*result, rows.at(index)); });
    return makePage(
        {{{{panelOf(beeswarmFigure(*result)), 11}, {Parts(result).figure("importance"), 9}}},
         {{{waterfall, 11}, {dependence, 9}}}});
}

QWidget* makePhysicsPage(const SharedResult& result) {
    const Parts parts(result);
    return makePage({{{{parts.figure("audit"), 1}}}, {{{parts.sheet("audit"), 1}}}});
}

QWidget* makeNetworksPage(const SharedResult& result) {
    auto* tabs = new LazyTabs(QObject::tr("Networks"));
    tabs->setPage(QObject::tr("Epochs"), [result] {
        return makeStudyPage(result, {"epochs-lstm", "epochs-physics-residual"}, "epochs");
    });
    tabs->setPage(QObject::tr("Gates"), [result] { return new GatesPage(result); });
    tabs->setPage(QObject::tr("Window study"),
                  [result] { return makeStudyPage(result, {"windows"}, "windows"); });
    tabs->setPage(QObject::tr("Ablation"), [result] {
        return makeStudyPage(
            result,
            {"ablation-error", "ablation-ceiling", "ablation-stability", "ablation-coverage"},
            "ablation");
    });
    return tabs;
}

QWidget* makeCodigestionPage(const SharedResult& result) {
    auto* tabs = new LazyTabs(QObject::tr("Co-digestion"));
    const auto ifRun = [result](const char* sheet,
                                const std::function<QWidget*(const Parts&)>& make) {
        return [=] {
            return result->sheet(sheet) == nullptr ? makeHint(QObject::tr("Co-digestion study"))
                                                   : make(Parts(result));
        };
    };
    tabs->setPage(QObject::tr("Shares and calibration"),
                  [result] { return makeStudyPage(result, {"shares"}, "calibration"); });
    tabs->setPage(QObject::tr("Comparison"), ifRun("comparison", [](const Parts& parts) {
                      return makePage({{{{parts.sheet("comparison"), 1}}, 2},
                                       {{{parts.figure("comparison"), 1}}, 3}});
                  }));
    tabs->setPage(QObject::tr("Parity and learners"), ifRun("learners", [](const Parts& parts) {
                      return makePage({{{{parts.figure("parity-gompertz"), 1},
                                         {parts.figure("parity-fold-ensemble"), 1},
                                         {parts.figure("parity-gompertz-hybrid"), 1}}},
                                       {{{parts.sheet("learners"), 1}}}});
                  }));
    return tabs;
}

QWidget* makeStressPage(const SharedResult& result) {
    const Parts parts(result);
    return makePage({{{{parts.figure("noise"), 1}, {parts.figure("free-run"), 1}}},
                     {{{parts.sheet("noise"), 1}, {parts.sheet("free-run"), 1}}}});
}

}  // namespace digestwin
