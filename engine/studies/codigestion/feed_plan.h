#pragma once

#include <QJsonObject>

#include "core/figure.h"
#include "core/sheet.h"
#include "core/table.h"

namespace digestwin {

/// Feed for the days after a log, and the gas that it is expected to give.
struct FeedPlan {
    std::string title;
    std::string gasName;
    Table feed;  ///< A column for each feed.

    /// `demand`, `expected` with its `lower` and `upper`, `gompertz` alone, `shortfall`, `surplus`,
    /// `cost` and `loading`.
    Table gas;

    std::string verdict;  ///< Whether it meets the demand, and if not, why.
    std::vector<std::string> binding;
    std::vector<std::string> notes;  ///< The limits that it breaks, and other cautions.

    /// Both tables. `predict` takes it as a plan.
    [[nodiscard]] std::string csv() const;
    [[nodiscard]] Sheet sheet() const;

    /// The gas beside the demand, and the stacked feed.
    [[nodiscard]] std::vector<Figure> figures() const;
};

QJsonObject toJson(const FeedPlan& plan);

}  // namespace digestwin
