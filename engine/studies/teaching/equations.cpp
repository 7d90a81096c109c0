#include "studies/teaching/equations.h"

#include <algorithm>

#include "core/files.h"
#include "core/named.h"
#include "core/toml_reader.h"

namespace digestwin {
namespace {

std::string texOf(const Parameter& parameter) {
    const std::string& symbol = parameter.symbol;
    const std::size_t split = symbol.find('_');
    return fmt::format(R"(\slider{{{}}})", split == std::string::npos
                                               ? symbol
                                               : fmt::format("{}_{{{}}}", symbol.substr(0, split),
                                                             symbol.substr(split + 1)));
}

Equation equationIn(TomlReader& reader, const toml::table& fields, const Model& model) {
    reader.allowOnly(fields, {"title", "tex"});
    Equation equation{reader.text(fields, "title").value_or(""),
                      reader.text(fields, "tex").value_or("")};
    std::string& tex = equation.tex;
    for (auto open = tex.find('['); open != std::string::npos; open = tex.find('[')) {
        const std::string key = tex.substr(open + 1, tex.find(']', open) - open - 1);
        tex.replace(open, key.size() + 2,
                    texOf(named(model.parameters, key, &Parameter::key, "parameter")));
        equation.keys.push_back(key);
    }
    return equation;
}

std::vector<Equation> equationsIn(const std::string& name, const Model& model) {
    const std::string path = ":/equations/" + name + ".toml";
    return TomlReader::read(path, readFile(path), [&](TomlReader& reader, const toml::table& root) {
        reader.allowOnly(root, {"include", "equations"});
        std::vector<Equation> equations;
        for (const std::string& part : reader.texts(root, "include"))
            std::ranges::move(equationsIn(part, model), std::back_inserter(equations));
        for (const toml::table* fields : reader.sections(root, "equations"))
            equations.push_back(equationIn(reader, *fields, model));
        return equations;
    });
}

}  // namespace

std::vector<Equation> equationsOf(const Model& model) {
    return equationsIn(model.name, model);
}

std::vector<Equation> equationsUsing(const std::vector<std::string>& keys,
                                     std::vector<Equation> equations) {
    std::erase_if(equations, [&](const Equation& equation) {
        return std::ranges::find_first_of(equation.keys, keys) == equation.keys.end();
    });
    return equations;
}

}  // namespace digestwin
