// The methods that need only moments of X within slices of y, or of X and y jointly.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "suffice/model.hpp"
#include "suffice/slicing.hpp"

namespace suffice {

// A moment method, by its name in the library's table.
struct Kernel {
  Kernel(const char* given) : name(given) {}
  bool operator==(const Kernel& other) const { return name == other.name; }
  bool operator!=(const Kernel& other) const { return name != other.name; }

  std::string name;

  static constexpr const char* sir = "sir";
  static constexpr const char* save = "save";
  static constexpr const char* sir_ii = "sir_ii";
  static constexpr const char* sir_alpha = "sir_alpha";
  static constexpr const char* directional_regression = "directional_regression";
  static constexpr const char* phd = "phd";
  static constexpr const char* phd_residual = "phd_residual";
  static constexpr const char* ols = "ols";
  static constexpr const char* cumulative_sir = "cumulative_sir";
  static constexpr const char* cumulative_save = "cumulative_save";
  static constexpr const char* cumulative_dr = "cumulative_dr";
  static constexpr const char* smoothed_sir = "smoothed_sir";  // kernel inverse regression
  static constexpr const char* smoothed_save = "smoothed_save";
  static constexpr const char* smoothed_dr = "smoothed_dr";
  static constexpr const char* expected_sir = "expected_sir";  // discretization-expectation
  static constexpr const char* expected_save = "expected_save";
  static constexpr const char* expected_dr = "expected_dr";
  static constexpr const char* hybrid_save = "hybrid_save";  // SIR with SAVE
  static constexpr const char* hybrid_phd = "hybrid_phd";    // SIR with pHd
  static constexpr const char* parametric =
      "parametric";  // parametric inverse regression; CANCOR with a spline basis
  static constexpr const char* cov_k = "cov_k";  // takes a vector y; multivariate OLS for degree 1
  static constexpr const char* iht = "iht";
  static constexpr const char* iht_residual = "iht_residual";
  static constexpr const char* pfc = "pfc";
  static constexpr const char* lad = "lad";
  static constexpr const char* core = "core";
};

// The functions of y on which X is regressed. Labels always get their indicators.
enum class Basis { polynomial, spline, slices };

// The covariance of X given y, in principal fitted components.
enum class ErrorStructure { isotropic, diagonal, unstructured };

// How a likelihood method chooses its dimension. The rule of the moment methods does not need
// normal X; the others do. The likelihood ratio tests are sequential, at level 0.05.
enum class Criterion { moments, bic, aic, likelihood_ratio };

struct MomentOptions {
  Kernel kernel = Kernel::sir;
  Index n_components = automatic;
  Slicing slicing = {};
  // From 0 to 1: how far the correlation matrix of X is moved towards the identity. Automatic
  // takes the OAS estimate (Chen, Wiesel, Eldar & Hero 2010). Any shrinkage allows n <= p.
  double shrinkage = 0;
  // For sir_alpha and the hybrids: the weight of the second moments. Automatic takes the one whose
  // subspace varies least over n_resamples bootstrap samples, or 0.5 where there are no rows.
  double alpha = 0.5;
  Index n_resamples = 200;
  std::uint64_t seed = 0;
  // For the smoothed kernels: the half-width of the window, as a share of the rows.
  double bandwidth = automatic;
  // For parametric and pfc; the degree for cov_k too.
  Basis basis = Basis::polynomial;
  Index degree = 3;
  Index n_knots = 4;
  ErrorStructure errors = ErrorStructure::unstructured;
  Criterion criterion = Criterion::moments;
};

struct Likelihood {
  double value = 0;  // the maximised log-likelihood of X given y
  double parameters = 0;
  double size = 0;  // of the sample

  double aic() const { return 2 * (parameters - value); }
  double bic() const { return std::log(size) * parameters - 2 * value; }
};

// The normal model of the reduction given y, which principal fitted components inverts to predict.
struct InverseModel {
  Array directions;  // d x p: given y, (x - mean) directions' has the identity as its covariance
  Array centres;     // slices x d: its mean in each slice
  std::vector<double> shares, values;  // of each slice: its share of the weight, and its mean y
};

struct MomentResult : Reduction {
  std::vector<double> slice_edges;  // the largest y in each slice but the last; none for classes
  std::vector<double> slice_sizes;  // the total weight in each slice
  double shrinkage = 0;             // as applied
  // Batches brought many distinct values into a range that earlier ones had made a single bin, so
  // one slice is much heavier than the rest.
  bool unbalanced = false;
  double alpha = 0;            // as applied
  Likelihood likelihood;       // for pfc, lad and core
  InverseModel inverse_model;  // for pfc with a numeric y
};

MomentResult fit(const MomentOptions& options, const Data& data, const Context& context = {});

// The edges that these options give y: for Slicing::edges, so that separate streams agree.
std::vector<double> slice_edges(const MomentOptions& options, const MatrixView& y,
                                const MatrixView& weights = {});

// The mean of y given x under the model: as Model::linear holds it, or for each row of x.
LinearPredictor linear_predictor(const InverseModel& model, const MatrixView& mean);
std::vector<double> predict(const InverseModel& model, const MatrixView& mean, const MatrixView& x,
                            const Context& context = {});

// For pfc, lad and core: the likelihood at the dimensions 0, 1, ... below `count`, as far as they
// go, and then that of the full model if it is not among them.
std::vector<Likelihood> likelihoods(const MomentOptions& options, const Data& data, Index count,
                                    const Context& context = {});

struct Summary;

// Moments gathered batch by batch, in memory that does not grow with the rows. A call that throws
// leaves the stream as it was. Copies are cheap and independent.
class MomentStream {
 public:
  explicit MomentStream(MomentOptions options);
  MomentStream(MomentOptions options, const StreamState& state);

  // Starts afresh from these rows and returns the same as suffice::fit. More batches may follow.
  MomentResult fit(const Data& data, const Context& context = {});

  // Batches may come in any order, sorted by y included, and may bring new classes.
  void add(const Data& batch, const Context& context = {});
  void merge(const MomentStream& other, const Context& context = {});

  // Throws InsufficientData while the rows so far do not determine an estimate.
  MomentResult result(const Context& context = {}) const;

  // Rows of positive weight so far, each counted by its weight if all weights are whole numbers.
  double rows() const;

  const MomentOptions& options() const { return options_; }
  // The kernel, slicing, shrinkage, basis, degree and errors must be those so far.
  void set_options(MomentOptions options);

  StreamState state() const;

 private:
  MomentOptions options_;
  std::shared_ptr<const Summary> summary_;  // null before the first batch
};

}  // namespace suffice
