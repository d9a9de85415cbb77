// Semiparametric estimators: roots of E[(g - E(g | u)) (a - E(a | u))'] = 0, for functions g(y, u)
// and a(x) and the index u. They need no condition on the distribution of X, come with standard
// errors, and take time linear in the number of rows.
#pragma once

#include <functional>
#include <vector>

#include "suffice/forward.hpp"

namespace suffice {

struct SemiparametricOptions : ForwardOptions {
  // The columns whose loadings form the identity, one for each direction. Empty chooses them.
  std::vector<Index> pivots = {};
  // The most starts to solve from. The first is `start`, if given. It does not replace the search
  // here, since the search's fit is what exposes a wrong root.
  Index n_starts = 4;
};

// Values at each row of positive weight, from y and the index u = x loadings' at those rows.
using IndexFunction = std::function<Array(const MatrixView& y, const MatrixView& u)>;

// The classical method whose moments the equation centres.
enum class Equation { sir, save, dr, phd };

// Which factors lose their conditional mean. The other loses only its overall mean: the estimate
// stays consistent, but its covariance is no longer valid.
enum class Centring { both, g, a };

struct EquationOptions {
  Equation equation = Equation::dr;
  IndexFunction g = {};  // replaces the equation's own
  MatrixView a = {};     // a row for each row of x; x itself by default
  Centring centring = Centring::both;
};

enum class WorkingModel {
  estimated,        // whatever the efficient score needs comes from the data
  homoscedastic,    // normal noise of constant variance
  heteroscedastic,  // normal noise whose variance is a function of the index
};

struct ScoreOptions {
  Target target = Target::central;  // or mean, or variance
  WorkingModel working_model = WorkingModel::estimated;
  // Either replaces the working model. For Target::central: d log f(y | u) / du.
  IndexFunction score = {};
  MatrixView variances = {};  // for Target::mean: var(y | x) at each row, up to a factor
};

// The basis whose pivot columns form the identity.
struct Loadings {
  std::vector<Index> pivots;
  Array estimate;    // d x p
  Array covariance;  // dp x dp: the sandwich covariance of the estimate, read by rows
};

enum class RootStatus {
  solved,
  not_converged,
  singular,    // the equation does not determine some direction
  wrong_root,  // another subspace fits y far better
};

// Unless the status is `solved`, the reduction is that of the best fitting start.
struct SemiparametricFit : ForwardFit {
  Loadings loadings;
  RootStatus root = RootStatus::solved;
  Index starts = 0;  // how many were tried
};

// Semi-SIR, semi-SAVE, semi-DR and semi-pHd (Ma & Zhu 2012), or the caller's own equation, by
// two-step GMM.
struct GmmOptions : SemiparametricOptions {
  EquationOptions equation = {};
};
SemiparametricFit fit(const GmmOptions& options, const Data& data, const Context& context = {});

inline SemiparametricFit fit_semiparametric(const Data& data,
                                            const SemiparametricOptions& options = {},
                                            const EquationOptions& equation = {},
                                            const Context& context = {}) {
  return fit(GmmOptions{options, equation}, data, context);
}

// The root of the efficient score for the central subspace (Ma & Zhu 2013) or the central mean
// subspace (Ma & Zhu 2014), or of the equation for the central variance subspace.
struct EfficientScoreOptions : SemiparametricOptions {
  ScoreOptions score = {};
};
SemiparametricFit fit(const EfficientScoreOptions& options, const Data& data,
                      const Context& context = {});

inline SemiparametricFit fit_efficient_score(const Data& data,
                                             const SemiparametricOptions& options = {},
                                             const ScoreOptions& score = {},
                                             const Context& context = {}) {
  return fit(EfficientScoreOptions{options, score}, data, context);
}

// For a single index: -2 log of the empirical likelihood ratio at each row of `directions`. At the
// true one it is asymptotically chi-square, on one degree of freedom less than the rank of X. It is
// infinite at a direction that the fit to y rules out, where the equation may have other roots.
std::vector<double> empirical_likelihood(const Data& data, const MatrixView& directions,
                                         const SemiparametricOptions& options,
                                         const EquationOptions& equation,
                                         const Context& context = {});
std::vector<double> empirical_likelihood(const Data& data, const MatrixView& directions,
                                         const SemiparametricOptions& options,
                                         const ScoreOptions& score, const Context& context = {});

// The sandwich for the components and bandwidth that MAVE found for Target::mean.
Loadings mave_loadings(const Data& data, const MatrixView& components,
                       const std::vector<double>& bandwidth, const std::vector<Index>& pivots = {},
                       const Context& context = {});

}  // namespace suffice
