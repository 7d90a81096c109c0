#include "studies/figure_json.h"

#include <algorithm>

#include "core/qt_text.h"
#include "store/node.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

// Each type lists its fields once, with their keys, for both writing and reading.

void visitFields(auto& visit, Axis& own) {
    visit("label", own.label)("unit", own.unit)("dates", own.dates)("from_zero", own.fromZero);
    visit("whole", own.whole)("names", own.names);
}

void visitFields(auto& visit, Series& own) {
    visit("name", own.name)("x", own.x)("y", own.y)("mark", own.mark)("colour", own.colour);
    visit("reference", own.reference)("from", own.from)("spread", own.spread);
}

void visitFields(auto& visit, HeatMap& own) {
    visit("first_x", own.firstX)("rows", own.rows)("values", own.values)("lowest", own.lowest);
    visit("highest", own.highest)("first_y", own.firstY)("step_x", own.stepX)("step_y", own.stepY);
    visit("shading", own.shading)("classes", own.classes)("class_colours", own.classColours);
}

void visitFields(auto& visit, Contour& own) {
    visit("label", own.label)("x", own.x)("y", own.y);
}

void visitFields(auto& visit, Marker& own) {
    visit("x", own.x)("y", own.y)("label", own.label);
}

void visitFields(auto& visit, Band& own) {
    visit("from", own.from)("to", own.to)("label", own.label);
}

void visitFields(auto& visit, Guide& own) {
    visit("kind", own.kind)("value", own.value)("label", own.label);
}

void visitFields(auto& visit, Figure& own) {
    visit("id", own.id)("title", own.title)("caption", own.caption)("x", own.x)("y", own.y);
    visit("series", own.series)("heat_map", own.heatMap)("bands", own.bands)("guides", own.guides);
    visit("categories", own.categories)("synthetic", own.synthetic)("contours", own.contours);
    visit("markers", own.markers);
}

template <class Type, template <class...> class Holder>
constexpr bool kIs = false;
template <template <class...> class Holder, class... Parts>
constexpr bool kIs<Holder<Parts...>, Holder> = true;

struct Writer {
    QJsonObject json;

    template <class Type>
    static QJsonValue written(Type& value) {
        if constexpr (std::is_same_v<Type, std::string>) {
            return toQString(value);
        } else if constexpr (std::is_enum_v<Type>) {
            return static_cast<int>(value);
        } else if constexpr (std::is_arithmetic_v<Type>) {
            return value;
        } else if constexpr (kIs<Type, std::optional>) {
            return value ? written(*value) : QJsonValue();
        } else if constexpr (kIs<Type, std::vector>) {
            QJsonArray list;
            for (auto& part : value) list.append(written(part));
            return list;
        } else {
            Writer writer;
            visitFields(writer, value);
            return writer.json;
        }
    }

    Writer& operator()(const char* key, auto& value) {
        json[key] = written(value);
        return *this;
    }
};

/// A field that is absent keeps its default.
struct Reader {
    QJsonValue json;

    template <class Type>
    static void read(const QJsonValue& from, Type& value) {
        if constexpr (std::is_same_v<Type, std::string>) {
            value = textOf(from);
        } else if constexpr (std::is_same_v<Type, bool>) {
            value = from.toBool();
        } else if constexpr (std::is_same_v<Type, double>) {
            value = from.toDouble(kMissing);
        } else if constexpr (std::is_enum_v<Type> || std::is_integral_v<Type>) {
            value = static_cast<Type>(from.toInt());
        } else if constexpr (kIs<Type, std::optional>) {
            if (from.isObject()) read(from, value.emplace());
        } else if constexpr (kIs<Type, std::vector>) {
            for (const QJsonValue part : from.toArray()) read(part, value.emplace_back());
        } else {
            const Reader reader{from};
            visitFields(reader, value);
        }
    }

    const Reader& operator()(const char* key, auto& value) const {
        if (const QJsonValue field = json[key]; !field.isUndefined()) read(field, value);
        return *this;
    }
};

bool fits(const Figure& figure, const Series& series) {
    const std::size_t count = series.y.size();
    const bool ranged =
        series.mark == Mark::Area || series.mark == Mark::Layer || series.mark == Mark::Spans;
    return count == (figure.categories.empty() ? series.x.size() : figure.categories.size()) &&
           series.from.size() == (ranged ? count : 0) && series.colour >= 0 &&
           (series.spread.empty() || series.spread.size() == count);
}

}  // namespace

QJsonObject toJson(const Figure& figure) {
    Figure copy = figure;
    return Writer::written(copy).toObject();
}

Figure figureOf(const QJsonValue& json) {
    Figure figure;
    Reader::read(json, figure);
    const auto& map = figure.heatMap;
    Node::require(std::ranges::all_of(figure.series, std::bind_front(fits, std::cref(figure))) &&
                  (!map || (map->rows > 0 && map->values.size() % map->rows == 0)));
    for (const Contour& contour : figure.contours)
        Node::require(contour.x.size() == contour.y.size());
    return figure;
}

}  // namespace digestwin
