// The one pass over X that gathers its moments.
#pragma once

#include "engines/moments.hpp"
#include "engines/slicing.hpp"

namespace suffice {

// The moments of the sample, by slice if `slices` is not null, in a frame with these
// substitutions. Throws InvalidArgument if X is not finite.
Moments accumulate(const Sample& sample, const Slices* slices, const MomentNeeds& needs,
                   const std::vector<Substitution>& substitutions = {});

// Sum of w (c'a) a a' for the centred variables a, whose other moments are known.
Matrix accumulate_third(const Sample& sample, const Moments& moments, const Vector& c);

// The doubles that accumulate() holds at once.
double accumulation_size(Index rows, Index cols, Index slices, const MomentNeeds& needs);

}  // namespace suffice
