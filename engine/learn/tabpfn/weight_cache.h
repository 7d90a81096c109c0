#pragma once

#include "core/source.h"
#include "core/user_cache.h"
#include "learn/tabpfn/weights.h"

namespace digestwin {

inline constexpr std::string_view kModelHub = "https://huggingface.co";
inline constexpr std::string_view kTabPfnPackage = "https://pypi.org/project/tabpfn";

/// The weights that the user has: at most one checkpoint of each version, and v2.5's column table.
struct TabPfnCache {
    static constexpr std::string_view kTableName = "tabpfn_col_embedding.pt";

    std::string folder = cacheFolder("tabpfn");

    /// As in the makers' package. With any other table, v2.5 would be wrong and give no sign of it.
    std::string tableSha256 = "50802de6718984f275ae67b10ecfe93dfeb75e5804bb579294bd77053cb95b32";

    [[nodiscard]] std::string pathOf(TabPfnVersion version) const;
    [[nodiscard]] std::string tablePath() const;

    /// Throws an InputError that says how to get them, if they are absent or damaged.
    [[nodiscard]] std::shared_ptr<const TabPfnWeights> load(TabPfnVersion version) const;

    /// Keeps a copy of a checkpoint, of the column table, or of the table in the makers' wheel, and
    /// returns the version that it is for. Throws InputError for any other file, and for v2.5's
    /// checkpoint unless its terms are accepted.
    TabPfnVersion add(const Source& file, bool termsAccepted) const;  // NOLINT(*-nodiscard)
};

/// Refuses a file that is too large before it reads any of it.
std::shared_ptr<const Source> readWeightsFile(const std::string& path);

/// The page of the model hub that has its files and its terms.
std::string hubPageOf(TabPfnVersion version, std::string_view hub = kModelHub);

/// One sentence.
std::string howToGet(TabPfnVersion version);

}  // namespace digestwin
