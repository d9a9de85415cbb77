#include "suffice/training_region.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "scoring/shape.hpp"
#include "simd/project.hpp"
#include "simd/rows.hpp"

namespace suffice {

void TrainingRegion::distances(const MatrixView& x, Index begin, Index end, double* out) const {
  const Index p = length(mean), k = axes.rows;
  if (x.cols() != p) fail("X has ", x.cols(), " columns, but the model takes ", p, ".");
  std::vector<Column> columns;
  for (Index j = 0; j < p; ++j) columns.push_back(x.column(j));
  std::vector<double> storage(simd::directions_size(p, k));
  const simd::Directions along = simd::lay_out(
      storage.data(), p, k, [](Index) { return 0.0; },
      [&](Index a, Index j) { return axes.values[a * p + j]; });
  const Index height = std::clamp<Index>(4096 / p, 1, std::max<Index>(end - begin, 1));
  std::vector<double> z(height * p), t(height * k);
  for (Index first = begin; first < end; first += height) {
    const Index rows = std::min(height, end - first);
    SUFFICE_DISPATCH(gather_rows)
    ({columns.data(), p, x.has_contiguous_rows(), first, rows, nullptr, mean.data(), nullptr,
      nullptr, z.data(), p});
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < p; ++j) z[i * p + j] /= scale[j];
    }
    SUFFICE_DISPATCH(project_doubles)(along, z.data(), p, rows, t.data());
    for (Index i = 0; i < rows; ++i) {
      double rest = 0, within = 0;
      for (Index j = 0; j < p; ++j) rest += z[i * p + j] * z[i * p + j];
      if (!std::isfinite(rest)) fail_on_values(x, "X");
      for (Index a = 0; a < k; ++a) {
        const double square = t[i * k + a] * t[i * k + a];
        rest -= square;
        within += square / variances[a];
      }
      within /= static_cast<double>(std::max<Index>(k, 1));
      out[first + i - begin] = std::sqrt(std::max(within, rest / residual));
    }
  }
}

void TrainingRegion::validate() const {
  const auto positive = [](const std::vector<double>& values) {
    return all_finite(values) &&
           std::all_of(values.begin(), values.end(), [](double value) { return value > 0; });
  };
  if (mean.empty() || scale.size() != mean.size() ||
      !has_shape(axes, length(variances), length(mean)) || !all_finite(mean) ||
      !all_finite(axes.values) || !positive(scale) || !positive(variances) ||
      !positive({residual})) {
    fail("The parts of a training region do not match, or are not finite.");
  }
}

}  // namespace suffice
