#include "studies/report/run_figures.h"

#include <algorithm>

#include "studies/evidence_figures.h"
#include "studies/explanation_figures.h"
#include "studies/findings.h"
#include "studies/simulation_figures.h"
#include "studies/training_figures.h"
#include "studies/twin/energy.h"

namespace digestwin {

std::vector<Figure> allFiguresOf(const SimulationResult& result) {
    std::vector<Figure> figures;
    for (const Quantity& quantity : result.run.quantities)
        figures.push_back(figureOf(result, quantity.key));
    const std::array telling = tellingQuantities(result);
    std::ranges::stable_sort(figures, {}, [&](const Figure& figure) {
        return std::ranges::find(telling, figure.id) - telling.begin();
    });
    figures.push_back(energyFigure(energyOf(result)));
    return figures;
}

std::vector<Figure> allFiguresOf(const TrainingResult& result) {
    std::vector<Figure> figures = figuresOf(result);
    if (result.losses.empty())
        std::erase_if(figures, [](const Figure& own) { return own.id == "loss"; });
    if (const std::vector<std::size_t>& rows = result.explanation.testRows; !rows.empty()) {
        figures.push_back(beeswarmFigure(result));
        figures.push_back(dependenceFigure(result, result.explanation.ranking().front().feature));
        figures.push_back(waterfallFigure(result, std::ranges::max_element(rows) - rows.begin()));
    }
    std::ranges::move(evidenceFiguresOf(result), std::back_inserter(figures));
    for (const auto& [kind, figure] : result.audit.figures)
        figures.emplace_back(figure).caption = result.title;
    return figures;
}

std::vector<Figure> allFiguresOf(const Findings& findings) {
    std::vector<Figure> figures;
    for (const Exhibit& exhibit : findings.exhibits) {
        if (const auto* figure = std::get_if<Figure>(&exhibit.content)) figures.push_back(*figure);
    }
    return figures;
}

}  // namespace digestwin
