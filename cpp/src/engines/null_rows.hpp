// The rows of a NullProblem and the inner products of their g_i, shared by its source files.
#pragma once

#include <algorithm>

#include "engines/null_moments.hpp"
#include "linalg/panel.hpp"

namespace suffice {

class Units;

using Values = Eigen::ArrayXd;
using Table = Eigen::ArrayXXd;  // rows x hypotheses

// Some rows of the problem. A frequency weight repeats a row; any other multiplies its features.
struct NullRows {
  // The arguments are those of RowReader::mapped.
  NullRows(const NullProblem& problem, const RowReader& reader, Range range, const Index* index);

  Index size() const { return scores.rows(); }
  Values represented() const { return copies / chance; }
  // Where the rows are in the table of some features.
  const std::vector<Index>& places(const Features& features) const {
    return features.by_slice() ? slices : indices;
  }
  // Their values of a single feature, times their scale.
  Values values(const Features& feature) const {
    return scale * feature.table()(indices, 0).array();
  }

  Matrix scores, leading;  // z, and its coordinates along the axes
  std::vector<Index> indices, slices;
  Values copies, scale;
  Table radius, trend;  // |v|^2, and b'v times the scale
  Values chance;        // of being among these rows
};

// Inner products under one hypothesis, of rows i and j with s = v_i'v_j and r = |v|^2. The
// arguments are numbers or arrays.
class Products {
 public:
  Products(const NullProblem& problem, Index k);

  // Of (v v' - I) / sqrt(2).
  template <class S, class I, class J>
  auto quadratic(const S& s, const I& r_i, const J& r_j) const {
    return 0.5 * (s * s - level_ * (r_i + r_j) + squares_ - trace_ * (r_i - m_) * (r_j - m_));
  }

  // What is added when y (v v' - I) becomes y (v v' - I) - b v' - v b', with t = b'v. The scales w
  // are already in y and t.
  template <class S, class I, class J>
  auto centring(const S& s, const I& r_i, const J& r_j, const I& y_i, const J& y_j, const I& t_i,
                const J& t_j, const I& w_i, const J& w_j) const {
    return s * (slope_ * w_i * w_j - y_i * t_i / w_i * w_j - y_j * t_j / w_j * w_i) +
           y_i * t_j * (1 + trace_ * (r_i - m_)) + y_j * t_i * (1 + trace_ * (r_j - m_)) +
           (1 - 2 * trace_) * t_i * t_j;
  }

 private:
  double m_, squares_, level_;
  double trace_;      // 1 / m if the trace is left out, else 0
  double slope_ = 0;  // |b|^2
};

// For Nuisance::regression under hypothesis k: the change in the sum of |g_i|^2, and the sum over
// pairs of (g_i'g_j)^2.
struct RegressionSums {
  double own_change, pairs;
};
RegressionSums project_out_regression(const NullProblem& problem, const NullRows& rows, Index k);

NullMoments grouped_null_moments(const NullProblem& problem, const Units& units);

// For any nuisance: the factor by which fitting k axes to the same noise raises the statistic.
double fitting_factor(const NullProblem& problem, const NullRows& rows, Index k);

}  // namespace suffice
