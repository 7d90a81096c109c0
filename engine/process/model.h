#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/conventions.h"
#include "core/table.h"

namespace digestwin {

struct FeedDescription;

struct StateVariable {
    std::string key;
    std::string label;
    std::string unit;
    std::string startKey;  ///< The parameter that holds its value on day 0.

    /// Below this it is solved to an absolute tolerance. Biomass has 0, because it can regrow.
    double trace = 1e-3;
};

/// Something that the feed brings each day. The parameter `key` is its mean.
struct FeedQuantity {
    std::string key;
    std::string label;

    /// The state that it supplies. Apart from the flow, one without a state multiplies those after
    /// it.
    std::optional<std::size_t> state;
    std::string variationKey;          ///< Its coefficient of variation, if it is drawn at random.
    double clipDeviations = 0;         ///< How far from the mean a draw may lie.
    std::vector<std::string> aliases;  ///< Other headings that it may have in a file.
};

/// Something that follows from a tank's states.
struct Detail {
    std::string key;
    std::string label;
    std::string unit;
};

struct Population {
    std::string name;
    std::size_t state = 0;
};

/// What a reaction model declares about itself. Its equations are a Kinetics type: see kinetics.h.
struct Model {
    std::string name;
    std::vector<StateVariable> states;
    std::vector<Detail> details;
    std::vector<Population> populations;  ///< Those that can wash out. The methanogens come last.
    std::vector<FeedQuantity> feeds;      ///< The flow comes first.
    ParameterTable parameters;

    /// What a mmol/L of bicarbonate adds to each of some states.
    std::vector<std::pair<std::size_t, double>> bicarbonate;

    /// Sets the parameters of its feed.
    void (*takeFeed)(const FeedDescription&, ParameterSet&) = nullptr;

    std::vector<std::string> highlights;  ///< The keys of the two quantities that tell the most.
    bool hasChemistry = false;            ///< Whether its Observation has a pH and ammonia.
    bool plainNames = false;  ///< Its columns have no units, nor the tank if there is only one.

    /// The same model with the parameters that all share, some of them with other defaults.
    [[nodiscard]] Model inCascade(
        const std::vector<std::pair<std::string, double>>& defaults = {}) &&;
};

/// A model gives the first few of these.
enum Gas : std::uint8_t { Methane, CarbonDioxide, Hydrogen };

/// A model balances the first few of these.
enum Element : std::uint8_t { Cod, Carbon, Nitrogen };

/// For each Element, the g in a normal litre of each Gas.
using GasContents = std::array<std::array<double, 3>, 3>;

inline constexpr double kCarbonGPerNl = kCarbonMgPerMmol / 1000 / kNormalLitresPerMmol;
inline constexpr GasContents kGasContents{
    {{1 / kMethaneNlPerGCod, 0, 0.25 / kMethaneNlPerGCod}, {kCarbonGPerNl, kCarbonGPerNl, 0}, {}}};

/// The reactions of one tank, for each litre of it.
template <class Number, std::size_t States, std::size_t Gases>
struct Reaction {
    std::array<Number, States> change;  ///< In each state's unit a day.
    std::array<Number, Gases> gasNlPerDay;
};

/// What a laboratory would find in a tank.
template <std::size_t Details = 0>
struct Observation {
    double vfaMmolPerL = 0;
    double alkalinityMmolPerL = 0;
    double ph = kMissing;
    double tanMmolPerL = kMissing;
    double freeAmmoniaMmolPerL = kMissing;
    double pco2Bar = kMissing;
    std::array<double, Details> details{};
};

/// A factor of a population's growth, which is 1 where it does not limit it.
struct GrowthTerm {
    const char* name;
    double factor;
};

}  // namespace digestwin
