// OPG from gradients that the caller knows, such as a simulator's: the active subspace.
#include <algorithm>

#include "engines/principal_scores.hpp"
#include "engines/row_blocks.hpp"
#include "engines/white_rows.hpp"
#include "linalg/panel.hpp"
#include "linalg/scaling.hpp"
#include "linalg/spectrum.hpp"
#include "methods/forward/problem.hpp"
#include "suffice/directions.hpp"

namespace suffice {
namespace {

// A row for each output at each of these rows, times the root of that row's share of the weight.
Matrix weighted_gradients(const Sample& sample, const MatrixView& gradients, Index begin,
                          Index end) {
  const RowReader reader(gradients, Vector::Zero(gradients.cols()));
  Matrix rows = weighted_rows(sample, reader, {begin, end});
  if (!rows.allFinite()) fail_on_values(gradients, "gradients");
  rows.resize(rows.size() / sample.cols(), sample.cols());
  return rows;
}

// If automatic, the fewest directions that hold 99% of the squared gradient.
Index dimension_of(const Vector& eigenvalues, Index n_components) {
  if (n_components != automatic) return n_components;
  Index count = 0;
  for (double held = 0; held < 0.99 * eigenvalues.sum();) held += eigenvalues[count++];
  return count;
}

// Too few rows to whiten X, so the gradients are those for standardised columns.
Reduction on_few_rows(const Data& data, const Sample& sample, Index n_components) {
  const Vector scale = column_moments(sample).scale;
  const Matrix factor = weighted_gradients(sample, data.y, 0, sample.rows()) * scale.asDiagonal();
  const Spectrum spectrum = Spectrum::of_factor(factor);
  const Vector eigenvalues = spectrum.values().cwiseAbs();
  if (n_components != automatic) {
    require_between("n_components", n_components, 1, std::min(factor.rows(), factor.cols()));
  }
  const Index dimension = dimension_of(eigenvalues, n_components);
  const Vector inverse_scale = reciprocals(scale);
  const Matrix directions =
      spectrum.vectors(std::max<Index>(dimension, 1)) * inverse_scale.asDiagonal();
  return reduction_onto({data.x, {sample.y, sample.rows()}, data.weights}, directions, eigenvalues,
                        dimension);
}

}  // namespace

ForwardFit fit(const KnownGradientOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const MatrixView& gradients = data.y;
  const Index n = data.x.rows(), p = data.x.cols();
  const double unused = 0;
  const Sample sample({data.x, {&unused, n, 1, 0, 1}, data.weights});
  if (gradients.rows() != n || gradients.cols() == 0 || gradients.cols() % p != 0) {
    fail("gradients must have the shape of X, ", n, " x ", p, ", for each output, but is ",
         gradients.rows(), " x ", gradients.cols(), ".");
  }
  if (sample.mass.count <= p + 1) return {on_few_rows(data, sample, options.n_components)};

  const Whitening whitening = whiten(sample, "OPG");
  require_within_rank(options.n_components, whitening);
  const Matrix to_z = whitened_directions(sample, whitening, Matrix::Identity(p, p)).transpose();
  const Index rank = whitening.rank();
  Matrix outer = sum_row_blocks(
      n, p * gradients.cols() / 8, rank, rank, [&](Index begin, Index end, Matrix& sums) {
        const Matrix block = product(weighted_gradients(sample, gradients, begin, end), to_z);
        add_product(sums, block.transpose(), block, 1, {true});
      });
  mirror_upper(outer);
  if (!outer.allFinite()) fail_on_values(gradients, "gradients");
  const Spectrum spectrum(outer);
  const Vector eigenvalues = spectrum.values().cwiseAbs();
  const Index dimension = dimension_of(eigenvalues, options.n_components);
  return {
      whitening.reduction(spectrum.vectors(std::max<Index>(dimension, 1)), eigenvalues, dimension)};
}

}  // namespace suffice
