#include "engines/principal_scores.hpp"

#include <algorithm>
#include <cmath>

#include "engines/orientation.hpp"
#include "engines/row_blocks.hpp"
#include "engines/white_rows.hpp"
#include "linalg/panel.hpp"
#include "linalg/scaling.hpp"
#include "linalg/spectrum.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

Matrix finite_rows(const Sample& sample, const RowReader& reader, Index begin, Index end) {
  Matrix rows = weighted_rows(sample, reader, {begin, end});
  if (!rows.allFinite()) fail_on_values(sample.x, "X");
  return rows;
}

// Of the correlation matrix, through the smaller of the two Gram matrices.
Spectrum correlation_spectrum(const Sample& sample, const RowReader& reader,
                              const Vector& inverse_scale) {
  const Index n = sample.rows(), p = sample.cols();
  const auto standardised = [&](Index begin, Index end) -> Matrix {
    return finite_rows(sample, reader, begin, end) * inverse_scale.asDiagonal();
  };
  if (n <= p) return Spectrum::of_factor(standardised(0, n));
  Matrix correlation =
      sum_row_blocks(n, p * p / 16 + p, p, p, [&](Index begin, Index end, Matrix& sums) {
        const Matrix rows = standardised(begin, end);
        add_product(sums, rows.transpose(), rows, 1, {true});
      });
  mirror_upper(correlation);
  return Spectrum(correlation);
}

}  // namespace

ColumnMoments column_moments(const Sample& sample) {
  const Index n = sample.rows(), p = sample.cols();
  // Sums are taken about one of the rows, so a constant column has a scale of exactly 0.
  Index first = 0;
  while (sample.weight(first) == 0) ++first;
  Vector origin(p);
  for (Index j = 0; j < p; ++j) origin[j] = sample.x(first, j);
  const RowReader reader(sample.x, origin);
  const Matrix sums = sum_row_blocks(n, 4 * p, 2, p, [&](Index begin, Index end, Matrix& total) {
    const Matrix rows = finite_rows(sample, reader, begin, end);
    for (Index i = begin; i < end; ++i) {
      total.row(0) += std::sqrt(sample.weight(i) / sample.mass.weight) * rows.row(i - begin);
      total.row(1) += rows.row(i - begin).cwiseAbs2();
    }
  });
  if (!sums.allFinite()) fail_on_values(sample.x, "X");
  const Vector scale = (sums.row(1) - sums.row(0).cwiseAbs2()).cwiseMax(0).cwiseSqrt();
  if (!(scale.maxCoeff() > 0)) {
    fail<InsufficientData>("Every column of X is constant (n_samples=", sample.mass.count, ").");
  }
  return {origin + sums.row(0).transpose(), scale};
}

PrincipalScores::PrincipalScores(const Sample& sample, Index most) {
  const Index n = sample.rows(), p = sample.cols();
  const auto side = static_cast<double>(std::min(n, p));
  require_memory(4 * side * static_cast<double>(p) +
                     2 * static_cast<double>(n) * std::min(side, static_cast<double>(most)),
                 "Finding the principal components of X");
  columns_ = column_moments(sample);
  const Vector& scale = columns_.scale;
  const Vector inverse_scale = reciprocals(scale);
  const RowReader reader(sample.x, columns_.mean);
  const Spectrum spectrum = correlation_spectrum(sample, reader, inverse_scale);
  // A Gram matrix has errors of about 1e-16 of its largest eigenvalue, for each column.
  const Index resolved = (spectrum.values().array() > 1e-12 * spectrum.values()[0]).count();
  const Index count = std::clamp<Index>(most, 1, resolved);
  const Vector deviations = spectrum.values().head(count).cwiseSqrt();
  const Matrix axes = spectrum.vectors(count);
  map_ = deviations.cwiseInverse().asDiagonal() * axes * inverse_scale.asDiagonal();
  covariances_ = deviations.asDiagonal() * axes * scale.asDiagonal();
  const Matrix columns = map_.transpose();
  scores_.resize(n, count);
  for_row_blocks(n, p * (count + 32) / 16, [&](Index begin, Index end) {
    scores_.middleRows(begin, end - begin) =
        reader.mapped({begin, end}, columns, nullptr, simd::unbounded);
  });
}

Matrix PrincipalScores::in_scores(const Matrix& directions) const {
  return product(covariances_, Matrix(directions.transpose())).transpose();
}

Matrix PrincipalScores::in_x(const Matrix& directions) const {
  return product(directions, map_.topRows(directions.cols()));
}

Reduction PrincipalScores::lifted(const Reduction& reduction) const {
  const Index count = reduction.components.cols;
  Reduction result =
      oriented_reduction(columns_.mean, columns_.scale, in_x(to_matrix(reduction.score_map())),
                         product(reduction.reconstruction, covariances_.topRows(count)),
                         Vector::Ones(reduction.components.rows), to_matrix(reduction.eigenvalues),
                         reduction.dimension, reduction.rank);
  result.status = reduction.status;
  return result;
}

std::vector<Index> principal_counts(Index least, Index most) {
  std::vector<Index> counts;
  for (Index count = least; 6 * count < 5 * most; count += (count + 1) / 2) counts.push_back(count);
  counts.push_back(most);
  return counts;
}

}  // namespace suffice
