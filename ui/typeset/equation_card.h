#pragma once

#include <QFrame>

#include "studies/teaching/equations.h"

namespace digestwin {

/// Some equations, each below its title. One that is too wide for the card is drawn smaller.
class EquationCard : public QFrame {
public:
    EquationCard();

    /// It hides while it has none.
    void present(const std::vector<Equation>& equations);
};

}  // namespace digestwin
