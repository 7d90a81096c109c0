#include "core/threads.h"

#include <algorithm>
#include <future>
#include <memory>
#include <vector>

#include <QThreadPool>

namespace digestwin {
namespace {

// Not the global pool, which Qt's painting also uses.
QThreadPool& pool() {
    static QThreadPool instance;
    return instance;
}

}  // namespace

void setThreadBudget(int threads) {
    pool().setMaxThreadCount(threads);
}

int threadBudget() {
    return pool().maxThreadCount();
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) {
    std::vector<std::future<void>> results;
    for (std::size_t index = 0; index < count; ++index) {
        auto job = std::make_shared<std::packaged_task<void()>>([&task, index] { task(index); });
        results.push_back(job->get_future());
        pool().start([job] { (*job)(); });
    }
    for (const auto& result : results) result.wait();
    for (auto& result : results) result.get();
}

void parallelRanges(std::size_t count, const std::function<void(std::size_t)>& task) {
    // Several for each thread, in case some take longer.
    const std::size_t ranges = std::min<std::size_t>(count, 8 * threadBudget() - 7);
    const auto run = [&](std::size_t range) {
        for (std::size_t i = range * count / ranges; i < (range + 1) * count / ranges; ++i) task(i);
    };
    if (ranges == 1) {
        run(0);
    } else {
        parallelFor(ranges, run);
    }
}

}  // namespace digestwin
