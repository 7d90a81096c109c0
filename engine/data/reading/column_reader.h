#pragma once

#include <cmath>
#include <map>

#include "data/raw_table.h"
#include "data/reading/scanner.h"

namespace digestwin {

/// How many cells could not be read without a decimal point, and without a decimal comma.
struct MarkEvidence {
    std::size_t point = 0;
    std::size_t comma = 0;

    /// Detect unless one has a clear majority.
    [[nodiscard]] DecimalMark verdict() const;
};

/// Gathers one column. A cell such as "1,204" waits until all the others have had their say.
class ColumnReader {
public:
    ColumnReader(RawColumn column, std::size_t expectedRows);

    void add(const Cell& cell) {
        if (std::isnan(cell.plain)) {
            addOther(cell.text);
            return;
        }
        // Only "1.204" could also be thousands, and not "0.204" or "1204.500".
        if (const double size = std::abs(cell.plain);
            cell.decimals == 3 && size >= 1 && size < 1000) {
            addDoubtful(cell.plain, DecimalMark::Point);
            return;
        }
        evidence_.point += cell.decimals > 0 ? 1 : 0;
        addCertain(cell.plain);
    }

    /// None if the column is text.
    [[nodiscard]] MarkEvidence evidence() const { return isText() ? MarkEvidence() : evidence_; }

    /// Settles the doubtful cells by `chosen`, or else by this column's evidence, or else by the
    /// file's. Throws a Question if they do not agree. Notes the cells that are no numbers.
    RawColumn finish(DecimalMark chosen, MarkEvidence ofFile, char separator,
                     const std::vector<int>& lines, std::vector<std::string>& notes);

private:
    void addCertain(double value) {
        column_.values.push_back(value);
        certainSize_ += std::abs(value);
        ++certain_;
    }

    /// `value` is what the cell means if `written` is the decimal mark.
    void addDoubtful(double value, DecimalMark written) {
        if (doubts_.empty()) doubts_.reserve(column_.values.capacity());
        doubts_.resize(column_.values.size(), DecimalMark::Detect);
        doubts_.push_back(written);
        column_.values.push_back(value);
        ++doubtful_;
    }

    void addOther(std::string_view text);
    [[nodiscard]] bool isText() const { return unreadable_ > 2 * (certain_ + doubtful_); }
    [[nodiscard]] bool isOutOfScale(DecimalMark mark) const;
    void noteUnreadable(const std::vector<int>& lines, std::vector<std::string>& notes) const;

    RawColumn column_;
    std::vector<DecimalMark> doubts_;  ///< For each row up to the last doubtful one.
    std::map<std::string, std::uint32_t, std::less<>> labels_;
    std::vector<bool> labelMeansMissing_;
    MarkEvidence evidence_;
    double certainSize_ = 0;
    std::size_t certain_ = 0;
    std::size_t doubtful_ = 0;
    std::size_t unreadable_ = 0;
};

}  // namespace digestwin
