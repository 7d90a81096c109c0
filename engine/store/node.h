#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/table.h"

namespace digestwin {

/// A group or a dataset of an HDF5 file, in memory. Nodes are shared and never changed, so a part
/// that this version does not understand goes back into the file as it came.
///
/// An accessor throws InputError if the node is not what it expects.
struct Node {
    using Pointer = std::shared_ptr<const Node>;
    using Bytes = std::shared_ptr<const std::string>;
    using Attribute = std::variant<int, std::string>;

    /// None for a group. A string is UTF-8 text.
    std::variant<std::monostate, std::string, Bytes, std::vector<double>, std::vector<int>> data;
    std::map<std::string, Attribute> attributes;
    std::map<std::string, Pointer> children;

    void add(const std::string& name, Node child) {
        children[name] = std::make_shared<const Node>(std::move(child));
    }

    /// Adds a child named by its number, padded so that names sort as numbers do.
    void addNumbered(std::size_t number, Pointer child);

    [[nodiscard]] bool has(const std::string& name) const { return children.contains(name); }
    [[nodiscard]] const Node& operator[](const std::string& name) const;
    [[nodiscard]] const std::string& textAttribute(const std::string& name) const;
    [[nodiscard]] int wholeAttribute(const std::string& name) const;

    template <class Type>
    [[nodiscard]] const Type& as() const {
        require(std::holds_alternative<Type>(data));
        return std::get<Type>(data);
    }

    [[noreturn]] static void refuse();

    static void require(bool intact) {
        if (!intact) refuse();
    }
};

/// A group with `Time`, and a dataset for each column with its `name`, `units` and `position`.
/// `extras`, if given, has more attributes for each column.
Node nodeOf(const Table& table,
            const std::vector<std::map<std::string, Node::Attribute>>& extras = {});

/// The datasets of a table's columns, in their order.
std::vector<const Node*> columnNodesOf(const Node& group);

Table tableOf(const Node& group);

}  // namespace digestwin
