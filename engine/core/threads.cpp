#include "core/threads.h"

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

}  // namespace digestwin
