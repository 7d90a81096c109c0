#pragma once

#include <cstddef>
#include <functional>

namespace digestwin {

/// Caps the threads that compute at any one time. The default is one for each core.
void setThreadBudget(int threads);
int threadBudget();

/// Runs task(0) to task(count - 1) on the engine's pool, and waits for them. Each task keeps its
/// libraries to one thread, and starts no tasks of its own. Rethrows the first task's exception.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same for many brief tasks, which go to the pool in a few runs of neighbours.
void parallelRanges(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace digestwin
