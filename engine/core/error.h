#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace digestwin {

/// Something the user can put right: a value, a key or a file. The message is whole sentences that
/// name the field, the value, what is allowed and the remedy. Whatever throws it changed nothing.
class InputError : public std::runtime_error {
public:
    template <class... Args>
    explicit InputError(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace digestwin
