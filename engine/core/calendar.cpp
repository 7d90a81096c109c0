#include "core/calendar.h"

#include <QDate>

namespace digestwin {
namespace {

QDate epoch() {
    return {1970, 1, 1};
}

}  // namespace

std::optional<int> dayOfDate(int year, int month, int dayOfMonth) {
    const QDate date(year, month, dayOfMonth);
    if (!date.isValid()) return std::nullopt;
    return static_cast<int>(epoch().daysTo(date));
}

std::string formatDay(int day, Calendar calendar) {
    if (calendar == Calendar::DayNumbers) return std::to_string(day);
    return epoch().addDays(day).toString(Qt::ISODate).toStdString();
}

int weekdayOf(int day) {
    constexpr int kEpochWeekday = 3;
    return ((day + kEpochWeekday) % 7 + 7) % 7;
}

}  // namespace digestwin
