#include "core/source.h"

#include "core/files.h"

namespace digestwin {

std::shared_ptr<const Source> Source::ofFile(const std::string& path) {
    return ofBytes(absolutePath(path), readFile(path));
}

std::shared_ptr<const Source> Source::ofBytes(std::string name, std::string bytes) {
    return std::make_shared<const Source>(std::move(name),
                                          std::make_shared<const std::string>(std::move(bytes)));
}

const std::string& Source::hash() const {
    std::call_once(hashed_, [this] { hash_ = sha256(*bytes_); });
    return hash_;
}

}  // namespace digestwin
