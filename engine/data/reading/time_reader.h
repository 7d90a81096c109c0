#pragma once

#include <span>

#include "data/dates.h"
#include "data/raw_table.h"
#include "data/reading/scanner.h"

namespace digestwin {

/// Finds the time in a table, and gathers it row by row: dates with or without a clock, dates
/// across three columns, spreadsheet serials, or a count of days or hours.
class TimeReader {
public:
    /// `sample` is the first rows below the headings. `allowed`, if given, names the time's
    /// columns.
    TimeReader(std::span<const RawColumn> columns, std::span<const Row> sample,
               const std::optional<std::vector<std::string>>& allowed);

    /// Empty if there is no time.
    [[nodiscard]] const std::vector<std::size_t>& columns() const { return columns_; }
    [[nodiscard]] std::optional<Calendar> calendar() const;

    /// False, and nothing is added, if the row's cells are no time.
    bool add(const Row& row);

    /// Throws a Question if the order of day and month is in doubt.
    [[nodiscard]] DateOrder settle(DateOrder given, const std::vector<int>& lines) const;

    /// `order` is the settled one.
    std::vector<double> finish(DateOrder order, const std::vector<int>& lines);

private:
    enum class Form : std::uint8_t { None, Dates, DateParts, Serials, Count };

    /// A row whose day depends on the order of the date's parts.
    struct Doubt {
        std::size_t row;
        DateReadings readings;
    };

    void findDates(std::span<const RawColumn> columns, std::span<const Row> sample,
                   std::span<const std::size_t> candidates);
    std::optional<double> dayOf(const Row& row);
    [[nodiscard]] DateOrder orderOfDoubts(const std::vector<int>& lines) const;

    Form form_ = Form::None;
    std::vector<std::size_t> columns_;
    std::optional<std::size_t> clock_;
    double daysPerCount_ = 1;
    std::vector<double> times_;
    std::vector<Doubt> doubts_;
    std::string lastDate_;  ///< The rows of a sub-daily log repeat their date.
    DateReadings lastReadings_;
};

}  // namespace digestwin
