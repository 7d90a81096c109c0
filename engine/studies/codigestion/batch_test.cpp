#include "studies/codigestion/batch_test.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "learn/metrics.h"
#include "studies/codigestion/batch_bottles.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

/// At each time, the mean over the blanks of the methane from one unit of inoculum.
std::vector<double> blankCurveOf(const Bottles& all) {
    if (std::ranges::count(all.bottles, 0.0, &Bottle::vsG) == 0)
        throw InputError(
            "No bottle is a blank, with a VS of 0, so the inoculum's own methane cannot be "
            "subtracted.");
    std::vector<double> curve;
    for (std::size_t time = 0; time < all.days.size(); ++time) {
        std::vector<double> own;
        for (const Bottle& bottle : all.bottles) {
            if (bottle.vsG == 0) own.push_back(bottle.methaneMl[time] / bottle.inoculum);
        }
        curve.push_back(meanOf(own));
    }
    return curve;
}

BatchResult::Substrate curveOf(const std::string& name, const Bottles& all,
                               const std::vector<double>& blank) {
    BatchResult::Substrate substrate{name};
    for (std::size_t time = 0; time < all.days.size(); ++time) {
        std::vector<double> yields;
        for (const Bottle& bottle : all.bottles) {
            if (bottle.substrate == name && bottle.vsG > 0)
                yields.push_back((bottle.methaneMl[time] - blank[time] * bottle.inoculum) /
                                 bottle.vsG);
        }
        substrate.bottles = static_cast<int>(yields.size());
        if (std::isnan(meanOf(yields))) continue;
        substrate.days.push_back(all.days[time]);
        substrate.methane.push_back(meanOf(yields));
    }
    return substrate;
}

/// Empty if it can be fitted.
std::string whyUnfit(const BatchResult::Substrate& substrate) {
    constexpr std::size_t kFewestTimes = 5;
    if (substrate.days.size() < kFewestTimes)
        return fmt::format("it has fewer than {} readings", kFewestTimes);
    const double most = std::ranges::max(substrate.methane);
    if (most <= 0) return "it gave no more methane than the blanks";
    if (substrate.methane.back() < most / 2) return "its methane falls, so it is not cumulative";
    return {};
}

}  // namespace

BatchResult fitBatchTest(const BottleOptions& options) {
    BatchResult result{.file = fileName(options.volumes->path()), .manifest = startManifest("bmp")};
    for (const auto& [key, source] :
         {std::pair("volumes", options.volumes), std::pair("bottles", options.bottles)})
        result.manifest[key] =
            QJsonObject{{"file", toQString(source->path())}, {"sha256", toQString(source->hash())}};
    const Bottles all = readBottles(options, result.notes);
    const std::vector<double> blank = blankCurveOf(all);
    std::vector<std::string> seen;
    for (const Bottle& bottle : all.bottles) {
        if (bottle.vsG == 0 || std::ranges::count(seen, bottle.substrate) > 0) continue;
        seen.push_back(bottle.substrate);
        BatchResult::Substrate substrate = curveOf(bottle.substrate, all, blank);
        if (const std::string reason = whyUnfit(substrate); !reason.empty()) {
            result.notes.push_back(
                fmt::format("{} is not fitted, as {}.", inQuotes(substrate.name), reason));
            continue;
        }
        substrate.gompertz = fitGompertz(substrate.days, substrate.methane);
        substrate.firstOrder = fitFirstOrder(substrate.days, substrate.methane);
        if (substrate.days.back() < all.days.back()) {
            result.notes.push_back(
                fmt::format("The curve of {} ends on day {}, as its bottles or the blanks have no "
                            "later reading.",
                            inQuotes(substrate.name), formatNumber(substrate.days.back())));
        }
        const double potential = substrate.gompertz.parameters.front().value;
        if (potential > 1100 || potential < 5) {
            result.notes.push_back(
                fmt::format("No substrate gives {} NL/kg VS, as {} does. Without a unit, methane "
                            "is read in mL and VS in g.",
                            formatNumber(potential), inQuotes(substrate.name)));
        } else if (substrate.methane.back() < 0.9 * potential) {
            result.notes.push_back(fmt::format(
                "{} was still giving methane at the end, so its potential is extrapolated.",
                inQuotes(substrate.name)));
        }
        result.substrates.push_back(std::move(substrate));
    }
    if (result.substrates.empty())
        throw InputError("There is no substrate to fit. {}", joined(result.notes, " "));
    return result;
}

