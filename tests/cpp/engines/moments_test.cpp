#include "engines/accumulate.hpp"
#include "linalg/product.hpp"
#include "support.hpp"

namespace suffice {

TEST_CASE("moments of two merged halves equal their definition") {
  const Index n = 9000, p = 11;
  Matrix all = normal_matrix(n, p + 1).array().exp();
  all.bottomRows(n / 3).array() += 5;
  const Vector w = normal_matrix(n, 1, 1).cwiseAbs();
  const MomentNeeds needs{false, true, MomentNeeds::Third::by_all};
  const auto part = [&](Index first, Index count) {
    const auto rows = all.middleRows(first, count);
    return accumulate(Sample({rows.leftCols(p), rows.col(p), w.segment(first, count)}), nullptr,
                      needs);
  };
  Moments moments = part(0, 7001);
  moments.merge(part(7001, n - 7001));

  const Vector mean = all.transpose() * w / w.sum();
  const Matrix centred = all.rowwise() - mean.transpose(), weighted = w.asDiagonal() * centred;
  CHECK(moments.mass.count == n);
  CHECK(largest_gap(moments.mean(), mean) < 1e-12);
  CHECK(largest_gap(moments.total.scatter, product(centred.transpose(), weighted)) < 1e-12 * n);
  for (const Index k : {Index{0}, p}) {
    const Matrix third =
        product(centred.transpose(), Matrix(centred.col(k).asDiagonal() * weighted));
    CHECK(largest_gap(moments.third[k], third) < 1e-11 * n);
  }
}

TEST_CASE("every row goes to the slice whose range holds it") {
  for (const Index n : {30, 50'000}) {
    const Vector y = (normal_matrix(n, 1).array().cube() * 40).round().max(-3);
    const SlicePlan plan({}, 7, false);
    const Slices slices = slice_rows(y.data(), nullptr, n,
                                     [&](const auto& bins) { return cut_into_slices(bins, plan); });
    std::vector<double> counts(slices.bins.size());
    for (Index i = 0; i < n; ++i) {
      const Bin& bin = slices.bins[slices.of_row(i)];
      counts[slices.of_row(i)] += bin.low <= y(i) && y(i) <= bin.high;
    }
    CHECK(counts == slices.weights);
    CHECK(counts.size() == 7);
  }
}

}  // namespace suffice
