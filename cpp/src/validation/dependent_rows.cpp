// Signs that rows which came without groups are not independent.
#include <algorithm>
#include <cmath>

#include "linalg/matrix.hpp"
#include "suffice/wide.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

constexpr Index most_rows = 2048, most_columns = 12, least_rows = 24;

using ByColumn = Eigen::ArrayXXd;

// Consecutive rows from the middle of the data, in some columns of X and the first of y.
struct Window {
  Window(const WideData& data, const Sample& sample) : labelled(!sample.classes.empty()) {
    const Index n = std::min(sample.rows(), most_rows), first = (sample.rows() - n) / 2;
    const Index p = std::min(sample.cols(), most_columns);
    const auto* sparse = std::get_if<SparseView>(&data.x);
    x.setZero(n, p);
    y.resize(n);
    for (Index k = 0; k < p; ++k) {
      const Index j = k * sample.cols() / p;
      const Column column = sample.x.column(j);
      for (Index i = 0; !sparse && i < n; ++i) x(i, k) = column[first + i];
      for (Index e = sparse ? sparse->starts[j] : 0; sparse && e < sparse->starts[j + 1]; ++e) {
        const Index i = sparse->row_of[e] - first;
        if (i >= 0 && i < n) x(i, k) = sparse->values[e];
      }
    }
    // Exact copies are dealt with, so a run of them is one row.
    Index kept = 0;
    for (Index i = 0; i < n; ++i) {
      const double value = sample.y[(first + i) * sample.responses];
      const bool copy = kept > 0 && value == y[kept - 1] && (x.row(i) == x.row(kept - 1)).all();
      if (copy || sample.weight(first + i) == 0) continue;
      if (kept < i) x.row(kept) = x.row(i);
      y[kept++] = value;
    }
    if (kept < n) x.conservativeResize(kept, p), y.conservativeResize(kept);
    if (kept < least_rows) return;
    for (Index k = 0; k < p; ++k) {
      x.col(k) -= x(0, k);
      x.col(k) -= x.col(k).mean();
      const double spread = std::sqrt(x.col(k).square().mean());
      if (spread > 0) x.col(k) /= spread, ++varying;
    }
    // Half the mean squared difference between two rows; for labels, half the chance of a mismatch.
    if (!labelled) y_variance = (y - y.mean()).square().mean();
    if (!labelled) return;
    Eigen::ArrayXd counts = Eigen::ArrayXd::Zero(length(sample.classes));
    for (const double code : y) ++counts[static_cast<Index>(code)];
    y_variance = (1 - (counts / static_cast<double>(kept)).square().sum()) / 2;
  }

  // Its mean over some pairs of rows is 1 less the correlation of y in them.
  double y_distance(Index a, Index b) const {
    return (labelled ? y[a] != y[b] : std::pow(y[a] - y[b], 2)) / (2 * y_variance);
  }

  ByColumn x;
  Eigen::ArrayXd y;
  bool labelled;
  Index varying = 0;
  double y_variance = 0;
};

// A row's nearest neighbour if it has a few that are 4 times as near as any other; or else -1.
Index replicate_of(const Window& window, Index row) {
  constexpr Index most_replicates = 20;
  Eigen::ArrayXd squares = Eigen::ArrayXd::Zero(window.x.rows());
  for (const auto& column : window.x.colwise()) squares += (column - column[row]).square();
  std::vector<std::pair<double, Index>> near;
  const Index wanted = std::min<Index>(most_replicates, window.x.rows() / 6);
  for (Index i = 0; i < squares.size(); ++i) {
    if (!(squares[i] > 0) || (length(near) == wanted && squares[i] >= near.back().first)) continue;
    if (length(near) == wanted) near.pop_back();
    const std::pair<double, Index> entry(squares[i], i);
    near.insert(std::upper_bound(near.begin(), near.end(), entry), entry);
  }
  for (Index k = 1; k < length(near); ++k) {
    if (near[k].first > 16 * near[k - 1].first) return near[0].second;
  }
  return -1;
}

