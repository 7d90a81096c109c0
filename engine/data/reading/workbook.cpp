#include "data/reading/workbook.h"

#include <algorithm>
#include <cmath>

#include <QBuffer>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include "core/calendar.h"
#include "core/error.h"
#include "core/text.h"
#include "data/raw_table.h"

namespace digestwin {
namespace {

[[noreturn]] void damaged() {
    throw InputError(
        "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.");
}

[[noreturn]] void tooLarge() {
    throw InputError(
        "The workbook unpacks to over {} MiB, which is the limit. Save its sheet as CSV.",
        Workbook::kMostUnpackedBytes >> 20U);
}

ZipArchive archiveOf(std::string_view bytes) {
    std::optional<ZipArchive> archive = ZipArchive::open(bytes);
    if (!archive) damaged();
    if (!archive->unpacksWithin(Workbook::kMostUnpackedBytes)) tooLarge();
    return std::move(*archive);
}

/// By its local name, as the prefix of a namespace is the writer's choice.
QString attribute(const QXmlStreamReader& xml, QStringView name) {
    for (const QXmlStreamAttribute& found : xml.attributes()) {
        if (found.name() == name) return found.value().toString();
    }
    return {};
}

/// The text of the `v` and `t` elements within the present one, less any phonetic reading.
QString contentOf(QXmlStreamReader& xml) {
    QString text;
    bool formula = false;
    const bool number = attribute(xml, u"t") != "str";
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        xml.readNext();
        if (xml.isEndElement()) --depth;
        if (!xml.isStartElement()) continue;
        if (xml.name() == u"v" || xml.name() == u"t") {
            text += xml.readElementText();
        } else if (xml.name() == u"f") {
            formula = true;
            xml.skipCurrentElement();
        } else if (xml.name() == u"rPh") {
            xml.skipCurrentElement();
        } else {
            ++depth;
        }
    }
    return formula && number && text.isEmpty() ? "a formula without its value" : text;
}

std::string asCell(QString text) {
    for (const char ending : {'\t', '\n', '\r'}) text.replace(ending, ' ');
    return (text.contains('"') ? '"' + text.replace('"', "\"\"") + '"' : text).toStdString();
}

/// From 0, for a reference such as "AB12".
std::size_t columnOf(const QString& reference) {
    std::size_t column = 0;
    for (const QChar letter : reference.left(4)) {
        if (letter >= 'A' && letter <= 'Z') column = column * 26 + (letter.unicode() - 'A' + 1);
    }
    return std::max<std::size_t>(column, 1) - 1;
}

/// The format code of a built-in number format, as far as it matters here (ECMA-376, 18.8.30).
QString builtInFormat(int id) {
    if (id == 9 || id == 10) return "%";
    if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return "h";
    const bool date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return date ? "d" : "";
}

}  // namespace

Workbook::Workbook(std::string_view bytes, Monitor monitor)
    : archive_(archiveOf(bytes)), monitor_(std::move(monitor)) {
    std::map<QString, std::string> partOfId;
    forEachElement("xl/_rels/workbook.xml.rels", [&](const QXmlStreamReader& xml) {
        const QString target = attribute(xml, u"Target");
        const std::string part =
            (target.startsWith('/') ? target.mid(1) : "xl/" + target).toStdString();
        const QString type = attribute(xml, u"Type").section('/', -1);
        if (type == "worksheet") partOfId[attribute(xml, u"Id")] = part;
        if (type == "sharedStrings") stringsPart_ = part;
        if (type == "styles") stylesPart_ = part;
        return true;
    });
    forEachElement("xl/workbook.xml", [&](const QXmlStreamReader& xml) {
        const QString from1904 = attribute(xml, u"date1904");
        if (from1904 == "1" || from1904 == "true") serialOfEpoch_ = 24107;
        if (const auto part = partOfId.find(attribute(xml, u"id"));
            xml.name() == u"sheet" && part != partOfId.end()) {
            parts_[sheets_.emplace_back(attribute(xml, u"name").toStdString())] = part->second;
        }
        return true;
    });
}

