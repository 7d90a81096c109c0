#pragma once

#include <map>

#include "core/zip_archive.h"
#include "learn/tabpfn/network.h"
#include "learn/tabpfn/pickle.h"

namespace digestwin {

/// A file that `torch.save` wrote: a zip archive of one pickle, and the numbers of its tensors.
/// Whatever is damaged, or past a limit, throws InputError.
class TorchArchive {
public:
    /// Of the file, of what it unpacks to, and of all the tensors that are read from it.
    static constexpr std::size_t kMostBytes = std::size_t{256} << 20U;

    /// The bytes must outlive it.
    explicit TorchArchive(std::string_view bytes);

    [[nodiscard]] const Pickled& root() const { return pickle_.root(); }

    /// The value must be a tensor of finite single-precision numbers.
    FloatArray read(const Pickled& tensor);

private:
    std::string_view storage(const Pickled& stored);

    ZipArchive archive_;
    std::string folder_;
    Pickle pickle_;
    std::map<std::string_view, std::string> storages_;
    std::int64_t valuesLeft_ = kMostBytes / sizeof(float);
};

}  // namespace digestwin
