#pragma once

#include <QJsonObject>

#include "data/question.h"
#include "studies/input_file.h"
#include "studies/plant_warnings.h"

namespace digestwin {

/// All that can be said of a log before any model sees it. The Data page and `inspect` show this.
struct Inspection {
    struct ColumnSummary {
        std::size_t count = 0;  ///< Of the file's own rows, in its own unit.
        double sum = 0;
    };

    Import import;
    std::vector<ColumnSummary> summaries;  ///< For each column of the mapping.
    std::vector<std::string> notes;

    /// What the user has to answer before there can be a daily log. Then all below is empty.
    std::optional<Question> question;
    std::shared_ptr<const InputFile> log;
    Table beforeExclusions;
    std::vector<QualityFlag> flags;
    PlantAudit audit;

    /// How many rows there are, and from when to when.
    [[nodiscard]] std::string extent() const;

    /// A daily column over time, with its flagged and its excluded values.
    [[nodiscard]] Figure figureOf(std::size_t column) const;
};

Inspection inspect(Import import, const Monitor& monitor = {},
                   const ParameterSet& limits = warningLimits());

QJsonObject toJson(const Inspection& inspection);

/// Its name, with its unit in the place of the one that the name has, or else after it.
std::string headingWithUnit(const Column& column);

/// With each column's unit in its heading, so that the file reads back as it was meant.
std::string toCsvWithUnits(Table table);

}  // namespace digestwin
