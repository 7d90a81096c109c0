#pragma once

#include "studies/input_file.h"

namespace digestwin {

/// Watches the file of a log, which a logger or a person adds to.
class FollowedLog {
public:
    explicit FollowedLog(std::shared_ptr<const InputFile> log) : log_(std::move(log)) {}

    /// Call it every second or so. Gives the log afresh, read by the same mapping, once its file
    /// has changed and has then stood still from one call to the next, so that no half-written row
    /// is read. Otherwise gives null. If it cannot be read, throws InputError, once for each
    /// change.
    std::shared_ptr<const InputFile> poll();

private:
    using Stamp = std::pair<std::int64_t, std::int64_t>;  ///< The size, and the time of change.

    std::shared_ptr<const InputFile> log_;
    std::optional<Stamp> seen_, read_;
};

}  // namespace digestwin
