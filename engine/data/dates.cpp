#include "data/dates.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <QLocale>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 127;
}

struct Parts {
    struct Number {
        int value = 0;
        std::size_t digits = 0;
    };
    std::vector<Number> numbers;
    std::optional<int> namedMonth;
};

/// The numbers and the month's name, up to any time of day. Other words, as weekdays, are skipped.
Parts partsOf(std::string_view text) {
    Parts parts;
    while (!text.empty()) {
        const auto sameKind = isDigit(text.front()) ? isDigit : isLetter;
        const std::size_t length = std::ranges::find_if_not(text, sameKind) - text.begin();
        const std::string_view token = text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
        if (token.empty()) continue;
        if (isDigit(token.front())) {
            if (text.starts_with(':')) break;
            if (length > 4) return {};
            parts.numbers.push_back({static_cast<int>(parseNumber(token).value_or(0)), length});
        } else if (length > 2) {
            if (const auto month = monthNamed(token)) parts.namedMonth = month;
        }
    }
    return parts;
}

std::optional<int> dayOf(Parts::Number year, int month, int day) {
    if (year.digits != 2 && year.digits != 4) return std::nullopt;
    return dayOfDate(year.digits == 2 ? fullYear(year.value) : year.value, month, day);
}

DateReadings certain(std::optional<int> day) {
    return {day, day, day};
}

}  // namespace

DateReadings readDate(std::string_view cell) {
    constexpr std::size_t kLongest = 64;
    if (cell.size() > kLongest) return {};
    const auto [numbers, namedMonth] = partsOf(cell);
    if (namedMonth && numbers.size() == 2) {
        const std::size_t year = numbers[0].digits == 4 ? 0 : 1;
        return certain(dayOf(numbers[year], *namedMonth, numbers[1 - year].value));
    }
    if (numbers.size() != 3) return {};
    const auto yearFirst = dayOf(numbers[0], numbers[1].value, numbers[2].value);
    if (numbers[0].digits == 4) return certain(yearFirst);
    const auto dayFirst = dayOf(numbers[2], numbers[1].value, numbers[0].value);
    const bool dotted = numbers[2].digits == 4 && cell.find_first_of("/-") > cell.find('.');
    return {dayFirst, dayOf(numbers[2], numbers[0].value, numbers[1].value), yearFirst, dotted};
}

int parseDay(std::string_view text, Calendar calendar, std::string_view field) {
    if (calendar == Calendar::Dates) {
        if (const DateReadings date = readDate(text); date.certain())
            return date.dayFirst.value_or(0);
    } else if (const auto day = parseNumber(trimmed(text));
               day && *day == std::floor(*day) && std::abs(*day) < 1e8) {
        return static_cast<int>(*day);
    }
    throw InputError("{} cannot be {}. Give {}.", field, inQuotes(text),
                     calendar == Calendar::Dates ? "a date, as 2022-08-26"
                                                 : "a day number, as this log has no dates");
}

DateAndClock splitClock(std::string_view cell) {
    const std::size_t colon = cell.find(':');
    if (colon == std::string_view::npos || colon == 0 || !isDigit(cell[colon - 1])) return {cell};
    const std::size_t start = colon > 1 && isDigit(cell[colon - 2]) ? colon - 2 : colon - 1;
    std::array<int, 3> fields{};
    std::size_t at = start;
    for (std::size_t field = 0, digits = 0; at < cell.size(); ++at) {
        if (isDigit(cell[at]) && ++digits <= 2) {
            fields.at(field) = 10 * fields.at(field) + (cell[at] - '0');
        } else if (cell[at] == ':' && ++field < fields.size()) {
            digits = 0;
        } else {
            break;
        }
    }
    auto [hours, minutes, seconds] = fields;
    if (const auto half = cell.find_first_of("aApP", at);
        half != std::string_view::npos && half <= at + 5) {
        hours = hours % 12 + (cell[half] == 'p' || cell[half] == 'P' ? 12 : 0);
    }
    if (hours > 24 || minutes > 59 || seconds > 60) return {cell};
    return {trimmed(cell.substr(0, start)), (hours * 3600 + minutes * 60 + seconds) / 86400.0};
}

std::optional<int> monthNamed(std::string_view name) {
    static const std::map<std::string, int> kMonths = [] {
        std::map<std::string, int> months{{"sept", 9}, {"mrz", 3}};
        for (const auto language :
             {QLocale::English, QLocale::German, QLocale::French, QLocale::Spanish,
              QLocale::Portuguese, QLocale::Italian, QLocale::Dutch}) {
            for (int month = 1; month <= 12; ++month) {
                for (const auto length : {QLocale::LongFormat, QLocale::ShortFormat}) {
                    months.emplace(folded(QLocale(language).monthName(month, length).toStdString()),
                                   month);
                }
            }
        }
        return months;
    }();
    const auto found = kMonths.find(folded(name));
    return found == kMonths.end() ? std::nullopt : std::optional(found->second);
}

int fullYear(int year) {
    if (year >= 100) return year;
    return year + (year < 70 ? 2000 : 1900);
}

}  // namespace digestwin
