// A slicing method for a vector response, by way of scalar functions of it.
#include "methods/responses/vector.hpp"

#include "base/random.hpp"
#include "engines/pairs.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr Index neighbour_group = 4096;
constexpr Index alternations = 4;

// Hsing (1999): the symmetric part of avg z_i z_k', with y_k nearest to y_i. Noise makes some of
// its eigenvalues negative, and those are set to 0.
Matrix neighbour_kernel(Sample sample, const Whitening& whitening, const Matrix& y,
                        std::uint64_t seed) {
  sample.y = y.data();
  const WhiteRows rows(sample, whitening, seed);
  Matrix half = Matrix::Zero(rows.z.cols(), rows.z.cols());
  for (const Range group : runs_of(rows.size(), neighbour_group)) {
    const auto ys = rows.y.middleRows(group.begin, group.size()),
               z = rows.z.middleRows(group.begin, group.size());
    const std::vector<Index> nearest = nearest_rows(ys, ys, true);
    const Matrix partners = rows.shares.segment(group.begin, group.size()).asDiagonal() *
                            z(nearest, Eigen::placeholders::all);
    add_product(half, z.transpose(), partners, 0.5);
  }
  const Spectrum spectrum(half + half.transpose());
  return gram(spectrum.values().cwiseMax(0).cwiseSqrt().asDiagonal() *
              spectrum.vectors(half.rows()));
}

MomentResult on_clusters(const MomentOptions& method, const Data& data, std::uint64_t seed) {
  if (data.y.cols() == 1) return fit(method, data);
  const Cells cells = kmeans_cells(method, data, seed);
  return fit(for_cells(method), {data.x, cells.codes, data.weights, cells.classes, data.groups});
}

// Li, Aragon, Shedden & Thomas-Agnan (2003): SIR of y on the reduced X gives the variates of y that
// X predicts best, and those are sliced in turn.
VectorResult most_predictable(const VectorOptions& options, const Data& data, MomentResult of_x) {
  MomentOptions method = options.method;
  method.n_components = of_x.components.rows;
  const Index dimension = of_x.dimension;
  MomentResult of_y;
  for (Index round = 0; round < alternations; ++round) {
    const Array scores = transform(data.x, of_x);
    of_y =
        on_clusters({Kernel::sir}, {data.y, scores, data.weights, {}, data.groups}, options.seed);
    const Array variates = transform(data.y, of_y);
    of_x = on_clusters(method, {data.x, variates, data.weights, {}, data.groups}, options.seed);
  }
  of_x.dimension = dimension;
  return {of_x, of_y.components};
}

}  // namespace

void require_kernel(const VectorOptions& options, Index responses) {
  const MomentOptions& method = options.method;
  require_between("n_projections", options.n_projections, 1, 1'000'000);
  if (method_for(method).inverts_slices || shrinkage_for(method) != method.shrinkage) {
    fail(method_for(method).name,
         " has no kernel to average. Use k-means, hypercubes or the most predictable variates.");
  }
  if (responses > 1 && options.strategy != VectorStrategy::pooled &&
      !method.slicing.edges.empty()) {
    fail(
        "Slice edges are values of one response, and do not apply to its projections. Give "
        "n_slices.");
  }
}

