#include "store/node.h"

#include <algorithm>

#include "core/error.h"

namespace digestwin {
namespace {

constexpr const char* kDayNumbers = "d";
constexpr const char* kDates = "days since 1970-01-01";

template <class Type>
const Type& attributeOf(const Node& node, const std::string& name) {
    const auto found = node.attributes.find(name);
    Node::require(found != node.attributes.end() && std::holds_alternative<Type>(found->second));
    return std::get<Type>(found->second);
}

}  // namespace

void Node::refuse() {
    throw InputError("It is damaged, or is not a file that Digestwin wrote.");
}

void Node::addNumbered(std::size_t number, Pointer child) {
    children[fmt::format("{:06}", number)] = std::move(child);
}

const Node& Node::operator[](const std::string& name) const {
    require(has(name));
    return *children.at(name);
}

const std::string& Node::textAttribute(const std::string& name) const {
    return attributeOf<std::string>(*this, name);
}

int Node::wholeAttribute(const std::string& name) const {
    return attributeOf<int>(*this, name);
}

Node nodeOf(const Table& table, const std::vector<std::map<std::string, Node::Attribute>>& extras) {
    Node group{.attributes = {{"synthetic", table.synthetic ? 1 : 0}}};
    group.add("Time",
              {table.days, {{"units", table.calendar == Calendar::Dates ? kDates : kDayNumbers}}});
    for (int position = 0; position < std::ssize(table.columns); ++position) {
        const Column& column = table.columns[position];
        Node dataset{column.values,
                     {{"name", column.name}, {"units", column.unit}, {"position", position}}};
        if (!extras.empty())
            dataset.attributes.insert(extras[position].begin(), extras[position].end());
        // A slash would make a path of the name, and "." is the group itself.
        std::string name = column.name;
        std::ranges::replace_if(name, [](char c) { return c == '/' || c == '\0'; }, '_');
        while (name == "." || group.has(name)) name += '_';
        group.add(name, std::move(dataset));
    }
    return group;
}

std::vector<const Node*> columnNodesOf(const Node& group) {
    std::vector<const Node*> columns;
    for (const auto& [name, child] : group.children) {
        if (child->attributes.contains("position")) columns.push_back(child.get());
    }
    std::ranges::sort(columns, {},
                      [](const Node* column) { return column->wholeAttribute("position"); });
    return columns;
}

Table tableOf(const Node& group) {
    const Node& time = group["Time"];
    Table table{
        .calendar = time.textAttribute("units") == kDates ? Calendar::Dates : Calendar::DayNumbers,
        .days = time.as<std::vector<int>>(),
        .synthetic = group.wholeAttribute("synthetic") != 0};
    Node::require(std::ranges::adjacent_find(table.days, std::greater_equal()) == table.days.end());
    for (const Node* column : columnNodesOf(group)) {
        table.columns.push_back({column->textAttribute("name"), column->textAttribute("units"),
                                 column->as<std::vector<double>>()});
        Node::require(table.columns.back().values.size() == table.days.size());
    }
    return table;
}

}  // namespace digestwin
