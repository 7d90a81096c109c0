#include "core/units.h"

#include <cmath>
#include <map>

#include <QRegularExpression>

#include "core/conventions.h"
#include "core/qt_text.h"
#include "core/text.h"

namespace digestwin {
namespace {

constexpr double kM3PerFt3 = 0.028316846592;
constexpr double kM3PerUsGallon = 3.785411784e-3;
constexpr double kTonnesPerPound = 0.45359237e-3;
/// A standard cubic foot is at 60 °F.
constexpr double kNm3PerScf = kM3PerFt3 * kZeroCelsius / (kZeroCelsius + (60 - 32) / 1.8);

/// An amount of substance is a Molarity until it has been divided by a volume.
const std::map<QString, Unit>& simpleUnits() {
    using enum Dimension;
    // clang-format off
    static const std::map<QString, Unit> kUnits{
        {"m3", {Volume}}, {"cbm", {Volume}}, {"l", {Volume, 1e-3}}, {"ml", {Volume, 1e-6}},
        {"dm3", {Volume, 1e-3}}, {"cm3", {Volume, 1e-6}}, {"kl", {Volume}},
        {"cuft", {Volume, kM3PerFt3}}, {"kcf", {Volume, 1e3 * kM3PerFt3}},
        {"mmscf", {.scale = 1e6 * kNm3PerScf, .normal = true}},
        {"ft3", {Volume, kM3PerFt3}}, {"cf", {Volume, kM3PerFt3}},
        {"gal", {Volume, kM3PerUsGallon}}, {"gallons", {Volume, kM3PerUsGallon}},
        {"kgal", {Volume, 1e3 * kM3PerUsGallon}}, {"mgal", {Volume, 1e6 * kM3PerUsGallon}},
        {"nm3", {.normal = true}}, {"m3n", {.normal = true}},
        {"nl", {.scale = 1e-3, .normal = true}}, {"ln", {.scale = 1e-3, .normal = true}},
        {"nml", {.scale = 1e-6, .normal = true}}, {"mln", {.scale = 1e-6, .normal = true}},
        {"scf", {.scale = kNm3PerScf, .normal = true}},
        {"t", {Mass}}, {"tonnes", {Mass}}, {"kg", {Mass, 1e-3}}, {"g", {Mass, 1e-6}},
        {"mg", {Mass, 1e-9}}, {"lb", {Mass, kTonnesPerPound}}, {"lbs", {Mass, kTonnesPerPound}},
        {"mol", {Molarity, 1}}, {"mmol", {Molarity, 1e-3}}, {"kmol", {Molarity, 1e3}},
        {"eq", {Molarity, 1}}, {"meq", {Molarity, 1e-3}},
        {"°c", {Temperature}}, {"k", {Temperature, 1, -kZeroCelsius}},
        {"°f", {Temperature, 1 / 1.8, -32 / 1.8}},
        {"hpa", {Pressure}}, {"mbar", {Pressure}}, {"pa", {Pressure, 0.01}}, {"kpa", {Pressure, 10}},
        {"bar", {Pressure, 1000}}, {"atm", {Pressure, kNormalPressureHpa}},
        {"psi", {Pressure, 68.94757}}, {"psia", {Pressure, 68.94757}},
        {"psig", {Pressure, 68.94757, kNormalPressureHpa}}, {"barg", {Pressure, 1000, kNormalPressureHpa}},
        {"mmhg", {Pressure, 1.333224}}, {"inhg", {Pressure, 33.86389}}, {"inh2o", {Pressure, 2.490889}},
        {"%", {Percent}}, {"ppm", {Concentration}},
        {"d", {Time}}, {"day", {Time}}, {"days", {Time}}, {"tag", {Time}}, {"dia", {Time}},
        {"h", {Time, 1.0 / 24}}, {"hr", {Time, 1.0 / 24}}, {"hour", {Time, 1.0 / 24}},
        {"hours", {Time, 1.0 / 24}}, {"min", {Time, 1.0 / 1440}}, {"s", {Time, 1.0 / 86400}},
        {"week", {Time, 7}}, {"weeks", {Time, 7}},
    };
    // clang-format on
    return kUnits;
}

/// One spelling for each unit, with a slash before each divisor.
QString respelled(std::string_view text) {
    // clang-format off
    static const std::vector<std::pair<QRegularExpression, QString>> kRules{
        {QRegularExpression(R"(^(s?cf)m$)"), "\\1/min"},
        {QRegularExpression(R"(^((?:mms|s|k)?cf)([hd])$)"), "\\1/\\2"},
        {QRegularExpression("^mgd$"), "mgal/d"}, {QRegularExpression("^gpd$"), "gal/d"},
        {QRegularExpression("^gpm$"), "gal/min"}, {QRegularExpression("^(m?g|mmol)l$"), "\\1/l"},
        {QRegularExpression("^(?:deg(?:rees)?|°|o|\\x{FFFD}) ?([cf])$"), "°\\1"},
        {QRegularExpression(R"(percent|(?:vol|wt)[ .-]*%|% ?(?:vol|v/v|w/w))"), "%"},
        {QRegularExpression(R"([ .·*]([a-z]+)\^?[-−]1\b)"), "/\\1"},
        {QRegularExpression(R"([ .·*]m\^?[-−]3\b)"), "/m3"},
        {QRegularExpression(R"(/ ?\((\w+)[ .·*]+(\w+)\))"), "/\\1/\\2"},
        {QRegularExpression(" per "), "/"}, {QRegularExpression(R"([\^ ])"), ""},
    };
    // clang-format on
    QString unit = toQString(trimmed(text)).normalized(QString::NormalizationForm_KC);
    if (unit == "M") return "mol/l";
    unit = unit.startsWith("mM") ? "mmol/l" + unit.mid(2).toLower() : unit.toLower();
    for (const auto& [pattern, replacement] : kRules) unit.replace(pattern, replacement);
    return unit;
}

std::optional<Unit> dividedBy(Unit unit, const Unit& divisor) {
    using enum Dimension;
    if (unit.rate) return std::nullopt;
    unit.scale /= divisor.scale;
    if (divisor.dimension == Time && (unit.dimension == Volume || unit.dimension == Mass)) {
        unit.rate = true;
    } else if (divisor.dimension == Time && unit.dimension == Concentration) {
        unit.dimension = Loading;
        unit.scale /= 1e3;
    } else if (divisor.dimension == Volume && unit.dimension == Mass) {
        unit.dimension = Concentration;
        unit.scale *= 1e6;
    } else if (divisor.dimension == Mass && unit.dimension == Mass) {
        unit.dimension = Percent;
        unit.scale *= 100;
    } else if (divisor.dimension != Volume || unit.dimension != Molarity) {
        return std::nullopt;
    }
    return unit;
}

}  // namespace

std::string Unit::siName() const {
    constexpr std::array kNames{"m3", "t", "°C", "hPa", "mg/L", "mmol/L", "%", "d", "kg/m3/d"};
    return std::string(normal ? "N" : "") + kNames.at(static_cast<std::size_t>(dimension)) +
           (rate ? "/d" : "");
}

std::optional<Unit> parseUnit(std::string_view text) {
    static const QRegularExpression kSubstance(
        "(?:as|of)?(caco3|hac|aceticacid|acetate|cod|o2|ch4|vs|ots|ts|dm|fm|nh4-?n|(?<=g|/l)n)(?=/"
        "|$)");
    static const QRegularExpression kMultiple("^1,?000");
    constexpr std::size_t kLongest = 60;
    // ML and Mg are a million litres and a tonne, unless all is in capitals.
    static const QRegularExpression kMegaOrMilli("^(ML|M[Gg](?![Dd]|.*[lL]))");
    if (text.size() > kLongest || toQString(trimmed(text)).contains(kMegaOrMilli))
        return std::nullopt;
    QString spelled = respelled(text);
    const auto substance = kSubstance.match(spelled);
    if (substance.capturedStart() > 0)
        spelled.remove(substance.capturedStart(), substance.capturedLength());
    const bool thousands = spelled.startsWith("1000") || spelled.startsWith("1,000");
    if (thousands) spelled.remove(kMultiple);

    std::optional<Unit> unit;
    const QStringList parts = spelled.split('/');
    for (const QString& part : parts) {
        const auto found = simpleUnits().find(part);
        if (found == simpleUnits().end()) return std::nullopt;
        unit = unit ? dividedBy(*unit, found->second) : found->second;
        if (!unit) return std::nullopt;
    }
    if (!unit || (unit->dimension == Dimension::Molarity && parts.size() == 1)) return std::nullopt;
    unit->scale *= thousands ? 1000 : 1;
    unit->substance = substance.captured(1).toStdString();
    return unit;
}

double normalGasFactor(double celsius, double pressureHpa, bool saturated) {
    // The vapour pressure of water, by Buck's equation.
    const double vapourHpa =
        6.1121 * std::exp((18.678 - celsius / 234.5) * celsius / (257.14 + celsius));
    return (pressureHpa - (saturated ? vapourHpa : 0)) / kNormalPressureHpa * kZeroCelsius /
           (kZeroCelsius + celsius);
}

}  // namespace digestwin
