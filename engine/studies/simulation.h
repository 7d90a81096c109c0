#pragma once

#include <memory>

#include "audit/warning.h"
#include "core/sheet.h"
#include "process/run.h"

class QJsonObject;

namespace digestwin {

/// One Element in the whole plant over a run, in kg. What the tanks gained may be negative.
struct Balance {
    double startKg = 0;
    double fedKg = 0;
    double effluentKg = 0;
    double gasKg = 0;
    double gainedKg = 0;

    /// What is unaccounted for, as a share of what was fed or there at the start.
    [[nodiscard]] double relativeGap() const {
        return fedKg + startKg > 1e-9 ? (fedKg - effluentKg - gasKg - gainedKg) / (fedKg + startKg)
                                      : 0;
    }
};

struct SimulationResult {
    Scenario scenario;
    Outcome outcome = Outcome::Completed;
    std::shared_ptr<const Forcing> forcing;
    Run run;                        ///< A row a day, up to the last day that was solved.
    std::optional<Run> withinDays;  ///< If the scenario asks for more rows.
    std::vector<Episode> episodes;
    std::vector<Balance> balances;  ///< For each Element that the model tracks.
    int startUpDays = 0;            ///< While the start states still show: three retention times.
    int implicitDays = 0;
    std::vector<std::string> notes;

    [[nodiscard]] const Run& finest() const { return withinDays ? *withinDays : run; }
    [[nodiscard]] double meanMethaneNlPerDay() const;
    [[nodiscard]] Sheet balanceSheet() const;
};

std::string tankName(std::size_t tank);

/// Throws InputError if the scenario is not valid.
SimulationResult simulate(const Scenario& scenario, const SolverOptions& options = {},
                          const Monitor& monitor = {});

QJsonObject manifestOf(const SimulationResult& result);
QJsonObject toJson(const SimulationResult& result);

/// Throws InputError unless a run of the scenario could be saved there, as .csv or .h5.
void requireRunFile(const Scenario& scenario, const std::string& path);

void saveRun(const SimulationResult& result, const std::string& path);

/// The table of a run that was saved as HDF5. None if the bytes are not HDF5 at all.
std::optional<Table> savedRunIn(std::string_view bytes);

}  // namespace digestwin
