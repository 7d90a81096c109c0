#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/figure.h"
#include "core/parameter.h"
#include "core/sheet.h"
#include "learn/gompertz.h"

namespace digestwin {

/// An entry of the feedstock library.
struct Feedstock {
    enum Property : std::uint8_t {
        TotalSolids,
        VolatileShare,
        CarbonToNitrogen,
        Protein,
        Fat,
        Ammonia,
        Yield,
        Rate,
        Lag
    };

    struct Definition {
        const char* key;
        const char* label;
        double most;
        double least;  ///< Above 0, it tells a percentage from a share.
    };

    /// The last three are the Gompertz parameters, and have spans.
    static constexpr auto kProperties =
        std::to_array<Definition>({{"ts", "TS (%)", 100, 1},
                                   {"vs", "VS (% of TS)", 100, 2},
                                   {"carbon_nitrogen", "C/N", 1000},
                                   {"protein", "Protein (% of VS)", 100},
                                   {"fat", "Fat (% of VS)", 100},
                                   {"tan", "TAN (g/kg)", 10},
                                   {"yield", "Methane yield (NL/kg VS)", 2000, 2},
                                   {"rate", "Largest rate (NL/kg VS/d)", 5000, 0.01},
                                   {"lag", "Lag (d)", 60}});

    struct Fact {
        double value = 0;
        double low = 0;
        double high = 0;
        std::string source;  ///< Empty for an assumption.

        bool operator==(const Fact&) const = default;
    };

    /// With assumed values throughout.
    static Feedstock assumed(std::string name);

    std::string name;
    std::array<Fact, kProperties.size()> facts;

    /// Of fresh mass.
    [[nodiscard]] double vsPercent() const {
        return facts[TotalSolids].value * facts[VolatileShare].value / 100;
    }

    /// In Nm3 of methane from a tonne, by one member of each fact.
    [[nodiscard]] GompertzCurve curvePerTonne(double Fact::* member = &Fact::value) const;

    /// As values of feedDescriptionParameters(). What is neither protein nor fat is carbohydrate,
    /// and the yield says how much of it all is digestible.
    [[nodiscard]] ParameterSet description() const;

    /// Throws InputError for a value that is out of range, or out of its span.
    void validate() const;

    bool operator==(const Feedstock&) const = default;
};

using FeedstockLibrary = std::vector<Feedstock>;

const FeedstockLibrary& builtInFeedstocks();

/// Throws InputError, which names `file`.
FeedstockLibrary feedstocksFromToml(const std::string& text, const std::string& file);
std::string toToml(const FeedstockLibrary& library);

/// Takes the place of an entry of that name.
void addFeedstock(FeedstockLibrary& library, Feedstock entry);

/// The entry with the longest name whose words are in a column's heading, or null.
const Feedstock* feedstockInHeading(const FeedstockLibrary& library, std::string_view heading);

/// A row for each value, with its span and its source.
Sheet sheetOf(const FeedstockLibrary& library);

/// The daily and the cumulative methane from a tonne, with the ends of the spans beside them.
std::vector<Figure> figuresOf(const Feedstock& feedstock);

}  // namespace digestwin
