#include "ui/explore/explore_page.h"

#include "studies/manifest.h"
#include "studies/plant_twin/twin_studies.h"
#include "ui/explore/diagram_page.h"
#include "ui/explore/ensemble_page.h"
#include "ui/explore/plant_page.h"

namespace digestwin {

ExplorePage::ExplorePage(Document& document) : LazyTabs(tr("Explore")) {
    const auto addEnsemble = [&](const QString& title, Design design) {
        addStudy(title, studyOf(design),
                 [&document, design] { return makeEnsemblePage(document, design); });
    };
    addStudy(tr("Operating diagram"), "diagram", [this, &document] {
        return makeDiagramPage(document, [this] { Q_EMIT twinWanted(); });
    });
    addEnsemble(tr("Ensemble"), Design::MonteCarlo);
    addEnsemble(tr("Sensitivity"), Design::Sobol);
    addEnsemble(tr("Sweep"), Design::Sweep);
    addStudy(tr("Your plant"), kReplayStudy, [this, &document] {
        auto* page = new PlantPage(document);
        connect(page, &PlantPage::logWanted, this, &ExplorePage::logWanted);
        return page;
    });
    if (!document.project().logs.empty()) setCurrentIndex(count() - 1);
}

void ExplorePage::addStudy(const QString& title, std::string_view study,
                           const std::function<FindingsPage*()>& make) {
    Tab& tab = tabs_[std::string(study)] = {count()};
    setPage(title, [&tab, make] { return tab.page = make(); });
}

void ExplorePage::presentStored(const SharedFindings& findings) {
    const std::string study = textOf(findings->manifest["study"]);
    const auto tab = tabs_.find(std::ranges::count(kTwinStudies, study) > 0 ? kReplayStudy : study);
    if (tab == tabs_.end()) return;
    setCurrentIndex(tab->second.index);
    if (tab->second.page != nullptr) tab->second.page->presentStored(findings);
}

}  // namespace digestwin
