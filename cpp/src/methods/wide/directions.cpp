#include "suffice/directions.hpp"

#include "base/message.hpp"
#include "engines/whitening.hpp"
#include "methods/wide/columns.hpp"

namespace suffice {

Reduction reduction_onto(const WideData& data, const MatrixView& directions,
                         const MatrixView& eigenvalues, Index dimension, const Context& context) {
  const ContextScope scope(context);
  const char* const name = "A reduction";
  const Sample sample = wide_sample(data, name);
  const Index p = sample.cols(), d = directions.rows();
  if (d < 1 || directions.cols() != p) {
    fail("The directions need a row of ", p, " numbers each, but have the shape ", d, " x ",
         directions.cols(), ".");
  }
  require_finite(directions, "The directions");
  if (dimension == automatic) dimension = d;
  require_between("dimension", dimension, 0, d);

  Columns columns(data, sample);
  columns.measure(Matrix::Zero(sample.rows(), 1));
  Matrix in_z = to_matrix(directions).transpose();
  for (Index j = 0; j < p; ++j) {
    in_z.row(j) *= columns.factors()[j] > 0 ? 1 / columns.factors()[j] : 0;
  }
  for (Index k = 0; k < d; ++k) {
    const double norm = in_z.col(k).blueNorm();
    if (!(norm > 0)) fail<InsufficientData>("Direction ", k, " loads on no column that varies.");
    in_z.col(k) /= norm;
  }
  Vector strengths = Vector::Zero(p);
  for (Index k = 0; k < std::min(eigenvalues.rows(), p); ++k) strengths[k] = eigenvalues(k, 0);

  Reduction result = columns.reduction(in_z, columns.times(in_z), strengths, dimension);
  if (!columns.sparse() && sample.mass.count > p + 1) result.rank = whiten(sample, name).rank();
  return result;
}

}  // namespace suffice
