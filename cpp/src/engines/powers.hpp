// The monomials of y that a pass over the rows can carry beside X.
#pragma once

#include "base/sample.hpp"
#include "engines/monomials.hpp"

namespace suffice {

// They are taken of u = (y - centre) / scale, which lies in [-1, 1] and is 0 at a typical row. So
// they neither overflow nor, for an offset or skewed y, cancel.
struct Powers {
  Index degree = 0;
  Vector centre, scale;  // one for each response; the scale of a constant one is 0

  static Powers of(const Sample& sample, Index degree);

  Monomials monomials() const { return {centre.size(), degree}; }

  // One row for each of the sample's.
  Matrix evaluate(const Sample& sample) const;

  // The same centre, with a scale that covers the values of `other` too.
  Powers covering(const Powers& other) const;

  // The monomials of `target` as combinations of 1 and these.
  Matrix map_to(const Powers& target) const;
};

}  // namespace suffice
