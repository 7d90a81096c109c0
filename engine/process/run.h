#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "process/integrate.h"

namespace digestwin {

/// Something to plot and export, from day 1: one series for the plant, or one for each tank.
struct Quantity {
    std::string key;
    std::string label;
    std::string unit;
    bool perTank = false;
    std::vector<std::vector<double>> series;

    /// As in "Q_in_m3_d" and "X1_tank2_g_L".
    [[nodiscard]] std::string columnName(std::size_t tank = 0) const;
};

/// What passed through one tank on each day, from day 1.
struct TankLedger {
    double startCodG = 0;
    std::vector<double> codInG, codOutG, codGainG, methaneNl;
    std::vector<std::vector<double>> bestGrowthPerDay;  ///< For each population.
};

inline constexpr const char* kMethaneColumn = "CH4_Prod_L_d";

/// A trajectory in the user's terms. Row t holds the feed over (t-1, t], and all else at t.
struct Run {
    static constexpr std::string_view kMethane = "CH4_Prod";
    static constexpr std::string_view kTankMethane = "CH4";
    static constexpr std::string_view kTFactor = "Temp_Factor";
    static constexpr std::string_view kVfaOverAlkalinity = "VFA_ALK";

    int days = 0;
    std::vector<Quantity> quantities;
    std::vector<TankLedger> ledgers;
    std::vector<double> dilutionPerDay;  ///< Of one tank.

    [[nodiscard]] const Quantity& operator[](std::string_view key) const;

    [[nodiscard]] std::vector<int> dayNumbers() const;

    /// All quantities as columns, labelled synthetic.
    [[nodiscard]] Table table() const;
};

Run evaluate(const Scenario& scenario, const Forcing& forcing, const Trajectory& trajectory);

}  // namespace digestwin
