#pragma once

#include <variant>

#include "store/node.h"
#include "studies/findings.h"
#include "studies/simulation.h"
#include "studies/training_result.h"

namespace digestwin {

using StudyResult = std::variant<SimulationResult, TrainingResult, Findings>;

/// A finished study as a project keeps it: its summary and manifest, its tables, and its model.
/// It stays in its stored form, so one of a kind that this version does not know is kept whole.
struct RunRecord {
    int number = 0;  ///< Given by the project.
    Node::Pointer node;
    std::shared_ptr<const Source> source;  ///< The file that it learned from, if any.

    [[nodiscard]] const std::string& study() const { return node->textAttribute("study"); }
    [[nodiscard]] const std::string& title() const { return node->textAttribute("title"); }
    [[nodiscard]] const std::string& created() const { return node->textAttribute("created"); }

    /// Its main result in a few words.
    [[nodiscard]] const std::string& headline() const { return node->textAttribute("headline"); }

    /// What `--json` printed.
    [[nodiscard]] QJsonObject summary() const;

    /// The run's days, or its predictions.
    [[nodiscard]] Table table() const { return tableOf((*node)["table"]); }

    /// The scenario that it ran, if any.
    [[nodiscard]] std::optional<Scenario> scenario() const;

    /// Throws InputError if it has none.
    [[nodiscard]] SavedModel model() const;

    /// As it was when it finished. Throws InputError if a surrogate no longer gives what it gave.
    [[nodiscard]] TrainingResult trainingResult() const;

    [[nodiscard]] bool hasFindings() const { return node->has("exhibits"); }

    /// As they were when it finished. Throws InputError if they are damaged.
    [[nodiscard]] Findings findings() const;
};

RunRecord recordOf(const StudyResult& result);

/// With its feed, so that it needs no other file.
Node nodeOf(const Scenario& scenario);
Scenario scenarioOf(const Node& node);

}  // namespace digestwin
