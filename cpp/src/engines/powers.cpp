#include "engines/powers.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "linalg/scaling.hpp"
#include "suffice/checks.hpp"

namespace suffice {

Powers Powers::of(const Sample& sample, Index degree) {
  const Index r = sample.responses, step = 1 + sample.mass.count / 128;
  Powers powers{degree, Vector(r), Vector(r)};
  for (Index j = 0; j < r; ++j) {
    std::vector<double> some;
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (Index i = 0, due = 1; i < sample.rows(); ++i) {
      if (sample.weight(i) == 0) continue;
      const double y = sample.y[i * r + j];
      low = std::min(low, y);
      high = std::max(high, y);
      if (--due > 0) continue;
      some.push_back(y);
      due = step;
    }
    std::sort(some.begin(), some.end());
    powers.centre(j) = some[some.size() / 2];
    powers.scale(j) = std::max(high - powers.centre(j), powers.centre(j) - low);
  }
  if (!powers.scale.allFinite() || !reciprocals(powers.scale).allFinite()) {
    fail("The range of y is too large or too small for double precision. Rescale it.");
  }
  return powers;
}

Matrix Powers::evaluate(const Sample& sample) const {
  const Monomials terms = monomials();
  require_memory(static_cast<double>(sample.rows() * terms.size()), "The polynomial in y");
  const Vector factor = reciprocals(scale);
  const Index r = centre.size();
  Matrix values(sample.rows(), terms.size());
  const Partition tasks(sample.rows(), 20'000);
  parallel_for(tasks.size(), [&](Index task) {
    Vector u(r);
    for (Index i = tasks[task].begin, end = tasks[task].end; i < end; ++i) {
      for (Index j = 0; j < r; ++j) {
        u(j) = (sample.y[i * r + j] - centre(j)) * factor(j);
        // A row of weight 0 may be a merged copy, or may lie so far out that its powers overflow.
        if (sample.weight(i) == 0 && !(std::abs(u(j)) < 2)) u(j) = 0;
      }
      terms.evaluate(u.data(), &values(i, 0));
    }
  });
  return values;
}

Powers Powers::covering(const Powers& other) const {
  return {degree, centre, scale.cwiseMax(other.scale + (other.centre - centre).cwiseAbs())};
}

Matrix Powers::map_to(const Powers& target) const {
  const Vector factor = reciprocals(target.scale);
  return monomials().after_affine_map(scale.cwiseProduct(factor),
                                      (centre - target.centre).cwiseProduct(factor));
}

}  // namespace suffice
