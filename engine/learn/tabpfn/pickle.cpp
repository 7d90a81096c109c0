#include "learn/tabpfn/pickle.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

using enum Pickled::Kind;

constexpr std::string_view kOrderedMapping = "collections\nOrderedDict";

/// Plain data that may stand beside the weights, among the settings of their training.
constexpr auto kKnownNames = std::to_array<std::string_view>(
    {Pickle::kTensor, Pickle::kFloats, kOrderedMapping, "torch\nDoubleStorage",
     "torch\nHalfStorage", "torch\nBFloat16Storage", "torch\nLongStorage", "torch\nIntStorage",
     "torch\nByteStorage", "torch\nBoolStorage", "torch\nSize", "torch\ndevice", "torch\nfloat32",
     "torch\nfloat16", "torch\nbfloat16", "__builtin__\nset", "_codecs\nencode"});

/// The stack machine of protocol 2. The comments have the names of Python's `pickletools`.
class Machine {
public:
    Machine(std::string_view program, std::deque<Pickled>& values)
        : rest_(program), values_(values) {}

    const Pickled* run() {
        for (int steps = 0; !rest_.starts_with('.'); ++steps) {
            if (steps == Pickle::kMostSteps)
                throw InputError("It lists far more values than a checkpoint has.");
            step(take(1).front());
        }
        return pop();
    }

private:
    void step(char code) {
        switch (code) {
            // clang-format off
            case '\x80': take(1); break;                                        // PROTO
            case 'N': case '\x88': case '\x89': push({}); break;                // NONE, NEWTRUE...
            case 'G': take(8); push({}); break;                                 // BINFLOAT
            case '\x8a': take(number(1)); push({}); break;                      // LONG1
            case 'K': push({Whole, number(1)}); break;                          // BININT1
            case 'M': push({Whole, number(2)}); break;                          // BININT2
            case 'J': push({Whole, static_cast<std::int32_t>(number(4))}); break;  // BININT
            case 'X': push({Text, 0, take(number(4))}); break;                  // BINUNICODE
            case '(': marks_.push_back(stack_.size()); break;                   // MARK
            case '}': push({Mapping}); break;                                   // EMPTY_DICT
            case ']': case ')': push({Sequence}); break;                        // EMPTY_LIST...
            case 't': gather(Sequence, sinceMark()); break;                     // TUPLE
            case '\x85': gather(Sequence, 1); break;                            // TUPLE1
            case '\x86': gather(Sequence, 2); break;                            // TUPLE2
            case '\x87': gather(Sequence, 3); break;                            // TUPLE3
            case 'a': extend(Sequence, 1); break;                               // APPEND
            case 'e': extend(Sequence, sinceMark()); break;                     // APPENDS
            case 's': extend(Mapping, 2); break;                                // SETITEM
            case 'u': extend(Mapping, sinceMark()); break;                      // SETITEMS
            case 'q': remember(number(1)); break;                               // BINPUT
            case 'r': remember(number(4)); break;                               // LONG_BINPUT
            case 'h': recall(number(1)); break;                                 // BINGET
            case 'j': recall(number(4)); break;                                 // LONG_BINGET
            case 'c': name(); break;                                            // GLOBAL
            case 'R': call(); break;                                            // REDUCE
            case 'b': pop(); requireIntact(top().kind == Mapping); break;       // BUILD
            case 'Q': gather(Stored, 1); break;                                 // BINPERSID
        // clang-format on
        default:
            throw InputError(
                "It has the pickle instruction {:#04x}, which weights do not need. Nothing in "
                "it was run.",
                static_cast<unsigned char>(code));
        }
    }

    std::string_view take(std::size_t count) {
        requireIntact(count <= rest_.size());
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    /// Without a sign, and the lowest byte first.
    std::int64_t number(std::size_t bytes) {
        std::uint32_t value = 0;
        const std::string_view digits = take(bytes);
        for (std::size_t i = bytes; i-- > 0;)
            value = (value << 8U) | static_cast<unsigned char>(digits[i]);
        return value;
    }

    void push(Pickled value) { stack_.push_back(&values_.emplace_back(std::move(value))); }

    Pickled& top() {
        requireIntact(!stack_.empty());
        return *stack_.back();
    }

    const Pickled* pop() { return popMany(1).front(); }

    std::vector<const Pickled*> popMany(std::size_t count) {
        requireIntact(count <= stack_.size());
        std::vector<const Pickled*> popped(stack_.end() - static_cast<std::ptrdiff_t>(count),
                                           stack_.end());
        stack_.resize(stack_.size() - count);
        return popped;
    }

    std::size_t sinceMark() {
        requireIntact(!marks_.empty() && marks_.back() <= stack_.size());
        const std::size_t count = stack_.size() - marks_.back();
        marks_.pop_back();
        return count;
    }

    void gather(Pickled::Kind kind, std::size_t count) { push({kind, 0, {}, popMany(count)}); }

    void extend(Pickled::Kind kind, std::size_t count) {
        const std::vector<const Pickled*> more = popMany(count);
        requireIntact(top().kind == kind && (kind != Mapping || count % 2 == 0));
        top().items.insert(top().items.end(), more.begin(), more.end());
    }

    void remember(std::int64_t key) { memo_[key] = &top(); }

    void recall(std::int64_t key) {
        requireIntact(memo_.contains(key));
        stack_.push_back(memo_[key]);
    }

    void name() {
        const std::string_view lines = take(rest_.find('\n', rest_.find('\n') + 1));
        take(1);
        if (std::ranges::find(kKnownNames, lines) == kKnownNames.end()) {
            std::string dotted(lines);
            std::ranges::replace_if(dotted, [](char c) { return c < ' ' || c > '~'; }, '.');
            throw InputError(
                "It asks for Python's {}, which weights do not need. Nothing in it was run.",
                inQuotes(dotted));
        }
        push({Name, 0, lines});
    }

    void call() {
        const Pickled* arguments = pop();
        const Pickled* function = pop();
        requireIntact(function->kind == Name && arguments->kind == Sequence);
        push(function->text == kOrderedMapping && arguments->items.empty()
                 ? Pickled{Mapping}
                 : Pickled{Call, 0, function->text, {arguments}});
    }

    std::string_view rest_;
    std::deque<Pickled>& values_;
    std::vector<Pickled*> stack_;
    std::vector<std::size_t> marks_;
    std::map<std::int64_t, Pickled*> memo_;
};

}  // namespace

const Pickled* Pickled::find(std::string_view key) const {
    for (std::size_t end = kind == Mapping ? items.size() : 0; end > 0; end -= 2) {
        if (items[end - 2]->kind == Text && items[end - 2]->text == key) return items[end - 1];
    }
    return nullptr;
}

Pickle::Pickle(std::string bytes) : bytes_(std::move(bytes)) {
    requireIntact(bytes_.size() <= kMostBytes);
    root_ = Machine(bytes_, values_).run();
}

void requireIntact(bool condition) {
    if (!condition) throw InputError("It is damaged, or is not a PyTorch checkpoint.");
}

}  // namespace digestwin
