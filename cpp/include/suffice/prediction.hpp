// Local linear regression on a few scores: the smoother, and predictors built on it.
//
// In each function data.x holds the scores, at most most_surface_scores columns of them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "suffice/surface.hpp"

namespace suffice {

struct SmootherOptions {
  // In standard deviations of each score. 0 chooses each score's by leave-one-out error, and widens
  // the kernel where rows are sparse.
  double bandwidth = 0;
  bool constant = false;      // ignore the scores, as when the estimated dimension is 0
  std::uint64_t seed = 0;     // for subsamples and folds
  Index tuning_rows = 10000;  // the most rows on which the bandwidth is chosen
};

struct Smoothed {
  Array values;                   // n x responses: the fit at each row
  Array leave_one_out;            // n x responses: the fit without that row
  Array gradients;                // n x (responses x scores)
  std::vector<double> bandwidth;  // for each score, in its own units
  Surface surface;                // for new rows
};

// Smooths every column of y with one set of kernel weights.
Smoothed smooth(const Data& data, const SmootherOptions& options = {}, const Context& context = {});

// Only the surface of that fit.
Surface fit_surface(const Data& data, const SmootherOptions& options = {},
                    const Context& context = {});

// The probability of each of data.classes.
Surface fit_classification(const Data& data, const SmootherOptions& options = {},
                           const Context& context = {});

// Refits the reduction without the rows `held_out`, and returns the scores of all rows. It may
// throw InsufficientData, and that fold is then skipped.
using Refit = std::function<Array(const std::vector<Index>& held_out)>;

// With `refit`, intervals are calibrated on the errors of rows that were held out from both the
// reduction and the smoother, so that they allow for the estimated basis. Folds stop once they have
// given 10,000 errors.
Regression fit_regression(const Data& data, const Refit& refit = {}, Index folds = 10,
                          const SmootherOptions& options = {}, const Context& context = {});

}  // namespace suffice
