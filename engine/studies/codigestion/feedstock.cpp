#include "studies/codigestion/feedstock.h"

#include <algorithm>
#include <cmath>

#include <QRegularExpression>

#include "core/conventions.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/table.h"
#include "core/toml_reader.h"
#include "process/feed_description.h"

namespace digestwin {
namespace {

constexpr int kFormat = 1;

Feedstock feedstockOf(TomlReader& reader, const toml::table& table) {
    std::vector<std::string> keys{"name"};
    for (const Feedstock::Definition& property : Feedstock::kProperties)
        keys.emplace_back(property.key);
    reader.allowOnly(table, keys);
    Feedstock entry = Feedstock::assumed(reader.text(table, "name").value_or(""));
    for (std::size_t i = 0; i < entry.facts.size(); ++i) {
        const toml::table* given = reader.section(table, Feedstock::kProperties.at(i).key);
        if (given == nullptr) continue;
        reader.allowOnly(*given, {"value", "low", "high", "source"});
        const double value = reader.number(*given, "value").value_or(kMissing);
        entry.facts.at(i) = {value, reader.number(*given, "low").value_or(value),
                             reader.number(*given, "high").value_or(value),
                             reader.text(*given, "source").value_or("")};
    }
    entry.validate();
    return entry;
}

}  // namespace

Feedstock Feedstock::assumed(std::string name) {
    return {std::move(name),
            {{{20, 20, 20},
              {85, 85, 85},
              {20, 20, 20},
              {15, 15, 15},
              {5, 5, 5},
              {1, 1, 1},
              {300, 50, 1000},
              {30, 3, 300},
              {0.5, 0, 5}}}};
}

GompertzCurve Feedstock::curvePerTonne(double Fact::* member) const {
    const double tonnesVs = vsPercent() / 100;
    return {tonnesVs * (facts[Yield].*member), tonnesVs * (facts[Rate].*member),
            facts[Lag].*member};
}

ParameterSet Feedstock::description() const {
    const double protein = facts[Protein].value;
    const double fat = facts[Fat].value;
    const double carbohydrate = std::max(0.0, 100 - protein - fat);
    const double most =
        10 * (carbohydrate * kCarbohydrateNlPerG + protein * kProteinNlPerG + fat * kFatNlPerG);
    ParameterSet values(feedDescriptionParameters());
    for (const auto& [key, value] :
         {std::pair("vs", 10 * vsPercent()),
          std::pair("degradable", 100 * facts[Yield].value / most),
          std::pair("carbohydrate", carbohydrate), std::pair("protein", protein),
          std::pair("fat", fat), std::pair("tan", facts[Ammonia].value)})
        values.set(key, std::min(std::round(10 * value) / 10, values.describe(key).maximum));
    return values;
}

void Feedstock::validate() const {
    if (folded(name).empty()) throw InputError("A feedstock needs a name.");
    for (std::size_t i = 0; i < facts.size(); ++i) {
        const Fact& fact = facts.at(i);
        const auto& [key, label, most, least] = kProperties.at(i);
        for (const double number :
             {fact.value, i < Yield ? fact.value : fact.low, i < Yield ? fact.value : fact.high}) {
            if (number >= least && number <= most) continue;
            throw InputError("{}: {} is {}. It must be from {} to {}.", inQuotes(name), label,
                             formatNumber(number), least, most);
        }
        if (i >= Yield && (fact.value < fact.low || fact.value > fact.high)) {
            throw InputError("{}: {} is {}, outside its span from {} to {}.", inQuotes(name), label,
                             fact.value, fact.low, fact.high);
        }
    }
}

const FeedstockLibrary& builtInFeedstocks() {
    static const FeedstockLibrary kLibrary =
        feedstocksFromToml(readFile(":/feedstocks.toml"), "the built-in library");
    return kLibrary;
}

FeedstockLibrary feedstocksFromToml(const std::string& text, const std::string& file) {
    return TomlReader::read(file, text, [](TomlReader& reader, const toml::table& root) {
        reader.requireFormat(root, kFormat);
        reader.allowOnly(root, {"format", "feedstocks"});
        FeedstockLibrary library;
        for (const toml::table* table : reader.sections(root, "feedstocks")) {
            Feedstock entry = feedstockOf(reader, *table);
            if (std::ranges::count(library, entry.name, &Feedstock::name) > 0)
                throw InputError("{} is listed twice.", inQuotes(entry.name));
            library.push_back(std::move(entry));
        }
        return library;
    });
}

std::string toToml(const FeedstockLibrary& library) {
    std::string text = fmt::format("format = {}\n", kFormat);
    for (const Feedstock& entry : library) {
        text += fmt::format("\n[[feedstocks]]\nname = {}\n", tomlText(entry.name));
        for (std::size_t i = 0; i < entry.facts.size(); ++i) {
            const Feedstock::Fact& fact = entry.facts.at(i);
            text += fmt::format(
                "{} = {{ value = {}{}{} }}\n", Feedstock::kProperties.at(i).key, fact.value,
                i < Feedstock::Yield ? ""
                                     : fmt::format(", low = {}, high = {}", fact.low, fact.high),
                fact.source.empty() ? "" : ", source = " + tomlText(fact.source));
        }
    }
    return text;
}

void addFeedstock(FeedstockLibrary& library, Feedstock entry) {
    entry.validate();
    const auto same = std::ranges::find(library, entry.name, &Feedstock::name);
    (same == library.end() ? library.emplace_back() : *same) = std::move(entry);
}

const Feedstock* feedstockInHeading(const FeedstockLibrary& library, std::string_view heading) {
    static const QRegularExpression kBreaks(R"([^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu}))");
    const auto wordsOf = [](std::string_view text) {
        return QString(' ' + toQString(text) + ' ').replace(kBreaks, " ").toLower();
    };
    const Feedstock* best = nullptr;
    for (const Feedstock& entry : library) {
        const bool found = wordsOf(heading).contains(wordsOf(entry.name));
        if (found && (best == nullptr || entry.name.size() > best->name.size())) best = &entry;
    }
    return best;
}

Sheet sheetOf(const FeedstockLibrary& library) {
    Sheet sheet{.id = "feedstocks",
                .title = "Feedstocks",
                .headings = {{"feedstock", "Feedstock"},
                             {"property", "Property"},
                             {"value", "Value"},
                             {"low", "From"},
                             {"high", "To"},
                             {"source", "Source"}}};
    for (const Feedstock& entry : library) {
        for (std::size_t i = 0; i < entry.facts.size(); ++i) {
            const Feedstock::Fact& fact = entry.facts.at(i);
            const bool spanned = i >= Feedstock::Yield;
            sheet.rows.push_back({entry.name, Feedstock::kProperties.at(i).label, fact.value,
                                  spanned ? fact.low : kMissing, spanned ? fact.high : kMissing,
                                  fact.source.empty() ? "assumption" : fact.source});
        }
    }
    return sheet;
}

std::vector<Figure> figuresOf(const Feedstock& feedstock) {
    constexpr int kDays = 60;
    const Axis age{"Days since feeding", "d"};
    Figure daily{.id = "feedstock-daily",
                 .title = feedstock.name + ": daily methane",
                 .x = age,
                 .y = {.label = "Methane", .unit = "Nm3/t/d", .fromZero = true}};
    Figure total{.id = "feedstock-cumulative",
                 .title = feedstock.name + ": cumulative methane",
                 .x = age,
                 .y = {.label = "Methane", .unit = "Nm3/t", .fromZero = true}};
    using Fact = Feedstock::Fact;
    for (const auto& [name, member] :
         {std::pair("Value", &Fact::value), std::pair("Low ends", &Fact::low),
          std::pair("High ends", &Fact::high)}) {
        const GompertzCurve curve = feedstock.curvePerTonne(member);
        Series byDay{.name = name, .colour = static_cast<int>(daily.series.size())};
        Series sum = byDay;
        for (int day = 0; day < kDays; ++day) {
            byDay.x.push_back(day);
            byDay.y.push_back(curve.daily(day));
            sum.y.push_back(curve.cumulative(day + 1));
        }
        sum.x = byDay.x;
        daily.series.push_back(std::move(byDay));
        total.series.push_back(std::move(sum));
    }
    return {daily, total};
}

}  // namespace digestwin
