#pragma once

#include <limits>
#include <map>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "core/zip_archive.h"

class QXmlStreamReader;

namespace digestwin {

/// An xlsx workbook, whose sheets it gives as tab-separated text for the one table reader. A
/// damaged one throws InputError.
class Workbook {
public:
    static constexpr std::size_t kMostUnpackedBytes = std::size_t{1} << 30U;

    static bool recognises(std::string_view bytes) { return ZipArchive::recognises(bytes); }

    /// The bytes must outlive it.
    Workbook(std::string_view bytes, Monitor monitor);

    [[nodiscard]] const std::vector<std::string>& sheets() const { return sheets_; }

    /// Each row is on the line of its number. Dates are ISO, and formulas give their last values.
    std::string textOf(const std::string& sheet, int lastRow = std::numeric_limits<int>::max());

private:
    enum class Shown : std::uint8_t { Number, Date, Clock, Percent };

    /// Calls `visit` at the start of each element of a part, until that returns false.
    void forEachElement(const std::string& part,
                        const std::function<bool(QXmlStreamReader&)>& visit);
    void readStringsAndStyles();
    [[nodiscard]] std::string cellText(QXmlStreamReader& xml) const;

    ZipArchive archive_;
    Monitor monitor_;
    std::vector<std::string> sheets_;
    std::map<std::string, std::string> parts_;  ///< Of each sheet.
    std::string stringsPart_;
    std::string stylesPart_;
    std::vector<std::string> strings_;
    std::vector<Shown> styles_;
    int serialOfEpoch_ = 25569;  ///< Of 1 January 1970.
};

}  // namespace digestwin
