#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/files.h"
#include "studies/sensor/tabpfn_weights.h"
#include "support/support.h"

namespace digestwin::testing {

/// Rows to learn from and rows to predict, as tests/bench/tabpfn_peer.py writes them.
struct TabPfnCase {
    explicit TabPfnCase(const std::string& path)
        : json(QJsonDocument::fromJson(QByteArray::fromStdString(readFile(path))).object()) {}

    [[nodiscard]] std::vector<double> list(const char* key) const {
        std::vector<double> values;
        for (const auto& value : json[key].toArray()) values.push_back(value.toDouble());
        return values;
    }

    [[nodiscard]] Samples samples() const { return {{features, width}, targets}; }
    [[nodiscard]] FeatureRows queryRows() const { return {queries, width}; }

    QJsonObject json;
    std::vector<double> features = list("features");
    std::vector<double> targets = list("targets");
    std::vector<double> queries = list("queries");
    std::size_t width = features.size() / targets.size();
};

}  // namespace digestwin::testing
