#pragma once

#include "ui/study/findings_view.h"
#include "ui/study/study_page.h"

namespace digestwin {

/// The page of a study that gives Findings.
class FindingsPage : public StudyPage {
    Q_OBJECT

public:
    /// `request` reads the form, and may throw InputError.
    FindingsPage(Document& document, QWidget* form, const Words& words,
                 std::function<Study()> request);

    [[nodiscard]] FindingsView& view() const { return *view_; }

    void presentStored(SharedFindings findings);

Q_SIGNALS:
    void presented(const digestwin::SharedFindings& findings);

private:
    void start() override;
    void present(SharedFindings findings);

    std::function<Study()> request_;
    FindingsView* view_;
};

}  // namespace digestwin
