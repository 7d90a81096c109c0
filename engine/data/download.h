#pragma once

#include <string>

#include "core/monitor.h"

namespace digestwin {

/// The file at a URL. It stops as soon as more than `mostBytes` have come, and returns those.
/// Throws InputError if it fails. The calling thread must be one of Qt's, or the main one.
std::string download(const std::string& address, std::size_t mostBytes, const Monitor& monitor);

}  // namespace digestwin
