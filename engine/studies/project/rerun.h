#pragma once

#include "studies/forecast/options.h"
#include "studies/project/run_record.h"
#include "studies/surrogate.h"

namespace digestwin {

using StudyRequest = std::variant<Scenario, SurrogateOptions, ForecastOptions, Study>;

/// The study that a manifest describes. Its files must still be where they were, and unchanged,
/// unless `stored` has them.
StudyRequest requestOf(const QJsonObject& manifest, const RunRecord* stored = nullptr);

StudyRequest requestOf(const RunRecord& stored);

StudyResult runStudy(const StudyRequest& request, const Monitor& monitor = {});

Outcome outcomeOf(const StudyResult& result);

struct Rerun {
    StudyResult result;
    std::optional<RunRecord> record;  ///< If it was completed.
    std::string verdict;              ///< Whether it gave the same numbers, in a sentence.
    bool same = false;
};

/// `request` is that of the stored run.
Rerun rerun(const RunRecord& stored, const StudyRequest& request, const Monitor& monitor = {});

}  // namespace digestwin
