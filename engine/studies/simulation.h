#pragma once

#include "audit/warning.h"
#include "process/run.h"

class QJsonObject;

namespace digestwin {

/// The COD of the whole plant over a run, in kg. What the tanks gained may be negative.
struct CodBalance {
    double startKg = 0;
    double fedKg = 0;
    double effluentKg = 0;
    double methaneKg = 0;
    double gainedKg = 0;

    /// What is unaccounted for, as a share of the COD that was fed or there at the start.
    [[nodiscard]] double relativeGap() const {
        return (fedKg - effluentKg - methaneKg - gainedKg) / (fedKg + startKg);
    }
};

struct SimulationResult {
    Scenario scenario;
    Outcome outcome = Outcome::Completed;
    Run run;  ///< Up to the last day that was solved.
    std::vector<Episode> episodes;
    CodBalance cod;
    int startUpDays = 0;  ///< While the start states still show: three retention times.
    int implicitDays = 0;
    std::vector<std::string> notes;

    [[nodiscard]] double meanMethaneNlPerDay() const;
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
