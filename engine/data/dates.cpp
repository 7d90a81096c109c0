#include "data/dates.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <QLocale>

#include "core/calendar.h"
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
    // Those who write dates with points put the day first.
    if (numbers[2].digits == 4 && dayFirst && cell.find_first_of("/-") > cell.find('.')) {
        return {dayFirst, std::nullopt, std::nullopt};
    }
    return {dayFirst, dayOf(numbers[2], numbers[0].value, numbers[1].value), yearFirst};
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
