#include "base/sample.hpp"

#include "base/message.hpp"

namespace suffice {
namespace {

constexpr double largest_weight = 1e100;  // so that squares and their sums stay in range

const double* contiguous(const MatrixView& view, std::shared_ptr<const std::vector<double>>& copy) {
  const Column first = view.column(0);
  if (view.has_contiguous_rows() && first.scalar == Scalar::float64 &&
      first.stride == view.cols()) {
    return static_cast<const double*>(first.data);
  }
  std::vector<double> values(view.rows() * view.cols());
  for (Index j = 0; j < view.cols(); ++j) {
    const Column column = view.column(j);
    for (Index i = 0; i < view.rows(); ++i) values[i * view.cols() + j] = column[i];
  }
  copy = std::make_shared<const std::vector<double>>(std::move(values));
  return copy->data();
}

// Null if the view is empty.
const double* for_each_row(const MatrixView& view, Index rows, const char* name,
                           std::shared_ptr<const std::vector<double>>& copy) {
  if (view.rows() == 0 && view.cols() == 0) return nullptr;
  if (view.rows() != rows || view.cols() != 1) {
    fail(name, " needs one value for each of X's ", rows, " rows, but has the shape ", view.rows(),
         " x ", view.cols(), ".");
  }
  const double* values = contiguous(view, copy);
  if (!all_finite(values, rows)) require_finite({values, rows}, name);
  return values;
}

Mass checked_mass(const double* weights, Index rows) {
  Mass mass;
  for (Index i = 0; i < rows; ++i) {
    if (weights[i] < 0) fail("sample_weight is negative in row ", i, ": ", weights[i], ".");
    mass.add(weights[i]);
  }
  if (mass.count == 0) fail("sample_weight is zero in every row; some must be positive.");
  if (mass.weight > largest_weight || mass.weight < 1 / largest_weight) {
    fail("sample_weight sums to ", mass.weight, ", outside 1e-100 to 1e100. Rescale it.");
  }
  return mass;
}

void check_events(const MatrixView& y, const double* weights) {
  if (y.cols() != 2) {
    fail("A censored y has two columns, the time and whether the event was seen, but y has ",
         y.cols(), ".");
  }
  const Column events = y.column(1);
  for (Index i = 0; i < y.rows(); ++i) {
    if (events[i] == 0 || events[i] == 1 || (weights && weights[i] == 0)) continue;
    fail("The second column of y must be 1 for an event and 0 if censored, but is ", events[i],
         " in row ", i, ".");
  }
}

}  // namespace

Sample::Sample(const Data& data)
    : x(data.x), responses(data.y.cols()), classes(data.classes), derived(data.derived) {
  const Index n = rows();
  if (n == 0) fail("X has no rows (0 samples).");
  if (cols() == 0) fail("X has no columns (0 features).");
  if (data.y.rows() != n) fail("X has ", n, " rows but y has ", data.y.rows(), ".");
  if (responses == 0) fail("y has no columns.");
  y = contiguous(data.y, y_copy_);
  if (!all_finite(y, n * responses)) require_finite(data.y, "y");
  for (Index i = 0; !classes.empty() && i < n * responses; ++i) {
    if (y[i] < 0 || y[i] >= static_cast<double>(classes.size()) || y[i] != std::floor(y[i])) {
      fail("y is ", y[i], " in row ", i / responses, ", which is not a position among the ",
           classes.size(), " classes.");
    }
  }
  groups = for_each_row(data.groups, n, "groups", groups_copy_);
  weights = for_each_row(data.weights, n, "sample_weight", weights_copy_);
  mass = weights ? checked_mass(weights, n)
                 : Mass{n, static_cast<double>(n), static_cast<double>(n), true};
}

void require_times_and_events(const MatrixView& y) { check_events(y, nullptr); }

void require_censored(const Sample& sample) {
  if (!sample.classes.empty())
    fail("A censored y must be numeric, but y holds labels such as ", sample.classes[0], ".");
  check_events({sample.y, sample.rows(), sample.responses}, sample.weights);
}

void require_valid_rows(const Data& data) { static_cast<void>(Sample(data)); }

}  // namespace suffice