Sheet BatchResult::sheet() const {
    Sheet sheet{.id = "batch-fits",
                .title = "Fits",
                .finding =
                    "The intervals take the readings' errors as independent. Those of a cumulative "
                    "curve are not, so the true intervals are wider.",
                .headings = {{"substrate", "Substrate"},
                             {"curve", "Curve"},
                             {"parameter", "Parameter"},
                             {"value", "Value"},
                             {"low", "95 % from"},
                             {"high", "to"},
                             {"parameter_unit", "Unit"},
                             {"rmse", "RMSE (NL/kg VS)"}}};
    using Names = std::vector<std::pair<const char*, const char*>>;
    for (const Substrate& substrate : substrates) {
        const auto add = [&](const char* curve, const BatchFit& fit, const Names& names) {
            for (std::size_t i = 0; i < names.size(); ++i) {
                const auto& [value, low, high] = fit.parameters[i];
                sheet.rows.push_back({substrate.name, curve, names[i].first, value, low, high,
                                      names[i].second, fit.rmse});
            }
        };
        add("Gompertz", substrate.gompertz,
            {{"P_max", "NL/kg VS"}, {"R_max", "NL/kg VS/d"}, {"lag", "d"}});
        add("first-order", substrate.firstOrder, {{"P_max", "NL/kg VS"}, {"k", "1/d"}});
    }
    return sheet;
}

Figure BatchResult::figure() const {
    Figure figure{.id = "batch-test",
                  .title = "Less the blanks: Gompertz, and faintly first-order",
                  .caption = file,
                  .x = {"Time", "d"},
                  .y = {.label = "Methane", .unit = "NL/kg VS", .fromZero = true}};
    for (const Substrate& substrate : substrates) {
        const int colour = static_cast<int>(figure.series.size() / 3);
        figure.series.insert(
            figure.series.end(),
            {{{}, substrate.days, substrate.methane, Mark::Points, colour},
             {substrate.name, substrate.days, substrate.gompertz.fitted, Mark::Line, colour},
             {{}, substrate.days, substrate.firstOrder.fitted, Mark::Line, colour, true}});
    }
    return figure;
}

std::string BatchResult::addTo(FeedstockLibrary& library, const Substrate& substrate) const {
    const auto known = std::ranges::find(library, folded(substrate.name),
                                         [](const Feedstock& own) { return folded(own.name); });
    Feedstock entry = known == library.end() ? Feedstock::assumed(substrate.name) : *known;
    const std::string source = fmt::format("Batch test {}, {} bottles", file, substrate.bottles);
    // A plant is no bottle, so the spans are wider than the confidence intervals.
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
    const double yield = rounded(substrate.gompertz.parameters[0].value);
    const double rate = rounded(substrate.gompertz.parameters[1].value);
    const double lag = rounded(substrate.gompertz.parameters[2].value);
    entry.facts[Feedstock::Yield] = {yield, rounded(0.6 * yield), rounded(1.4 * yield), source};
    entry.facts[Feedstock::Rate] = {rate, rounded(rate / 3), rounded(3 * rate), source};
    entry.facts[Feedstock::Lag] = {lag, 0, lag + 1, source};
    std::string told =
        known != library.end()
            ? fmt::format("The library's {} has the new curve.", inQuotes(entry.name))
            : fmt::format(
                  "{} is in the library, with an assumed TS of {} % and VS of {} %. Give its own "
                  "before you use it.",
                  inQuotes(entry.name), entry.facts[Feedstock::TotalSolids].value,
                  entry.facts[Feedstock::VolatileShare].value);
    addFeedstock(library, std::move(entry));
    return told;
}

QJsonObject toJson(const BatchResult& result) {
    return {{"fits", recordsOf(result.sheet())},
            {"notes", toJson(result.notes)},
            {"manifest", result.manifest}};
}

}  // namespace digestwin