void Workbook::forEachElement(const std::string& part,
                              const std::function<bool(QXmlStreamReader&)>& visit) {
    const std::optional<std::string> unpacked = archive_.read(part);
    if (!unpacked) damaged();
    auto bytes = QByteArray::fromRawData(unpacked->data(), std::ssize(*unpacked));
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    QXmlStreamReader xml(&buffer);
    for (int element = 1; !xml.atEnd(); ++element) {
        if (xml.readNext() == QXmlStreamReader::DTD) damaged();
        if (xml.isStartElement() && !visit(xml)) return;
        if (element % 50'000 == 0)
            monitor_.report("Unpacking",
                            static_cast<double>(buffer.pos()) / static_cast<double>(buffer.size()));
    }
    if (xml.hasError()) damaged();
}

void Workbook::readStringsAndStyles() {
    if (const std::string part = std::exchange(stringsPart_, {}); !part.empty()) {
        forEachElement(part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"si") strings_.push_back(asCell(contentOf(xml)));
            return true;
        });
    }
    const std::string part = std::exchange(stylesPart_, {});
    if (part.empty()) return;
    static const QRegularExpression kLiteral(R"("[^"]*"|\[[^\]]*\]|[\\_*].|general)");
    std::map<int, QString> formats;
    bool inCellStyles = false;
    forEachElement(part, [&](const QXmlStreamReader& xml) {
        const int id = attribute(xml, u"numFmtId").toInt();
        if (xml.name() == u"numFmt")
            formats[id] = attribute(xml, u"formatCode").toLower().remove(kLiteral);
        inCellStyles |= xml.name() == u"cellXfs";
        if (!inCellStyles || xml.name() != u"xf") return true;
        const QString format = formats.contains(id) ? formats[id] : builtInFormat(id);
        Shown shown = format.contains('%') ? Shown::Percent : Shown::Number;
        if (format.contains('h') || format.contains('s')) shown = Shown::Clock;
        if (format.contains('d') || format.contains('y')) shown = Shown::Date;
        styles_.push_back(shown);
        return true;
    });
}

std::string Workbook::cellText(QXmlStreamReader& xml) const {
    const QString type = attribute(xml, u"t");
    const std::size_t style = attribute(xml, u"s").toUInt();
    const QString content = contentOf(xml);
    if (type == "s" && !content.isEmpty()) {
        if (content.toUInt() >= strings_.size()) damaged();
        return strings_[content.toUInt()];
    }
    const auto number =
        type.isEmpty() || type == "n" ? parseNumber(content.toStdString()) : std::nullopt;
    if (!number) return asCell(content);

    const Shown shown = style < styles_.size() ? styles_[style] : Shown::Number;
    // The exponent keeps 1.204 from being taken for thousands.
    if (shown == Shown::Percent) return fmt::format("{:.14e}%", 100 * *number);
    if (shown == Shown::Number || *number < 0 || *number > 3e6) {
        std::string text = fmt::format("{:.15g}", *number);
        return text.size() > 4 && text[text.size() - 4] == '.' ? text + "e0" : text;
    }
    constexpr std::int64_t kSecondsPerDay = 86400;
    const std::int64_t seconds = std::llround(*number * kSecondsPerDay);
    const std::int64_t ofDay = seconds % kSecondsPerDay;
    std::string clock = fmt::format("{:02}:{:02}:{:02}", ofDay / 3600, ofDay / 60 % 60, ofDay % 60);
    if (shown == Shown::Clock) return clock;
    return formatDay(static_cast<int>(seconds / kSecondsPerDay) - serialOfEpoch_, Calendar::Dates) +
           (ofDay == 0 ? "" : " " + clock);
}

std::string Workbook::textOf(const std::string& sheet, int lastRow) {
    if (!parts_.contains(sheet))
        throw InputError("There is no sheet {}. {}", inQuotes(sheet), suggestion(sheet, sheets_));
    readStringsAndStyles();
    std::string text;
    int line = 1;
    int row = 0;
    std::size_t tabs = 0;
    std::size_t nextColumn = 0;
    forEachElement(parts_[sheet], [&](QXmlStreamReader& xml) {
        if (xml.name() == u"row") {
            row = std::max(row + 1, attribute(xml, u"r").toInt());
            if (std::cmp_greater(row, RawTable::kMostRows)) damaged();
            nextColumn = 0;
        }
        if (xml.name() != u"c") return row <= lastRow;
        const std::size_t column = std::max(nextColumn, columnOf(attribute(xml, u"r")));
        nextColumn = column + 1;
        const std::string cell = cellText(xml);
        if (cell.empty()) return true;
        if (row > line) {
            text.append(row - std::exchange(line, row), '\n');
            tabs = 0;
        }
        text.append(column - std::exchange(tabs, column), '\t');
        text += cell;
        if (text.size() > kMostUnpackedBytes) tooLarge();
        return true;
    });
    return text;
}

}  // namespace digestwin