// Independent rows have such a gap most often on a line, where the probability is
// 1 - prod_k (1 - 4^-k) = 0.31. Most rows must have one, by more than chance, and y must agree too,
// or the neighbours would not flatter a fit.
bool has_near_replicates(const Window& window) {
  const Index n = window.x.rows(), probes = std::min<Index>(n, 128);
  double found = 0, distance = 0;
  for (Index k = 0; k < probes; ++k) {
    const Index row = k * 104729 % n;  // a prime stride visits distinct, scattered rows
    const Index other = replicate_of(window, row);
    if (other >= 0) ++found, distance += window.y_distance(row, other);
    if (static_cast<double>(k) >= 4 + 3 * found) return false;
  }
  // A gap is shared by the rows on its near side, which doubles the variance of the share.
  const double chance = 0.31, count = static_cast<double>(probes);
  const double bound = chance + 3.5 * std::sqrt(2 * chance * (1 - chance) / count);
  return found > bound * count && distance < found / 2;
}

// Whether the values come in one run each, or nine in ten of their changes go one way, as in a
// table that was sorted in pieces.
bool is_sorted_by(const Column& column, Index n) {
  Index rises = 0, falls = 0;
  std::vector<double> runs{column[0]};
  for (Index i = 1; i < n; ++i) {
    if (column[i] == column[i - 1]) continue;
    ++(column[i] > column[i - 1] ? rises : falls);
    runs.push_back(column[i]);
    if (std::min(rises, falls) > std::max<Index>(i / 5, 32)) return false;
  }
  if (rises + falls == 0) return false;
  if (10 * std::min(rises, falls) <= rises + falls) return true;
  std::sort(runs.begin(), runs.end());
  return std::adjacent_find(runs.begin(), runs.end()) == runs.end();
}

// If x and y have the autocorrelations a and b, their covariance has (1 + a b) / (1 - a b) times
// the variance that it has in independent rows (Bartlett 1935). The warning is for half as much
// again, where a test at 5% rejects in 11%. Sorting makes neighbours alike too, and is harmless.
bool is_serial(const Window& window, const Sample& sample) {
  const Index n = window.x.rows();
  double of_y = 1;
  for (Index i = 1; i < n; ++i) of_y -= window.y_distance(i - 1, i) / static_cast<double>(n - 1);
  const double noise = 4 / std::sqrt(static_cast<double>(n));
  if (!(of_y > noise)) return false;
  const double of_x = (window.x.topRows(n - 1) * window.x.bottomRows(n - 1)).sum() /
                      static_cast<double>(window.varying * (n - 1));
  if (!(of_x > noise && of_x * of_y > 0.2)) return false;
  for (Index j = 0; j < sample.responses + sample.cols(); ++j) {
    const Column column = j < sample.responses
                              ? Column{sample.y + j, Scalar::float64, sample.responses}
                              : sample.x.column(j - sample.responses);
    if (is_sorted_by(column, sample.rows())) return false;
  }
  for (const auto& column : window.x.colwise()) {  // those of a sparse X
    if (is_sorted_by({column.data(), Scalar::float64, 1}, n)) return false;
  }
  return true;
}

}  // namespace

std::string dependent_rows_warning(const WideData& data) {
  if (data.groups.rows() > 0) return {};
  const Sample sample = sample_of(data);
  const Window window(data, sample);
  if (window.varying == 0 || !(window.y_variance > 0) || !window.x.allFinite()) return {};
  if (has_near_replicates(window)) {
    return "Most rows have near replicates, such as repeated measurements of one sample. Taken as "
           "independent, they make noise look like signal and intervals too short. Pass groups=, "
           "with one label for the rows of each sample.";
  }
  if (is_serial(window, sample)) {
    return "Neighbouring rows are alike in both X and y: they are serially dependent, as in a time "
           "series or repeated measurements. Taken as independent, they make noise look like "
           "signal "
           "and intervals too short. Pass groups=, with one label for each subject or long block "
           "of "
           "time. If the rows are independent and only ordered, shuffle them.";
  }
  return {};
}

}  // namespace suffice
