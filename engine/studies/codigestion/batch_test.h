#pragma once

#include <memory>

#include <QJsonObject>

#include "data/raw_table.h"
#include "studies/codigestion/feedstock.h"

namespace digestwin {

/// A biochemical methane potential test, as docs/codigestion.md lays out its two files.
struct BottleOptions {
    std::shared_ptr<const Source> volumes;  ///< The time, and each bottle's cumulative methane.
    std::shared_ptr<const Source> bottles;  ///< Each bottle's substrate, inoculum and VS.
    ReadOptions read;
};

struct BatchResult {
    struct Substrate {
        std::string name;
        int bottles = 0;
        std::vector<double> days;
        std::vector<double> methane;  ///< NL/kg VS: the mean of its bottles, less their inoculum's.
        BatchFit gompertz;
        BatchFit firstOrder;
    };

    std::string file;
    std::vector<Substrate> substrates;
    std::vector<std::string> notes;
    QJsonObject manifest;

    /// A row for each parameter of each curve of each substrate.
    [[nodiscard]] Sheet sheet() const;

    [[nodiscard]] Figure figure() const;

    /// Sets a substrate's Gompertz parameters in the entry of its name, which is added if need be.
    /// Returns what a user should be told.
    std::string addTo(FeedstockLibrary& library, const Substrate& substrate) const;
};

BatchResult fitBatchTest(const BottleOptions& options);

QJsonObject toJson(const BatchResult& result);

}  // namespace digestwin
