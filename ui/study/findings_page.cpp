#include "ui/study/findings_page.h"

namespace digestwin {

FindingsPage::FindingsPage(Document& document, QWidget* form, const Words& words,
                           std::function<Study()> request)
    : StudyPage(document, form, words), request_(std::move(request)), view_(new FindingsView) {
    addView(view_);
}

void FindingsPage::presentStored(SharedFindings findings) {
    if (admitStored()) present(std::move(findings));
}

void FindingsPage::start() {
    launch(
        [study = request_()](const Job::Link&, const Monitor& monitor) { return study(monitor); },
        std::bind_front(&FindingsPage::present, this));
}

void FindingsPage::present(SharedFindings findings) {
    view_->present(std::move(findings));
    showResult(view_);
    Q_EMIT presented(view_->findings());
}

}  // namespace digestwin
