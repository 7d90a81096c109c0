#pragma once

#include <QJsonObject>

#include "core/figure.h"

// A figure as a project keeps it.
namespace digestwin {

QJsonObject toJson(const Figure& figure);

/// Throws InputError if its parts do not fit together.
Figure figureOf(const QJsonValue& json);

}  // namespace digestwin
