#include "suffice/training_region.hpp"

#include <cmath>

#include "base/message.hpp"
#include "scoring/add_linear.hpp"
#include "scoring/shape.hpp"

namespace suffice {

void TrainingRegion::distances(const MatrixView& x, Index begin, Index end, double* out) const {
  const Index p = length(mean), k = axes.rows;
  if (x.cols() != p) fail("X has ", x.cols(), " columns, but the model takes ", p, ".");
  std::vector<Column> columns;
  for (Index j = 0; j < p; ++j) columns.push_back(x.column(j));
  std::vector<double> z(p), t(k);
  for (Index i = begin; i < end; ++i) {
    for (Index j = 0; j < p; ++j) z[j] = (columns[j][i] - mean[j]) / scale[j];
    std::fill(t.begin(), t.end(), 0.0);
    add_linear(axes, z.data(), t.data());
    double rest = 0, within = 0;
    for (const double value : z) rest += value * value;
    if (!std::isfinite(rest)) fail_on_values(x, "X");
    for (Index a = 0; a < k; ++a) {
      rest -= t[a] * t[a];
      within += t[a] * t[a] / variances[a] / static_cast<double>(k);
    }
    out[i - begin] = std::sqrt(std::max(within, rest / residual));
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
