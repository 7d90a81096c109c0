#include "process/run.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

namespace digestwin {

std::string Quantity::columnName(std::size_t tank) const {
    std::string name =
        perTank && (!plain || series.size() > 1) ? fmt::format("{}_tank{}", key, tank + 1) : key;
    if (plain || unit.empty()) return name;
    if (unit == "°C") return name + "_degC";
    if (unit == "%") return name + "_percent";
    // The published datasets write normal litres as L.
    name += "_" + unit.substr(unit.starts_with("NL") ? 1 : 0);
    std::ranges::replace(name, '/', '_');
    return name;
}

const Quantity* Run::find(std::string_view key) const {
    const auto found = std::ranges::find(quantities, key, &Quantity::key);
    return found == quantities.end() ? nullptr : &*found;
}

const Quantity& Run::operator[](std::string_view key) const {
    if (const Quantity* quantity = find(key)) return *quantity;
    throw std::out_of_range(fmt::format("No quantity {}", key));
}

std::vector<int> Run::rowNumbers() const {
    std::vector<int> numbers(dilutionPerDay.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

std::vector<double> Run::meteredMethaneNl() const {
    std::vector<double> sum(dilutionPerDay.size());
    for (const TankLedger& ledger : ledgers)
        std::ranges::transform(sum, ledger.methaneNl, sum.begin(), std::plus());
    return sum;
}

Table Run::table() const {
    Table result{.days = rowNumbers(), .synthetic = true};
    for (const bool late : {false, true}) {
        const auto addColumns = [&](bool perTank, std::size_t tank) {
            for (const Quantity& quantity : quantities) {
                if (quantity.perTank == perTank && quantity.late == late)
                    result.columns.push_back(
                        {quantity.columnName(tank), quantity.unit, quantity.series[tank]});
            }
        };
        addColumns(false, 0);
        for (std::size_t tank = 0; tank < ledgers.size(); ++tank) addColumns(true, tank);
    }
    return result;
}

}  // namespace digestwin
