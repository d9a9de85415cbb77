#include "methods/forward/rows.hpp"

#include <vector>

#include "engines/smoother.hpp"
#include "linalg/product.hpp"

namespace suffice {

Matrix Rows::index(const Matrix& basis) const {
  const Index p = features(), d = basis.cols();
  Matrix result(size(), d);
  for_row_blocks(size(), p * (d + 4) / 4, [&](Index begin, Index end) {
    auto target = result.middleRows(begin, end - begin);
    target.setZero();
    add_product(target, block(begin, end), basis);
  });
  return result;
}

Rows Rows::projected(const Matrix& basis) const {
  return {index(basis).cast<float>(), weights, responses, location, local_covariance};
}

Subsample::Subsample(const Rows& whole, Index count, std::uint64_t seed) : whole_(whole) {
  const Index n = whole.size();
  if (count >= n) return;
  const std::vector<Index> chosen = spread_rows(n, count, seed);
  const auto all = Eigen::placeholders::all;
  part_.z = whole.z(chosen, all);
  part_.weights = in_effective_rows(whole.weights(chosen));
  part_.responses = whole.responses(chosen, all);
  if (whole.location.size() > 0) part_.location = whole.location(chosen, all);
  part_.local_covariance = whole.local_covariance;
}

}  // namespace suffice
