#include "engines/pairs.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/inverse/discrepancy.hpp"
#include "suffice/response_stream.hpp"
#include "support.hpp"

namespace suffice {

TEST_CASE("tiled pair sums equal the pairs written out") {
  for (const Index n : {1, 63, 64, 150}) {
    const Matrix z = normal_matrix(n, 5), features = normal_matrix(n, 2, 1);
    Matrix w = product(features, Matrix(features.transpose()));
    for (Index i = 0; i < w.size(); ++i)
      w(i / n, i % n) *= std::exp(-(z.row(i / n) - z.row(i % n)).squaredNorm());
    const PairWeights weights(z, Profile::gaussian, features);
    const PairSums sums = sum_pairs({&weights}, z);
    CHECK(largest_gap(sums.degrees, w.rowwise().sum()) < 1e-11);
    CHECK(largest_gap(sums.cross, product(z.transpose(), product(w, z))) < 1e-10);
  }
}

TEST_CASE("a tie for the nearest row goes to the next one") {
  const std::vector<Index> nearest = nearest_rows(Matrix::Zero(130, 1), Matrix::Zero(130, 1), true);
  for (Index i = 0; i < 130; ++i) CHECK(nearest[i] == (i + 1) % 130);
}

TEST_CASE("the family finds one index through the public interface") {
  const Matrix x = normal_matrix(2000, 4), truth = Matrix::Identity(1, 4);
  const Matrix y = (x.col(0) / 2).array().exp() + 0.2 * normal_matrix(2000, 1, 1).array();
  const Data data{x, y};
  const Cells cells = kmeans_cells({}, data);
  const std::vector<Reduction> fits{
      fit(IreOptions{1}, data),
      fit(ContourOptions{1}, data),
      fit(FourierOptions{1}, data),
      fit(QuadraticPhdOptions{1}, data),
      fit(ClusterOlsOptions{1}, data),
      fit(SolutionSpaceOptions{1}, data),
      fit({Kernel::lad, 1}, data),
      fit({Kernel::pfc, 1}, data),
      fit(ContourProjectionOptions({Kernel::sir, 1}), data),
      fit(VectorOptions{VectorStrategy::random_splits, {Kernel::sir, 1}}, data),
      fit(PartialOptions{std::vector<double>(2000), {Kernel::sir, 1}}, data),
      fit({Kernel::sir, 1}, {x, cells.codes, {}, cells.classes})};
  for (const Reduction& found : fits) CHECK(subspace_distance(found.components, truth) < 0.25);
  CHECK(likelihoods({Kernel::lad}, data, 2).size() == 3);
  CHECK_THROWS_AS(likelihoods({Kernel::sir}, data, 2), InvalidArgument);
}

TEST_CASE("the objective of IRE never rises, even from a bad start") {
  const Matrix x = normal_matrix(400, 5), all = Matrix::Identity(5, 5);
  const Vector y =
      x.col(0).array() * (x.col(1).array() + 1) + normal_matrix(400, 1, 1).col(0).array();
  const Analysis sir({Kernel::sir, automatic, {5}}, {x, y});
  const Discrepancy discrepancy(sir.z(), all);
  for (const Index d : {1, 2, 3}) {
    const Matrix start = all.rightCols(d);
    double last = discrepancy.at(start);
    for (Index rounds = 1; rounds <= 15; ++rounds) {
      const Discrepancy::Minimum reached = discrepancy.minimise(start, all, rounds);
      CHECK(reached.value <= last + 1e-9);
      last = discrepancy.at(reached.basis);
      CHECK(last <= reached.value + 1e-9);
    }
    CHECK(last < discrepancy.at(start) / 2);
  }
}

TEST_CASE("streams of other responses merge, are restored, and find the direction") {
  const Matrix x = normal_matrix(1200, 4);
  Matrix y = 0.3 * normal_matrix(1200, 2, 1);
  y.col(0) += x.col(0);
  const Vector levels = (y.col(1).array() > 0).cast<double>(), first = y.col(0);
  for (const ResponseKind kind :
       {ResponseKind::pooled, ResponseKind::kmeans, ResponseKind::partial}) {
    const ResponseOptions options{kind, {Kernel::directional_regression}};
    ResponseStream streams[] = {ResponseStream(options), ResponseStream(options)};
    for (Index b = 0; b < 4; ++b) {
      const Matrix rows = x.middleRows(300 * b, 300);
      if (kind == ResponseKind::partial) {
        streams[b % 2].add({rows, MatrixView(&first(300 * b), 300)},
                           {MatrixView(&levels(300 * b), 300)});
      } else {
        streams[b % 2].add({rows, MatrixView(&y(300 * b, 0), 300, 2)});
      }
    }
    streams[0].merge(ResponseStream(options, streams[1].state()));
    CHECK(streams[0].rows() == 1200);
    CHECK(streams[0].result().components(0, 0) > 0.98);
  }
}

}  // namespace suffice
