#include "ui/job.h"

namespace digestwin {

void Job::Link::post(std::function<void()> action) const {
    QMetaObject::invokeMethod(
        &job_->mailbox_,
        [job = job_, run = run_, action = std::move(action)] {
            if (job->run_ == run) action();
        },
        Qt::QueuedConnection);
}

Monitor Job::Link::monitor(std::function<void(const QString&, double)> onProgress) const {
    return {.stop = stop_,
            .onProgress = [link = *this, onProgress = std::move(onProgress)](
                              const std::string& stage, double fraction) {
                link.post([=] { onProgress(QString::fromStdString(stage), fraction); });
            }};
}

void Job::abandon() {
    cancel();
    ++run_;
    running_ = false;
}

Job::Job() {
    worker_.setMaxThreadCount(1);
}

Job::~Job() {
    cancel();
    worker_.waitForDone();
}

void Job::launch(std::function<std::function<void()>(const Link&)> work,
                 std::function<void(const QString&)> failed) {
    cancel();

    stop_ = {};
    running_ = true;
    worker_.start([this, link = Link(this, ++run_, stop_.get_token()), work = std::move(work),
                   failed = std::move(failed)] {
        std::function<void()> finish;
        try {
            finish = work(link);
        } catch (const Cancelled&) {
            finish = [failed] { failed(QObject::tr("Cancelled.")); };
        } catch (const std::exception& error) {
            finish = [failed, message = QString::fromUtf8(error.what())] { failed(message); };
        }
        link.post([this, finish] {
            running_ = false;
            finish();
        });
    });
}

}  // namespace digestwin
