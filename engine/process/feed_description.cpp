#include "process/feed_description.h"

#include <array>

#include "core/conventions.h"
#include "core/error.h"

namespace digestwin {

const ParameterTable& feedDescriptionParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "vs", .symbol = "VS", .unit = "g/L", .group = "Strength",
         .standard = 35, .minimum = 0, .maximum = 900, .scale = Scale::Log,
         .help = "Volatile solids of the feed, as it enters"},
        {.key = "cod", .symbol = "or COD", .unit = "g/L", .group = "Strength",
         .standard = 0, .minimum = 0, .maximum = 1000, .scale = Scale::Log,
         .help = "Its COD. Unless it is 0, it counts in place of the VS"},
        {.key = "degradable", .symbol = "Digestible", .unit = "%", .group = "Strength",
         .standard = 55, .minimum = 0, .maximum = 100,
         .help = "Share of that which can be digested at all"},
        {.key = "carbohydrate", .symbol = "Carbohydr.", .unit = "parts", .group = "Make-up",
         .standard = 65, .minimum = 0, .maximum = 100, .help = "Parts of the VS, by mass"},
        {.key = "protein", .symbol = "Protein", .unit = "parts", .group = "Make-up",
         .standard = 25, .minimum = 0, .maximum = 100, .help = "Parts of the VS, by mass"},
        {.key = "fat", .symbol = "Fat", .unit = "parts", .group = "Make-up",
         .standard = 10, .minimum = 0, .maximum = 100, .help = "Parts of the VS, by mass"},
        {.key = "tan", .symbol = "TAN", .unit = "g/L", .group = "Buffer",
         .standard = 1, .minimum = 0, .maximum = 10, .help = "Total ammonia nitrogen"},
        {.key = "salts", .symbol = "Salts", .unit = "mmol/L", .group = "Buffer",
         .standard = 40, .minimum = 1, .maximum = 280, .scale = Scale::Log,
         .help = "Alkalinity besides that of the ammonia"},
    };
    // clang-format on
    return kTable;
}

FeedDescription::FeedDescription(const ParameterSet& given)
    : ammonia(1000 * given["tan"] / kNitrogenMgPerMmol), salts(given["salts"]) {
    const double parts = given["carbohydrate"] + given["protein"] + given["fat"];
    if (parts == 0) throw InputError("A feed needs some carbohydrate, protein or fat.");
    const std::array cods{given["carbohydrate"] * kCarbohydrateNlPerG / kMethaneNlPerGCod,
                          given["protein"] * kProteinNlPerG / kMethaneNlPerGCod,
                          given["fat"] * kFatNlPerG / kMethaneNlPerGCod};
    const double sum = cods[0] + cods[1] + cods[2];
    const double cod = given["cod"] > 0 ? given["cod"] : given["vs"] * sum / parts;
    const double digested = cod * given["degradable"] / 100;
    carbohydrate = digested * cods[0] / sum;
    protein = digested * cods[1] / sum;
    fat = digested * cods[2] / sum;
    inert = cod - digested;
}

}  // namespace digestwin
