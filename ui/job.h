#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <stop_token>

#include <QObject>
#include <QThreadPool>

#include "core/monitor.h"

namespace digestwin {

/// Runs one piece of work at a time off the GUI thread. Starting another supersedes it: it is asked
/// to stop, and nothing more that it sends arrives. Destroying the job stops it, and waits.
class Job {
public:
    /// The work's link to the GUI thread.
    class Link {
    public:
        [[nodiscard]] std::stop_token stop() const { return stop_; }

        /// Stops with the job, and calls `onProgress` on the GUI thread.
        [[nodiscard]] Monitor monitor(
            std::function<void(const QString& stage, double fraction)> onProgress) const;

        /// Calls `action` on the GUI thread, unless the work has been superseded by then.
        void post(std::function<void()> action) const;

    private:
        friend Job;
        Link(Job* job, int run, std::stop_token stop)
            : job_(job), run_(run), stop_(std::move(stop)) {}

        Job* job_;
        int run_;
        std::stop_token stop_;
    };

    Job();
    ~Job();
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// Calls work(link). Then, on the GUI thread, calls done(shared pointer to its result), or
    /// failed(message) if it threw.
    template <class Work, class Done>
    void start(Work work, const Done& done, std::function<void(const QString&)> failed) {
        launch(
            [work = std::move(work), done](const Link& link) -> std::function<void()> {
                auto result = std::make_shared<const decltype(work(link))>(work(link));
                return [done, result] { done(result); };
            },
            std::move(failed));
    }

    /// Asks the work to stop. It still ends with `done`.
    void cancel() { stop_.request_stop(); }

    /// Asks the work to stop, and drops all that it sends.
    void abandon();

    [[nodiscard]] bool running() const { return running_; }

private:
    void launch(std::function<std::function<void()>(const Link&)> work,
                std::function<void(const QString&)> failed);

    QObject mailbox_;
    QThreadPool worker_;
    std::stop_source stop_;
    int run_ = 0;
    bool running_ = false;
};

}  // namespace digestwin
