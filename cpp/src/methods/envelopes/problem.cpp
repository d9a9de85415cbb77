#include "methods/envelopes/problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/graded.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr double widest_ratio = 1e24;  // of the standard deviations of the principal components

}  // namespace

Vector column_deviations(const Whitening& whitening) {
  const std::vector<double> scale =
      whitening.reduction(Matrix::Identity(1, whitening.rank()), Vector(), 0).scale;
  return Eigen::Map<const Vector>(scale.data(), length(scale));
}

// The whitener is accurate where the covariance is not, so the axes are its singular vectors.
PrincipalFrame::PrincipalFrame(const Whitening& whitening, const Matrix& given, bool scale,
                               const char* name) {
  const Matrix inverse = invert_lower(given);
  Matrix functions = product(inverse, whitening.map().transpose());
  if (scale) functions *= column_deviations(whitening).asDiagonal();
  const double largest = functions.cwiseAbs().maxCoeff();
  functions /= largest;
  const Matrix rotation = turn_orthogonal(functions);
  deviations = functions.rowwise().norm().cwiseInverse();
  const double least = deviations.minCoeff(), most = deviations.maxCoeff();
  if (!(most < widest_ratio * least)) {
    fail("An envelope depends on the units of ", name, ", whose spread differs by more than ",
         widest_ratio, " from one direction to another. Standardise them with scale=True.");
  }
  const double middle = std::sqrt(least * most);
  deviations /= middle;
  unit = std::pow(middle / largest, 2);
  root = deviations.asDiagonal() * product(rotation, inverse);
  inverse_root = product(given, rotation.transpose()) * deviations.cwiseInverse().asDiagonal();
}

Vector PrincipalFrame::align(Matrix& rows) const {
  if (rows.rows() == 0) return {};
  Matrix scaled = rows * deviations.asDiagonal();
  const Matrix turned = product(turn_orthogonal(scaled), rows);
  const Vector variances = scaled.rowwise().squaredNorm();
  std::vector<Index> order(rows.rows());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return variances(a) > variances(b); });
  Vector ordered(rows.rows());
  for (Index i = 0; i < rows.rows(); ++i) {
    rows.row(i) = turned.row(order[i]);
    ordered(i) = variances(order[i]);
  }
  return ordered;
}

std::string_view name_of(const EnvelopeOptions& options) {
  switch (options.model) {
    case EnvelopeModel::response:
      return options.features.empty() ? "ResponseEnvelope" : "PartialEnvelope";
    case EnvelopeModel::predictor:
      return "PredictorEnvelope";
    case EnvelopeModel::logistic:
      return "LogisticEnvelope";
    case EnvelopeModel::poisson:
      return "PoissonEnvelope";
    case EnvelopeModel::cox:
      return "CoxEnvelope";
  }
  fail("The envelope's model is unknown.");
}

double covariance_information(double own, double other) {
  return (own - other) / own * ((own - other) / other) + 1e-14;
}

}  // namespace suffice
