// The dense types of the core, and their conversions to and from the public ones.
//
// Eigen is compiled for the baseline instruction set. It suits small and element-wise work; any
// product of real size goes through linalg/product.hpp.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "base/message.hpp"
#include "suffice/reduction.hpp"

namespace suffice {

using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;
using FloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using FloatVector = Eigen::VectorXf;
using MatrixRef = Eigen::Ref<Matrix>;
using ConstMatrixRef = Eigen::Ref<const Matrix>;

Matrix to_matrix(const MatrixView& view);
Array to_array(const ConstMatrixRef& matrix);

inline std::vector<double> to_std(const Vector& vector) {
  return {vector.data(), vector.data() + vector.size()};
}

// Copies the upper triangle onto the lower.
void mirror_upper(MatrixRef square);

}  // namespace suffice
