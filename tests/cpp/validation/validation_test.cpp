#include "suffice/validation.hpp"

#include <cmath>

#include "support.hpp"
#include "validation/copies.hpp"

namespace suffice {

TEST_CASE("a sample of the rows finds copies among many") {
  const Index n = 40'000;
  Matrix x = normal_matrix(n, 3);
  Vector y = normal_matrix(n, 1, 1);
  Sample plain({x, y});
  count_units(plain);
  CHECK(plain.mass.size() == n);
  x.bottomRows(n / 4) = x.topRows(n / 4);
  y.tail(n / 4) = y.head(n / 4);
  Sample copied({x, y});
  count_units(copied);
  CHECK(std::abs(copied.mass.size() - n / 1.5) < 1e-6);
}

TEST_CASE("folds, the test of dependence and the rule work together") {
  const Index n = 300;
  const Matrix x = normal_matrix(n, 4);
  const Vector y = x.col(0).array().square() + normal_matrix(n, 1, 1).array();
  std::vector<double> groups(n);
  for (Index i = 0; i < n; ++i) groups[i] = static_cast<double>(i / 3);
  const Units units(Data{x, y, {}, {}, groups});
  const Folds folds(units, y, 4);
  std::vector<std::vector<double>> numbers;
  for (Index k = 0; k < folds.size(); ++k) {
    numbers.emplace_back(folds[k].rows().test.size(), static_cast<double>(k));
    CHECK(numbers.back().size() == 75);
  }
  const std::vector<double> fold_of = folds.pool(numbers);
  for (Index i = 0; i < n; ++i) CHECK(fold_of[i] == fold_of[i / 3 * 3]);

  const Array responses = loss_responses(y, {}, false, true);
  DimensionRule rule(units, [&] { return dependence_p_value(x, responses, units); });
  rule.add(fold_of);
  rule.add(fold_of);
  CHECK(rule.settled());
  CHECK(rule.dimension() == 1);
}

}  // namespace suffice
