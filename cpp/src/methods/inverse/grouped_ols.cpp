// Partial OLS (Li, Cook & Chiaromonte 2003) and cluster-based OLS (Li, Cook & Nachtsheim 2004):
// M = sum_w f_w b_w b_w', for the least squares slope b_w within each level or cluster.
#include "base/memory.hpp"
#include "engines/kmeans.hpp"
#include "engines/optimiser.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/row_problem.hpp"

namespace suffice {
namespace {

// Within a cluster the linearity condition holds only roughly, which biases the slopes however many
// rows there are. What is left after k directions counts only above this share of the whole.
constexpr double cluster_bias = 0.03;

struct Slope {
  Vector b;
  Matrix information;  // the inverse of its covariance
};

// The least sum over groups of the Wald distance from b_w to a subspace of dimension k.
double distance_to_rank(const std::vector<Slope>& slopes, const Spectrum& spectrum, Index k) {
  const auto objective = [&](const Matrix& basis, Matrix& gradient) {
    double value = 0;
    gradient.setZero(basis.rows(), k);
    for (const Slope& slope : slopes) {
      const Matrix image = product(slope.information, basis),
                   inner = product(basis.transpose(), image, {true});
      const Matrix root =
          k > 0 ? inverse_cholesky(inner, Vector::Constant(k, 1e-12)).whitener : inner;
      const Vector along = root * (root.transpose() * (image.transpose() * slope.b));
      const Vector error = slope.b - basis * along, pull = slope.information * error;
      value += error.dot(pull);
      gradient -= 2 * pull.lazyProduct(along.transpose());
    }
    return value;
  };
  return minimise_over_subspaces(objective, Matrix(spectrum.vectors(k).transpose()), {100, 1e-5})
      .value;
}

}  // namespace

TestedReduction grouped_ols(const RowProblem& problem, const std::vector<Index>& group_of_row,
                            bool clusters, Index n_components, Index n_tests) {
  const char* const name = clusters ? "ClusterOLS" : "Partial OLS";
  const Sample& sample = problem.sample;
  const Index count = 1 + *std::max_element(group_of_row.begin(), group_of_row.end());
  Slices groups{std::vector<Bin>(count), std::vector<double>(count), {}, SliceIds(sample.rows())};
  for (Index i = 0; i < sample.rows(); ++i) {
    groups.of_row(i) = static_cast<std::int32_t>(group_of_row[i]);
    groups.bins[group_of_row[i]].mass.add(sample.weight(i));
    groups.weights[group_of_row[i]] += sample.weight(i);
  }
  require_memory(2 * accumulation_size(sample.rows(), sample.cols(), count, {true, true}), name);
  const Conditioned conditioned = condition(sample, &groups, {true, true}, 0);
  const Moments& moments = conditioned.moments;
  const Whitening whitening(moments, 0, name, conditioned.factor);
  const Index rank = whitening.rank(), y = moments.predictors;
  const double variance = moments.total.scatter(y, y) / moments.total.weight;

  std::vector<Slope> slopes;
  Matrix kernel = Matrix::Zero(rank, rank);
  Index entries = 0;
  for (Index w = 0; w < count; ++w) {
    const Mass& mass = groups.bins[w].mass;
    if (mass.count == 0 || (clusters && count > 1 && mass.count <= 2 * rank + 2)) continue;
    if (mass.count <= rank + 1) {
      fail<InsufficientData>(name, " needs more than ", rank + 1,
                             " rows in each level, but one has ", mass.count,
                             ". Merge it with another.");
    }
    const Group& group = moments.slices[w];
    const Matrix covariance = whitening.of_scatter(group.scatter) / group.weight;
    const Vector cross = whitening.of_rows(group.scatter.bottomRows(1)).transpose() /
                         (group.weight * std::sqrt(variance));
    const Matrix root = inverse_cholesky(covariance, Vector::Constant(rank, 1e-12)).whitener;
    const Vector b = root * (root.transpose() * cross);
    const double unexplained =
        std::max(group.scatter(y, y) / (group.weight * variance) - b.dot(cross), 1e-12);
    const double spare = std::max(mass.size() - static_cast<double>(root.cols() + 3), 1.0);
    slopes.push_back({b, spare / unexplained * covariance});
    kernel += group.weight / moments.total.weight * b.lazyProduct(b.transpose());
    entries += root.cols();
  }
  const Index used = length(slopes), most = std::min(rank, used);
  if (used == 0)
    fail<InsufficientData>("No cluster has enough rows for a slope. Lower n_clusters.");
  require_components(name, n_components, most, "from " + counted(used, "slope", "slopes"));

  const Spectrum spectrum(kernel);
  TestedReduction result;
  const auto test = [&](Index k) {
    return ChiSquare{distance_to_rank(slopes, spectrum, k),
                     static_cast<double>(entries - k * (rank + used - k))};
  };
  Index dimension =
      test_sequentially(n_components, n_tests, most, sample.mass.size(), test, result.tests);
  while (clusters && n_components == automatic && dimension > 1 &&
         result.tests[dimension - 1].statistic < cluster_bias * result.tests[0].statistic) {
    --dimension;
  }
  static_cast<Reduction&>(result) = leading(whitening, spectrum, dimension);
  return result;
}

TestedReduction fit(const ClusterOlsOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const RowProblem problem("ClusterOLS", options.n_components, data, true);
  const double room =
      problem.sample.mass.size() / static_cast<double>(20 * problem.whitening.rank());
  const Index usual =
      std::max(static_cast<Index>(std::clamp(
                   room, 1.0, std::min(2.0 * static_cast<double>(problem.whitening.rank()), 20.0))),
               options.n_components);
  const Index clusters = options.n_clusters == automatic ? usual : options.n_clusters;
  require_between("n_clusters", clusters, 1, std::min<Index>(problem.sample.mass.count, 10'000));
  const WhiteRows rows(problem.sample, problem.whitening);
  const std::vector<Index> members = kmeans(rows.z, rows.weights, clusters, options.seed);
  std::vector<Index> group_of_row(problem.sample.rows());
  for (Index i = 0; i < rows.size(); ++i) group_of_row[rows.index[i]] = members[i];
  return grouped_ols(problem, group_of_row, true, options.n_components, options.n_tests);
}

}  // namespace suffice
