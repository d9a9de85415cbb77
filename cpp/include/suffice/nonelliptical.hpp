// Remedies for predictors that break the linearity condition, or have heavy tails.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "suffice/moment_methods.hpp"
#include "suffice/row_methods.hpp"

namespace suffice {

// The central solution space: E(x | B'x) is fitted by a polynomial, and not assumed to be linear.
struct SolutionSpaceOptions {
  Index n_components = automatic;
  Kernel kernel = Kernel::sir;  // sir, smoothed_sir, parametric or save
  Slicing slicing = {};
  Index degree = 4;
  std::uint64_t seed = 0;  // for the rows on which a large sample's starts are compared
  Index n_tests = 0;
};

TestedReduction fit(const SolutionSpaceOptions& options, const Data& data,
                    const Context& context = {});

// Contour projection: the method is applied to the rows projected on the unit sphere of Tyler's
// scatter. For elliptical X, however heavy its tails.
struct ContourProjectionOptions {
  // Explicit, so that fit({Kernel::sir}, data) remains the plain method.
  explicit ContourProjectionOptions(MomentOptions given = {}) : method(std::move(given)) {}

  MomentOptions method;
};

Reduction fit(const ContourProjectionOptions& options, const Data& data,
              const Context& context = {});

// The projected rows in X's own coordinates, on which the method's tests can be made.
Array contour_projected_rows(const Data& data, const Context& context = {});

// Column j becomes ((x / centre)^power - 1) / power, or log(x / centre) at power 0.
struct BoxCox {
  std::vector<double> powers;
  std::vector<double> centres;  // the geometric means
  Status status;
};

// The powers under which positive columns are most nearly jointly normal. Weights may be empty.
BoxCox fit_box_cox(const MatrixView& x, const MatrixView& weights = {},
                   const Context& context = {});
Array transform(const MatrixView& x, const BoxCox& model, const Context& context = {});
Array inverse_transform(const MatrixView& values, const BoxCox& model, const Context& context = {});

struct ReweightingOptions {
  double spread = 1;  // of the normal target, as a multiple of X's robust spread
  Index draws_per_row = 10;
  std::uint64_t seed = 0;
};

// Weights, of mean 1, under which X is closer to normal: each row's share of the normal draws that
// are nearest to it. Above 4,096 rows, a row competes within a random group.
std::vector<double> cook_nachtsheim_weights(const MatrixView& x,
                                            const ReweightingOptions& options = {},
                                            const Context& context = {});

}  // namespace suffice
