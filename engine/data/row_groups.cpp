#include "data/row_groups.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {

RowGroups::RowGroups(const RawTable& table, const Mapping& mapping) : all(table.times.size()) {
    std::iota(all.begin(), all.end(), 0U);
    if (!std::ranges::is_sorted(table.times)) {
        std::ranges::stable_sort(all, {}, [&](std::uint32_t row) { return table.times[row]; });
    }
    const auto named = std::ranges::find(mapping.columns, Role::Reactor, &ColumnMapping::role);
    if (named == mapping.columns.end()) return;

    constexpr std::size_t kMostReactors = 100;
    const RawColumn& column = table.columns[named - mapping.columns.begin()];
    std::vector<const std::string*> labels(all.size());
    for (const auto [row, label] : column.texts) labels[row] = &column.labels[label];
    std::vector<char> isTotal(column.labels.size());
    std::ranges::transform(column.labels, isTotal.begin(), [](const std::string& label) {
        constexpr std::array<std::string_view, 5> kWordsForTotal{"total", "totals", "sum", "summe",
                                                                 "gesamt"};
        return std::ranges::count(kWordsForTotal, folded(label)) > 0;
    });
    totals = std::erase_if(all, [&](std::uint32_t row) {
        return labels[row] != nullptr && isTotal[labels[row] - column.labels.data()] != 0;
    });
    if (all.empty())
        throw InputError("{} names no reactor. Give it another role.", inQuotes(column.name));
    // "R1" and "r1 " are one reactor, so each spelling is looked up once by its folded form.
    std::map<std::string, std::size_t> bySpelling;
    std::map<std::string, std::size_t> byFolded;
    for (const std::uint32_t row : all) {
        if (labels[row] == nullptr && std::isnan(column.values[row])) {
            throw InputError(
                "Line {} names no reactor in {}. Fill it in, or give that column another role.",
                table.lines[row], inQuotes(column.name));
        }
        const std::string name =
            labels[row] != nullptr ? *labels[row] : formatNumber(column.values[row], 12);
        auto found = bySpelling.find(name);
        if (found == bySpelling.end()) {
            const auto [known, added] = byFolded.emplace(folded(name), reactors.size());
            if (added) reactors.push_back({name});
            found = bySpelling.emplace(name, known->second).first;
        }
        if (reactors.size() > kMostReactors) {
            throw InputError("{} names over {} reactors, which is the limit. Give it another role.",
                             inQuotes(column.name), kMostReactors);
        }
        reactors[found->second].rows.push_back(row);
    }
}

}  // namespace digestwin
