#include "process/kinetics.h"

#include <type_traits>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

struct Registration {
    const Model* model;
    AnyKinetics (*bind)(const ParameterSet&);
};

template <class Kinetics>
AnyKinetics bind(const ParameterSet& parameters) {
    return Kinetics(parameters);
}

template <class... Kinetics>
auto registrations(std::type_identity<std::variant<Kinetics...>> /*list*/) {
    return std::array{Registration{&Kinetics::model(), bind<Kinetics>}...};
}

Registration registered(std::string_view name) {
    std::vector<std::string> names;
    for (const Registration& entry : registrations(std::type_identity<AnyKinetics>())) {
        if (entry.model->name == name) return entry;
        names.push_back(entry.model->name);
    }
    throw InputError("There is no model {}. {}", inQuotes(name), suggestion(name, names));
}

}  // namespace

const Model& modelNamed(std::string_view name) {
    return *registered(name).model;
}

const Model& defaultModel() {
    return TwoStep::model();
}

AnyKinetics kineticsOf(const Model& model, const ParameterSet& parameters) {
    return registered(model.name).bind(parameters);
}

}  // namespace digestwin
