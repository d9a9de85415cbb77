// n_components = automatic for the moment methods.
//
// For k = 0, 1, ... the rule asks whether the moments in the directions after the k-th are larger
// than noise, and stops at the first k where they are not. The level is about 4% for a few hundred
// rows and falls as n grows, so the estimate is consistent. A method that sees both kinds of
// moments first counts the directions that slice means show, as that test is by far the sharper,
// and then those that second moments add.
#pragma once

#include <optional>

#include "methods/inverse/method.hpp"

namespace suffice {

// The null mean and variance of second-moment evidence, as multiples of those for normal X. This is
// all that a stream keeps of the tails of its rows.
struct Inflation {
  double mean = 1;
  double variance = 1;  // for a given mean
  double error = 0;     // the squared relative standard error of `mean`
};

// Of z.sample, which may be only the latest batch of the rows behind z.
Inflation measure_inflation(const Standardized& z, const Method& method);

struct AutomaticDimension {
  Index dimension = 0;
  std::optional<Inflation> inflation = {};  // if it was measured on the way
};

// The size of the noise comes from z.sample or, if that is null, from `recorded`.
AutomaticDimension automatic_dimension(const Standardized& z, const Method& method,
                                       const Estimate& estimate, Inflation recorded);

}  // namespace suffice
