#pragma once

#include <map>

#include "ui/study/findings_page.h"
#include "ui/widgets/lazy_tabs.h"

namespace digestwin {

/// The studies that put questions to the twin, each on a tab that is built when it is first shown.
class ExplorePage : public LazyTabs {
    Q_OBJECT

public:
    explicit ExplorePage(Document& document);

    /// On the tab of their study.
    void presentStored(const SharedFindings& findings);

Q_SIGNALS:
    void twinWanted();
    void logWanted();

private:
    /// `study` is its name in a manifest.
    void addStudy(const QString& title, std::string_view study,
                  const std::function<FindingsPage*()>& make);

    struct Tab {
        int index = 0;
        FindingsPage* page = nullptr;
    };
    std::map<std::string, Tab> tabs_;
};

}  // namespace digestwin
