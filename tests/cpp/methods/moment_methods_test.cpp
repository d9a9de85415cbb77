#include <limits>

#include "support.hpp"

namespace suffice {
namespace {

constexpr const char* kernels[] = {Kernel::sir,
                                   Kernel::save,
                                   Kernel::sir_ii,
                                   Kernel::sir_alpha,
                                   Kernel::directional_regression,
                                   Kernel::phd,
                                   Kernel::phd_residual,
                                   Kernel::ols,
                                   Kernel::cumulative_sir,
                                   Kernel::cumulative_save,
                                   Kernel::cumulative_dr};

// One direction, the first axis, that every method sees. The last column repeats another.
struct SingleIndex {
  explicit SingleIndex(Index n, Index p) : x(normal_matrix(n, p)) {
    x.col(p - 1) = x.col(1);
    y = (x.col(0).array() + 0.7).square() + 0.2 * normal_matrix(n, 1, 1).col(0).array();
  }
  Data rows(Index first, Index count) const {
    return {x.middleRows(first, count), y.segment(first, count)};
  }

  Matrix x;
  Vector y;
};

}  // namespace

TEST_CASE("every kernel finds a single index, with the same bits on 1, 2 and 7 threads") {
  const SingleIndex data(41'000, 9);
  const Matrix truth = Matrix::Identity(1, 9);
  for (const Kernel kernel : kernels) {
    CAPTURE(kernel.name);
    const MomentResult result = fit({kernel}, {data.x, data.y}, {1});
    CHECK(result.dimension == 1);
    CHECK(result.rank == 8);
    CHECK(subspace_distance(result.components, truth) < 0.06);
    for (const int threads : {2, 7}) {
      const MomentResult again = fit({kernel}, {data.x, data.y}, {threads});
      CHECK(again.components.values == result.components.values);
      CHECK(again.eigenvalues == result.eigenvalues);
    }
    const Vector centred = data.x.row(5).transpose() - to_matrix(result.mean);
    CHECK(
        transform(data.x, result)(5, 0) ==
        doctest::Approx(to_matrix(result.components).row(0).dot(centred) / result.score_scale[0]));
  }
}

TEST_CASE("a stream, saved and restored on the way, equals one fit on its edges") {
  const SingleIndex data(900, 5);
  for (const Kernel kernel : kernels) {
    MomentOptions options{kernel, 1};
    MomentStream stream(options);
    stream.add(data.rows(0, 2));
    CHECK_THROWS_AS(stream.result(), InsufficientData);
    stream.add(data.rows(2, 500));
    MomentStream restored(options, stream.state());
    restored.add(data.rows(502, 398));
    const MomentResult result = restored.result();
    options.slicing.edges = result.slice_edges;
    CHECK(subspace_distance(result.components, fit(options, data.rows(0, 900)).components) < 1e-10);
    CHECK(stream.rows() == 502);
  }
}

TEST_CASE("bad arguments throw, and leave a stream as it was") {
  SingleIndex data(100, 3);
  MomentStream stream({Kernel::save, 1});
  stream.add(data.rows(0, 100));
  const StreamState before = stream.state();
  CHECK_THROWS_WITH_AS(stream.add({data.x, data.y.head(99)}), "X has 100 rows but y has 99.",
                       InvalidArgument);
  CHECK_THROWS_AS(stream.add({data.x, data.y, data.y.head(3)}), InvalidArgument);
  CHECK_THROWS_AS(stream.add({data.x.leftCols(2), data.y}), InvalidArgument);
  CHECK_THROWS_AS(stream.add({data.x, data.y, {}, {"a", "b"}}), InvalidArgument);
  CHECK_THROWS_AS(stream.add(data.rows(0, 0)), InvalidArgument);
  CHECK_THROWS_AS(stream.merge(MomentStream({Kernel::sir})), InvalidArgument);
  CHECK_THROWS_AS(MomentStream({Kernel::sir, 0}), InvalidArgument);
  CHECK_THROWS_AS(MatrixView(static_cast<const double*>(nullptr), 3, 3), InvalidArgument);
  CHECK_THROWS_AS(transform(data.x.leftCols(2), stream.result()), InvalidArgument);
  data.x(99, 1) = std::numeric_limits<double>::quiet_NaN();
  CHECK_THROWS_AS(stream.add(data.rows(0, 100)), InvalidArgument);
  CHECK(stream.state().numbers == before.numbers);
}

}  // namespace suffice
