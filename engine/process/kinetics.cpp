#include "process/kinetics.h"

#include <type_traits>

#include "core/named.h"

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
    return named(
        registrations(std::type_identity<AnyKinetics>()), name,
        [](const auto& entry) { return entry.model->name; }, "model");
}

}  // namespace

const Model& modelNamed(std::string_view name) {
    return *registered(name).model;
}

const Model& defaultModel() {
    return TwoStep::model();
}

std::vector<const Model*> allModels() {
    std::vector<const Model*> models;
    for (const Registration& entry : registrations(std::type_identity<AnyKinetics>()))
        models.push_back(entry.model);
    return models;
}

AnyKinetics kineticsOf(const Model& model, const ParameterSet& parameters) {
    return registered(model.name).bind(parameters);
}

}  // namespace digestwin
