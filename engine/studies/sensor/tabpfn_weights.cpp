#include "studies/sensor/tabpfn_weights.h"

#include <QString>

#include "core/error.h"
#include "data/download.h"
#include "learn/edition.h"
#include "learn/tabpfn/checkpoint.h"

namespace digestwin {

std::unique_ptr<Regressor> TabPfnStatus::regressor(const TabPfnOptions& options) const {
    if (!usable()) throw InputError("{}", advice);
    return std::make_unique<TabPfn>(weights, options);
}

TabPfnStatus tabPfnStatus(TabPfnVersion version, const TabPfnCache& cache) {
    if (const std::string lack = whatThisEditionLacks(); !lack.empty())
        return {version, nullptr, lack};
    try {
        auto weights = cache.load(version);
        tabPfnModule();
        return {version, std::move(weights)};
    } catch (const InputError& error) {
        return {version, nullptr, error.what()};
    }
}

std::string tabPfnV2Address() {
    std::string mirror = qEnvironmentVariable("HF_ENDPOINT").toStdString();
    while (mirror.ends_with('/')) mirror.pop_back();
    return hubPageOf(TabPfnVersion::V2, mirror.empty() ? kModelHub : mirror) +
           "/resolve/main/tabpfn-v2-regressor.ckpt";
}

void downloadTabPfnV2(const Monitor& monitor, const TabPfnCache& cache) {
    const std::string address = tabPfnV2Address();
    const auto file =
        Source::ofBytes(address, download(address, TorchArchive::kMostBytes, monitor));
    if (cache.add(*file, false) != TabPfnVersion::V2)
        throw InputError("{} gave another file than the weights of TabPFN v2.", address);
}

}  // namespace digestwin