// Pooled marginal slicing (Saracco 2005), projective resampling (Li, Wen & Zhu 2008), or the
// indicators of random half-spaces (Zhu, Zhu & Wen 2010).
Matrix mean_kernel(const VectorOptions& options, const Data& data, Index rank,
                   const KernelOf& kernel_of) {
  const Sample sample(data);
  const Matrix y = standardised_response(sample);
  const bool splits = options.strategy == VectorStrategy::random_splits;
  const bool by_column = options.strategy == VectorStrategy::pooled || (y.cols() == 1 && !splits);
  const Index count = by_column ? y.cols() : options.n_projections;
  const std::vector<Index> rows = counted_rows(sample);
  Matrix sum = Matrix::Zero(rank, rank);
  double used = 0;
  std::string lack;
  struct Draw {
    Matrix kernel;
    std::string lack;
  };
  ProgressMeter meter(count);
  parallel_reduce(
      count, [] { return Draw(); },
      [&](Draw& draw, Index k) {
        Random random(options.seed, static_cast<std::uint64_t>(k));
        Vector values =
            to_matrix({std::vector<Column>{data.y.column(by_column ? k : 0)}, y.rows()});
        if (!by_column) {
          Vector direction(y.cols());
          for (double& entry : direction) entry = random.normal();
          values = y * direction;
        }
        if (splits) {  // at the median of three rows, which is seldom far in a tail
          double at[3];
          for (double& value : at) value = values(rows[random.below(length(rows))]);
          std::sort(at, at + 3);
          values = (values.array() > at[1]).cast<double>();
        }
        draw = {};
        try {
          draw.kernel = kernel_of(splits ? for_cells(options.method) : options.method, values);
        } catch (const InsufficientData& error) {
          draw.lack = error.what();
        }
        meter.advance();
      },
      [&](const Draw& draw) {
        if (!draw.lack.empty()) lack = draw.lack;
        if (draw.kernel.rows() != rank) return;
        sum += draw.kernel;
        ++used;
      });
  if (used == 0) fail<InsufficientData>("No projection of y could be sliced. ", lack);
  return sum / used;
}

Reduction from_kernel(const MomentOptions& method, const Whitening& whitening, const Matrix& kernel,
                      const std::function<Choice(const Proposal&)>& choose) {
  const char* const name = method_for(method).name;
  const Index given = method.n_components;
  require_components(name, given, whitening.rank(),
                     message("in X, which has n_features=", whitening.mean().size()));
  const Spectrum spectrum(kernel);
  const Index found = (spectrum.values().array() > 1e-12 * spectrum.values()(0)).count();
  require_components(name, given, std::max<Index>(found, 1), "from this y");
  if (given != automatic) return leading(whitening, spectrum, given);
  const Choice choice = choose(eigenvectors_of(spectrum));
  return choice.dimension > found ? leading(whitening, spectrum, found)
                                  : result_of(whitening, spectrum.values(), choice);
}

VectorResult fit(const VectorOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const MomentOptions& method = options.method;
  cell_plan(method, false);
  const char* const name = method_for(method).name;
  const Sample sample(data);
  const Matrix y = standardised_response(sample);
  if (options.strategy == VectorStrategy::most_predictable)
    return most_predictable(options, data, on_clusters(method, data, options.seed));
  const bool neighbours = options.strategy == VectorStrategy::nearest_neighbour;
  if (neighbours && method.kernel != Kernel::sir)
    fail("Nearest neighbours stand in for the slices of SIR only, not of ", name, ".");
  require_kernel(options, y.cols());
  const Whitening whitening =
      whiten(CountedSample(sample, method.shrinkage == automatic), name, method.shrinkage);
  const auto kernel_of = [&](MomentOptions sliced, const Vector& values) {
    sliced.n_components = 1;
    const CountedSample projected(Sample({data.x, values, data.weights}),
                                  method.shrinkage == automatic);
    Summarized rows = summarize(sliced, projected);
    const Problem problem(sliced, rows, projected);
    return problem.method().estimate(problem.standardized()).spectrum.matrix();
  };
  const Matrix kernel = neighbours ? neighbour_kernel(sample, whitening, y, options.seed)
                                   : mean_kernel(options, data, whitening.rank(), kernel_of);
  const auto choose = [&](const Proposal& propose) {
    if (y.cols() == 1) return choose_by(method, sample, propose);
    const Cells cells = kmeans_cells(method, data, options.seed);
    return choose_by(for_cells(method),
                     Sample({data.x, cells.codes, data.weights, cells.classes, data.groups}),
                     propose);
  };
  return {from_kernel(method, whitening, kernel, choose), {}};
}

}  // namespace suffice
