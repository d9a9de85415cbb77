// Fitting a link from scores to y, and the local linear smoother on its own.
//
// In each function data.x holds the scores.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "suffice/link.hpp"
#include "suffice/validation.hpp"

namespace suffice {

// LinkKind::best tries those that suit the numbers of rows and scores, and averages the best of
// them.
enum class LinkKind { linear, surface, network, kernel, best };

inline LinkKind kind_of(const LinkMember& member) {
  return static_cast<LinkKind>(member.function.index());
}

// Gives the scores of all rows on directions that were fitted with the weights `fold.train`. It may
// throw InsufficientData, and that fold is then skipped.
using Refit = std::function<Array(Index number, const Fold& fold)>;

// A link that is already fitted to these scores, such as that of a NetworkReduction.
struct GivenLink {
  FittedLink link;
  // For each of `folds`, predictions for its test rows from a fit without them.
  std::vector<Array> held_out;
};

struct LinkOptions {
  LinkKind kind = LinkKind::best;
  bool constant = false;  // ignore the scores, as when the estimated dimension is 0
  double bandwidth = 0;   // of a surface, as in SmootherOptions
  // Held-out rows choose among links, and calibrate probabilities and intervals. Folds stop once
  // they have held out 2,000 rows.
  CrossValidation cv = {};
  std::vector<Fold> folds = {};  // ready made, in place of `cv`
  // Without it the directions are taken as known, which makes intervals too short and
  // probabilities too bold if they were fitted to few rows.
  Refit refit = {};
  std::optional<GivenLink> given = {};
  // The log of each row's exposure. y is then a count, and the link predicts it at exposure 1.
  MatrixView offsets = {};
  MatrixView gradients = {};  // n x scores: the known derivatives of a single y
  bool censored = false;      // y holds a time, and 1 for an event or 0 if it was censored
  std::uint64_t seed = 0;
};

struct LinkFit {
  struct Candidate {
    LinkKind kind;
    double loss, weight;
  };

  FittedLink link;
  // Losses are means over the held-out rows, or NaN without any: of the squared error over the
  // variance of y, of the Brier score, or of the Poisson or Cox deviance.
  std::vector<Candidate> candidates;
  double loss = 0, constant_loss = 0;  // of `link`, and of ignoring the scores

  // The rows that were held out, with their weights, and their scores and predictions in the fold.
  std::vector<Index> rows;
  std::vector<double> weights;
  Array scores, predictions;
};

// For numbers, classes, counts or survival times.
LinkFit fit_link(const Data& data, const LinkOptions& options = {}, const Context& context = {});

// These calibrate intervals and survival curves on the held-out rows of that fit.
Regression regression_of(const LinkFit& fit, const Data& data, const LinkOptions& options = {},
                         const Context& context = {});
Survival survival_of(const LinkFit& fit, const Data& data, const Context& context = {});

// Both steps at once.
Regression fit_regression(const Data& data, const LinkOptions& options = {},
                          const Context& context = {});
// The probability of each of data.classes.
FittedLink fit_classification(const Data& data, const LinkOptions& options = {},
                              const Context& context = {});

// Stand-ins for a censored y, whose squared error of prediction is a loss that allows for the
// censoring: each row's events less those expected of the average row, up to the last event and up
// to `count` - 1 earlier quantiles of the events' times. Their mean given X is 0 if X does not move
// the hazard, even if it moves the censoring. They are centred, and their variances sum to 1.
Array martingale_residuals(const MatrixView& y, const MatrixView& weights = {}, Index count = 3);

// The smoother takes at most most_surface_scores scores.
struct SmootherOptions {
  // In standard deviations of each score. 0 chooses each score's by leave-one-out error, and widens
  // the kernel where rows are sparse.
  double bandwidth = 0;
  std::uint64_t seed = 0;     // for subsamples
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

}  // namespace suffice
