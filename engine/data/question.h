#pragma once

#include <cstdint>

#include "core/error.h"

namespace digestwin {

/// A file can be read in more than one way, and only the user knows which is right. The window and
/// the command line each add how to answer.
class Question : public InputError {
public:
    enum class Topic : std::uint8_t {
        Sheet,
        DateOrder,
        DecimalMark,
        Duplicates,
        Readings,
        EmptyDays
    };

    Question(Topic topic, const std::string& message) : InputError("{}", message), topic_(topic) {}

    [[nodiscard]] Topic topic() const { return topic_; }

private:
    Topic topic_;
};

/// Returns work(). If that throws an InputError, puts `context` before its message.
template <class Work>
auto inContext(const std::string& context, const Work& work) {
    try {
        return work();
    } catch (const Question& question) {
        throw Question(question.topic(), context + ": " + question.what());
    } catch (const InputError& error) {
        throw InputError("{}: {}", context, error.what());
    }
}

}  // namespace digestwin
