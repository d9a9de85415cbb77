// The last digits of a minimum over subspaces.
#pragma once

#include "engines/optimiser.hpp"

namespace suffice {

// Comparing values resolves a minimum only to the root of the precision. Short steps that need only
// the gradient (Barzilai & Borwein 1988) supply the rest. `best` is orthonormal.
void polish_minimum(const SubspaceObjective& objective, Matrix& best);

}  // namespace suffice
