#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "process/integrate.h"

namespace digestwin {

/// Something to plot and export, from row 1: one series for the plant, or one for each tank.
struct Quantity {
    std::string key;
    std::string label;
    std::string unit;
    bool perTank = false;
    bool plain = false;  ///< As Model::plainNames says.
    bool late = false;   ///< Its columns come after all the others.
    std::vector<std::vector<double>> series;

    /// As in "Q_in_m3_d" and "X1_tank2_g_L".
    [[nodiscard]] std::string columnName(std::size_t tank = 0) const;
};

/// The g of one Element that passed through a tank in each row.
struct Account {
    double startG = 0;
    std::vector<double> inG, outG, gainG;
    double gasG = 0;  ///< Over all rows.
};

struct TankLedger {
    std::vector<Account> accounts;  ///< For each Element that the model balances.
    std::vector<double> methaneNl;
    std::vector<std::vector<double>> bestGrowthPerDay;  ///< For each population.
};

inline constexpr const char* kMethaneColumn = "CH4_Prod_L_d";

/// A trajectory in the user's terms. A row holds the mean feed and temperature since the row
/// before, and all else at its own time. Under pulsed feeding, its gas is such a mean too.
struct Run {
    static constexpr std::string_view kMethane = "CH4_Prod";
    static constexpr std::string_view kTankMethane = "CH4";
    static constexpr std::string_view kTFactor = "Temp_Factor";
    static constexpr std::string_view kTemperature = "T_tank";
    static constexpr std::string_view kFeedCod = "COD_in";
    static constexpr std::string_view kVfaOverAlkalinity = "VFA_ALK";
    static constexpr std::string_view kVfa = "VFA";
    static constexpr std::string_view kAlkalinity = "ALK";

    // Only of a model that has chemistry.
    static constexpr std::string_view kBiogas = "Biogas";
    static constexpr std::string_view kPh = "pH";
    static constexpr std::string_view kTan = "TAN";
    static constexpr std::string_view kFreeAmmonia = "NH3";
    static constexpr std::string_view kPco2 = "pCO2";

    int days = 0;
    int rowsPerDay = 1;
    std::vector<Quantity> quantities;
    std::vector<TankLedger> ledgers;
    std::vector<double> dilutionPerDay;     ///< Of one tank.
    std::vector<double> biomassLossPerDay;  ///< The part of that which retention leaves.

    /// Null if it has none.
    [[nodiscard]] const Quantity* find(std::string_view key) const;
    [[nodiscard]] const Quantity& operator[](std::string_view key) const;

    [[nodiscard]] std::vector<int> rowNumbers() const;

    /// What all tanks made over each row, by their meters.
    [[nodiscard]] std::vector<double> meteredMethaneNl() const;

    /// All quantities as columns by the number of the row, labelled synthetic.
    [[nodiscard]] Table table() const;
};

/// `rowsPerDay` is 1, or the scenario's. Only whole days count.
Run evaluate(const Scenario& scenario, const Forcing& forcing, const Trajectory& trajectory,
             int rowsPerDay);

/// Tells what most holds back a population's growth. Its arguments must outlive it.
class Diagnosis {
public:
    Diagnosis(const Scenario& scenario, const Forcing& forcing, const Trajectory& trajectory)
        : scenario_(scenario), forcing_(forcing), trajectory_(trajectory) {}

    /// At the end of a day.
    [[nodiscard]] GrowthTerm limitOn(int day, std::size_t tank, std::size_t population) const;

private:
    const Scenario& scenario_;
    const Forcing& forcing_;
    const Trajectory& trajectory_;
};

}  // namespace digestwin
