// Partial OLS (Li, Cook & Chiaromonte 2003) and cluster-based OLS (Li, Cook & Nachtsheim 2004):
// M = sum_w f_w b_w b_w', for the least squares slope b_w within each level or cluster.
#include "engines/kmeans.hpp"
#include "engines/optimiser.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/forward_check.hpp"
#include "methods/inverse/row_problem.hpp"
#include "suffice/checks.hpp"
#include "suffice/validation.hpp"

namespace suffice {
namespace {

constexpr Index most_measured_rows = 4096;
// The rows in a cluster, for each column. Large clusters give one direction best. Further ones show
// only in how the slopes differ, so clusters are then small: thrice the size at which one is used.
constexpr Index rows_for_one = 20, rows_for_more = 6;

const char* name_of(bool clusters) { return clusters ? "ClusterOLS" : "Partial OLS"; }

struct Slope {
  Index group;
  Vector b;
  Matrix information;  // the inverse of its covariance
  Matrix root;         // whitens z within the group
};

Mass mass_of(const Standardized& z, Index w) {
  Mass mass = z.slices[w].mass;
  if (z.moments.mass.frequencies()) mass.squares = mass.weight;
  return mass;
}

// Some rows of each group.
std::vector<std::vector<Index>> evenly_spaced(const Standardized& z) {
  std::vector<std::vector<Index>> members(z.slice_count());
  std::vector<Index> seen(members.size());
  for (const Index i : counted_rows(*z.sample)) {
    const Index w = (*z.slice_of)(i), step = 1 + z.slices[w].mass.count / most_measured_rows;
    if (seen[w]++ % step == 0 || z.sample->groups) members[w].push_back(i);
  }
  return members;
}

// How much noisier a slope is along the rows of `axes` than it would be if the errors had one
// variance, by the trace of the jackknife sandwich (MacKinnon & White 1985). The whole sandwich
// would be too noisy to invert.
double heteroscedasticity(const Standardized& z, const Slope& slope,
                          const std::vector<Index>& members, const Matrix& axes) {
  const Matrix& root = slope.root;
  if (root.cols() == 0) return 1;
  const Index w = slope.group;
  const Mass mass = mass_of(z, w);
  const Index y = z.moments.predictors;
  const Vector offset = z.moments.slices[w].mean - z.moments.total.mean;
  WhiteRows rows(*z.sample, z.whitening, members);
  rows.z.rowwise() -= z.whitening.of_rows(offset.transpose()).row(0);
  const Eigen::ArrayXd errors =
      (rows.y.col(0).array() - z.moments.mean()(y) - offset(y)) / z.response_scale() -
      (rows.z * slope.b).array();
  const Matrix white = product(rows.z, root);
  const Matrix along = orthonormal_in_order(
      product(axes.bottomRows(std::min(axes.rows(), root.cols())), root).transpose());
  const Eigen::ArrayXd radius = white.rowwise().squaredNorm(),
                       tested = product(white, along).rowwise().squaredNorm(),
                       units = unit_shares(rows.weights, mass),
                       squares = rows.shares.array() * errors.square();
  const double rank = static_cast<double>(root.cols()), usual = 1 - (rank + 1) / mass.size();
  const Eigen::ArrayXd left = (1 - units * (1 + radius)).max(0.05);
  double sandwich = mass.size() * (squares * units * tested / left.square()).sum();
  if (z.sample->groups) {
    const Units groups(rows.sample());
    const Matrix terms = (errors / left).matrix().asDiagonal() * product(white, along);
    // The fit takes rank + 1 groups' worth of noise, and not that many rows'.
    const double fitted = groups.size() / std::max(groups.size() - rank - 1, 1.0);
    sandwich =
        std::max(sandwich, fitted * mass.size() * to_matrix(groups.sums(terms)).squaredNorm() /
                               (mass.weight * mass.weight));
  }
  return std::max(1.0, usual * usual * sandwich /
                           (static_cast<double>(along.cols()) * (squares.sum() + 1e-12)));
}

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

TestedReduction slopes_within(const Standardized& z, bool clusters, Index n_tests) {
  const char* const name = name_of(clusters);
  const Moments& moments = z.moments;
  const Whitening& whitening = z.whitening;
  const Index count = z.slice_count(), n_components = z.options.n_components;
  const Index rank = whitening.rank(), y = moments.predictors;
  const double variance = moments.total.scatter(y, y) / moments.total.weight;

  if (!(variance > moments.noise()(y)))
    fail<InsufficientData>("y is constant, so ", name, " has nothing to explain.");

  std::vector<Slope> slopes;
  Matrix kernel = Matrix::Zero(rank, rank);
  Index entries = 0;
  for (Index w = 0; w < count; ++w) {
    const Mass mass = mass_of(z, w);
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
    slopes.push_back({w, b, spare / unexplained * covariance, root});
    kernel += group.weight / moments.total.weight * b.lazyProduct(b.transpose());
    entries += root.cols();
  }
  const Index used = length(slopes), most = std::min(rank, used);
  if (used == 0)
    fail<InsufficientData>("No cluster has enough rows for a slope. Lower n_clusters.");
  require_components(name, n_components, most, "from " + counted(used, "slope", "slopes"));

  const Spectrum spectrum(kernel);
  std::vector<std::vector<Index>> members;
  TestedReduction result;
  const auto test = [&](Index k) {
    if (z.sample && k == 0) members = evenly_spaced(z);
    // Curvature makes the leading directions noisier still, but they are not the ones tested.
    const Matrix trailing = spectrum.vectors(rank).bottomRows(rank - k);
    std::vector<Slope> widened = slopes;
    for (Index s = 0; z.sample && s < used; ++s)
      widened[s].information /=
          heteroscedasticity(z, slopes[s], members[slopes[s].group], trailing);
    const double classical = distance_to_rank(slopes, spectrum, k);
    return ChiSquare{classical, static_cast<double>(entries - k * (rank + used - k)),
                     z.sample ? distance_to_rank(widened, spectrum, k) : classical};
  };
  const Index dimension =
      test_sequentially(n_components, n_tests, most, moments.mass.size(), test, result.tests);
  Choice choice = leading(spectrum, dimension);
  if (clusters && n_components == automatic) {
    const std::vector<Bin> unsliced;  // the clusters are not slices of y
    Moments whole = moments;
    whole.slices.clear();
    // Within a cluster the linearity condition holds only roughly, which biases the slopes however
    // many rows there are.
    choice = checked_forward({z.options, whole, whitening, unsliced, z.sample}, {}, choice, true);
  }
  static_cast<Reduction&>(result) = result_of(whitening, spectrum.values(), choice);
  return result;
}

TestedReduction grouped_ols(const RowProblem& problem, const std::vector<Index>& group_of_row,
                            bool clusters, Index n_components, Index n_tests) {
  const char* const name = name_of(clusters);
  const CountedSample sample(problem.sample, n_components == automatic || n_tests > 0);
  const Index count = 1 + *std::max_element(group_of_row.begin(), group_of_row.end());
  Slices groups{std::vector<Bin>(count), std::vector<double>(count), {}, SliceIds(sample.rows())};
  for (Index i = 0; i < sample.rows(); ++i) {
    groups.of_row(i) = static_cast<std::int32_t>(group_of_row[i]);
    groups.bins[group_of_row[i]].mass.add(sample.weight(i));
    groups.weights[group_of_row[i]] += sample.weight(i);
  }
  require_memory(2 * accumulation_size(sample.rows(), sample.cols(), count, {true, true}), name);
  const Conditioned conditioned =
      condition(sample, &groups, {true, true}, 0, {},
                clusters ? WildCells::leave_out_idle : WildCells::refuse);
  const Moments& moments = conditioned.moments;
  const Whitening whitening(moments, 0, name, conditioned.factor);
  const MomentOptions options{Kernel::ols, n_components};
  return slopes_within({options, moments, whitening, groups.bins, &sample, &groups.of_row},
                       clusters, n_tests);
}

TestedReduction fit(const ClusterOlsOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const RowProblem problem("ClusterOLS", options.n_components, data, true,
                           WildCells::leave_out_idle);
  const Index rank = problem.whitening.rank();
  const WhiteRows rows(problem.sample, problem.whitening);
  const auto solve = [&](Index n_components, Index n_tests) {
    const Index each = rank * (n_components == 1 && n_tests == 0 ? rows_for_one : rows_for_more);
    // Whatever the weights and copies are, the largest cluster has enough rows to be used.
    const Mass mass = CountedSample(problem.sample, n_components == automatic || n_tests > 0).mass;
    const Index room = std::min(static_cast<Index>(std::min(mass.rows(), 1e18)) / each,
                                mass.count / (2 * rank + 3));
    const Index usual =
        std::max(std::clamp<Index>(room, 1, std::min<Index>(2 * rank, 20)), n_components);
    const Index clusters = options.n_clusters == automatic ? usual : options.n_clusters;
    require_between("n_clusters", clusters, 1, std::min<Index>(rows.size(), 10'000));
    const std::vector<Index> members = kmeans(rows.z, rows.weights, clusters, options.seed);
    std::vector<Index> group_of_row(problem.sample.rows());
    for (Index i = 0; i < rows.size(); ++i) group_of_row[rows.index[i]] = members[i];
    return grouped_ols(problem, group_of_row, true, n_components, n_tests);
  };
  TestedReduction result = solve(options.n_components, options.n_tests);
  if (options.n_components == automatic && options.n_tests == 0 && result.dimension == 1)
    return solve(1, 0);
  return result;
}

}  // namespace suffice
