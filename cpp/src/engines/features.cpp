#include "engines/features.hpp"

#include "linalg/product.hpp"

namespace suffice {

Features Features::indicators(const Vector& shares) {
  Features features;
  features.shares_ = shares;
  features.squares_ = shares.array().inverse() - 1;
  features.variance_ = static_cast<double>(shares.size() - 1);
  return features;
}

Features Features::of_slices(Matrix table, const Vector& shares) {
  Features features = of_rows(std::move(table), 0);
  features.shares_ = shares;
  features.variance_ = shares.dot(features.squares_);
  return features;
}

Features Features::of_rows(Matrix table, double variance) {
  Features features;
  features.squares_ = table.rowwise().squaredNorm();
  features.table_ = std::move(table);
  features.variance_ = variance;
  return features;
}

Matrix Features::products(const std::vector<Index>& left, const std::vector<Index>& right) const {
  if (are_indicators()) {
    return Matrix::NullaryExpr(length(left), length(right), [&](Index i, Index j) {
      return left[i] == right[j] ? squares_(left[i]) : -1;
    });
  }
  const auto rows = [&](const std::vector<Index>& places) -> Matrix {
    return table_(places, Eigen::placeholders::all);
  };
  return product(rows(left), Matrix(rows(right).transpose()));
}

Matrix Features::combine(const ConstMatrixRef& values) const {
  if (!are_indicators()) return product(table_.transpose(), values);
  const Eigen::RowVectorXd total = values.colwise().sum();
  return shares_.cwiseSqrt().cwiseInverse().asDiagonal() * (values - shares_.lazyProduct(total));
}

Matrix Features::evaluate(const ConstMatrixRef& coefficients) const {
  if (!are_indicators()) return product(table_, coefficients);
  const Matrix values = shares_.cwiseSqrt().cwiseInverse().asDiagonal() * coefficients;
  return values.rowwise() - Eigen::RowVectorXd((shares_.asDiagonal() * values).colwise().sum());
}

}  // namespace suffice
