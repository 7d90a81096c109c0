#include "data/reading/column_reader.h"

#include <algorithm>

#include "core/text.h"
#include "data/question.h"
#include "data/reading/numbers.h"

namespace digestwin {
namespace {

double readAs(double decimal, DecimalMark written, DecimalMark mark) {
    return written == mark ? decimal : std::round(decimal * 1000);
}

}  // namespace

DecimalMark MarkEvidence::verdict() const {
    constexpr std::size_t kMajority = 5;
    if (point > kMajority * comma) return DecimalMark::Point;
    return comma > kMajority * point ? DecimalMark::Comma : DecimalMark::Detect;
}

ColumnReader::ColumnReader(RawColumn column, std::size_t expectedRows)
    : column_(std::move(column)) {
    column_.values.reserve(expectedRows);
}

void ColumnReader::addOther(std::string_view text) {
    // A cell may repeat its column's unit.
    const std::string& unit = column_.unit;
    const bool withUnit = !unit.empty() && text.ends_with(unit);
    const auto [withPoint, withComma] =
        readNumber(withUnit ? trimmed(text.substr(0, text.size() - unit.size())) : text);
    if (withPoint && withComma && *withPoint != *withComma) {
        const bool comma = text.find(',') != std::string_view::npos;
        addDoubtful(comma ? *withComma : *withPoint,
                    comma ? DecimalMark::Comma : DecimalMark::Point);
        return;
    }
    if (withPoint || withComma) {
        evidence_.point += withComma ? 0 : 1;
        evidence_.comma += withPoint ? 0 : 1;
        addCertain(withPoint.value_or(withComma.value_or(0)));
        return;
    }

    const auto row = static_cast<std::uint32_t>(column_.values.size());
    column_.values.push_back(kMissing);
    if (text.empty()) return;
    constexpr std::size_t kMostLabels = 500;
    auto label = labels_.find(text);
    if (label == labels_.end() && labels_.size() < kMostLabels) {
        label = labels_.emplace(text, labels_.size()).first;
        column_.labels.push_back(validText(text));
        labelMeansMissing_.push_back(meansMissing(text));
    }
    if (label != labels_.end()) column_.texts.push_back({row, label->second});
    unreadable_ += label != labels_.end() && labelMeansMissing_[label->second] ? 0 : 1;
}

/// Whether that mark puts the doubtful cells far from the others, and the other mark would not.
bool ColumnReader::isOutOfScale(DecimalMark mark) const {
    const DecimalMark other = mark == DecimalMark::Point ? DecimalMark::Comma : DecimalMark::Point;
    const auto decadesOff = [&](DecimalMark candidate) {
        double size = 0;
        for (std::size_t row = 0; row < doubts_.size(); ++row) {
            if (doubts_[row] != DecimalMark::Detect)
                size += std::abs(readAs(column_.values[row], doubts_[row], candidate));
        }
        return std::abs(std::log10(size / static_cast<double>(doubtful_) *
                                   static_cast<double>(certain_) / certainSize_));
    };
    return certainSize_ > 0 && decadesOff(mark) > 2 && decadesOff(other) < 1;
}

RawColumn ColumnReader::finish(DecimalMark chosen, MarkEvidence ofFile, char separator,
                               const std::vector<int>& lines, std::vector<std::string>& notes) {
    column_.text = isText();
    DecimalMark mark = chosen;
    if (mark == DecimalMark::Detect && doubtful_ > 0) {
        const MarkEvidence evidence = evidence_.point + evidence_.comma > 0 ? evidence_ : ofFile;
        mark = evidence.verdict();
        // Programs that separate with commas write decimal points.
        if (separator == ',' && evidence.comma == 0) {
            mark = DecimalMark::Point;
        } else if (isOutOfScale(mark)) {
            mark = DecimalMark::Detect;
        }
    }
    for (std::size_t row = 0; row < doubts_.size(); ++row) {
        if (doubts_[row] == DecimalMark::Detect) continue;
        double& value = column_.values[row];
        if (mark == DecimalMark::Detect && !column_.text) {
            throw Question(
                Question::Topic::DecimalMark,
                fmt::format("In {}, line {} could be {} or {}. Say which mark is the decimal one.",
                            inQuotes(column_.name), lines[row], value, std::round(value * 1000)));
        }
        if (doubts_[row] != mark) value = readAs(value, doubts_[row], mark);
    }
    if (!column_.text || column_.labels.size() == 1) noteUnreadable(lines, notes);
    return std::move(column_);
}

void ColumnReader::noteUnreadable(const std::vector<int>& lines,
                                  std::vector<std::string>& notes) const {
    constexpr std::size_t kListed = 10;
    std::vector<std::string> cells;
    std::size_t count = 0;
    for (const auto [row, label] : column_.texts) {
        if (isDash(column_.labels[label])) continue;  // What a dash means depends on the role.
        if (++count <= kListed)
            cells.push_back(
                fmt::format("{} on line {}", inQuotes(column_.labels[label]), lines[row]));
    }
    if (count > kListed) cells.emplace_back("and more");
    if (count == 0) return;
    notes.push_back(fmt::format("In {}, these are not numbers and count as missing: {}.",
                                inQuotes(column_.name), joined(cells)));
}

}  // namespace digestwin
