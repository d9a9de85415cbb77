// Reduction and screening for more columns than rows. Nothing here forms a p x p matrix, and X may
// be sparse.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "suffice/slicing.hpp"
#include "suffice/training_region.hpp"
#include "suffice/validation.hpp"

namespace suffice {

// Compressed sparse columns: column j holds values[k] in row row_of[k], for k from starts[j] up to
// starts[j + 1]. Within a column the rows rise strictly.
struct SparseView {
  Index rows = 0, cols = 0;
  const Index* starts = nullptr;
  const std::int32_t* row_of = nullptr;
  const double* values = nullptr;
};

// As Data.
struct WideData {
  std::variant<MatrixView, SparseView> x;
  MatrixView y;
  MatrixView weights = {};
  std::vector<std::string> classes = {};
  // y holds the observed time, and 1 for an event or 0 if it was censored.
  bool censored = false;
  MatrixView groups = {};
};

// The scores (x - mean) components'.
Array transform(const SparseView& x, const MatrixView& mean, const MatrixView& components,
                const Context& context = {});

// The matrix N from which the Krylov sequence N, SN, SSN, ... grows. Labels always get `slices`.
enum class KrylovSeed {
  covariance,  // cov(x, y): partial least squares
  slices,      // the principal axes of the slice means: partial inverse regression
  ranks,       // cov(x, rank of y): distribution-weighted partial least squares
};

struct KrylovOptions {
  Index n_components = automatic;
  Index n_steps = automatic;  // automatic takes the least cross-validated error
  Index max_steps = 50;       // the most that automatic tries
  bool scale = true;          // give the columns unit variance first
  CrossValidation cv = {};
  KrylovSeed seed_matrix = KrylovSeed::covariance;
  Slicing slicing = {};  // for KrylovSeed::slices
};

// Its eigenvalues are the variances of the fitted values of responses of unit variance. Its rank is
// only a bound: the lesser of n - 1 and the number of columns that vary.
struct KrylovFit : Reduction {
  Index n_steps = 0;
  // After 0, 1, ... steps, as shares of the responses' variance. Empty if n_steps was given.
  std::vector<double> losses;
  // For each step, the shares of the variance of X and of the responses that it explains.
  std::vector<double> x_shares, y_shares;
  // Each column's variable importance in projection (Wold, Sjostrom & Eriksson 2001).
  std::vector<double> importance;
  // For distances(): T2 and Q in the span of the first 20 weight vectors.
  TrainingRegion region;
  // For the covariance seed and a numeric y: y is predicted by intercepts + coefficients x.
  Array coefficients;
  std::vector<double> intercepts;
};

// Cook, Li & Chiaromonte (2007).
KrylovFit fit(const KrylovOptions& options, const WideData& data, const Context& context = {});

struct AlternationOptions {
  KrylovOptions krylov = {};  // its seed matrix and slicing do not apply
  Index n_knots = 3;
  Index max_iterations = 50;
  double tolerance = 1e-3;  // on the change in the transformations of y, which have unit variance
};

// Zhu, Yin & Zhu (2010).
KrylovFit fit(const AlternationOptions& options, const WideData& data, const Context& context = {});

// Shorthands.
inline KrylovFit fit_krylov(const WideData& data, const KrylovOptions& options = {}) {
  return fit(options, data);
}
inline KrylovFit fit_alternating_inverse_regression(const WideData& data,
                                                    const KrylovOptions& options = {}) {
  return fit(AlternationOptions{options}, data);
}

enum class Screening {
  sis,                   // the absolute correlation (Fan & Lv 2008)
  sirs,                  // the mean square of cov(x, y <= t) over t (Zhu, Li, Li & Zhu 2011)
  distance_correlation,  // in O(n log n) a column (Li, Zhong & Zhu 2012)
};

struct Screened {
  std::vector<double> scores;  // for each column; 0 if it is constant
  double size = 0;             // of the sample
};

Screened screen(const WideData& data, Screening method, const Context& context = {});

}  // namespace suffice
