// What a moment method is: a kernel matrix, as a function of standardised moments.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "engines/whitening.hpp"
#include "linalg/spectrum.hpp"
#include "suffice/moment_methods.hpp"

namespace suffice {

struct Estimate {
  Spectrum spectrum;
  // For a classical method of second moments: the symmetric matrices whose squares make its
  // published statistic. Block t goes with feature t of the response (see evidence.hpp), and any
  // further blocks have no noise to first order.
  std::vector<Matrix> second_order = {};
};

// The moments of z given y through which a method sees directions.
enum class Evidence { first, second, both };

class NormalModel;
class Problem;
struct Standardized;

// A row of the table in table.cpp.
struct Method {
  enum class Response { sliced, ordered, numeric };

  std::string_view kernel;  // by which it is looked up
  const char* name = "";    // for messages
  Estimate (*estimate)(const Standardized&) = nullptr;

  // What the pass over the rows gathers.
  Response response = Response::sliced;
  MomentNeeds needs;
  Index default_slices = 0;  // 0 if y is not sliced

  // What its tests and its automatic dimension look at.
  Evidence evidence = Evidence::first;
  bool within_slices = false;       // its second moments are about each slice's own mean
  bool residuals = false;           // y is replaced by its least squares residual
  bool has_basis = false;           // a numeric y enters through polynomials or splines
  const char* classical = nullptr;  // a kernel with the same subspace, whose rule it takes

  // For a method that is more than the eigenvectors of its kernel: the whole fit.
  MomentResult (*solve)(const Problem&) = nullptr;
  std::unique_ptr<NormalModel> (*model)(const Problem&) = nullptr;  // for a likelihood
  bool inverts_slices = false;                   // each slice needs more rows than X has columns
  Index (*most)(const Standardized&) = nullptr;  // directions, if the evidence does not tell
  void (*adjust)(Method&, const MomentOptions&) = nullptr;  // the fields that depend on options
};

// Throws InvalidArgument for a kernel that is not in the table.
Method method_for(const MomentOptions& options);

// The moments of z within slices h of y, and with standardised y.
struct Standardized {
  const MomentOptions& options;
  const Moments& moments;
  const Whitening& whitening;
  const std::vector<Bin>& slices;
  const Sample* sample = nullptr;      // the rows, where they are at hand
  const SliceIds* slice_of = nullptr;  // and their slices
  bool categorical = false;
  Method method = method_for(options);
  const double* chances = nullptr;  // if the sample is only a part of the rows: see NullProblem

  // Whether the functions of y are other than the indicators of the slices.
  bool has_basis() const { return method.has_basis && !categorical; }
  Index slice_count() const { return length(moments.slices); }
  const Matrix& covariance() const { return whitening.covariance(); }  // "I" in the formulas

  double share(Index h) const;             // f_h
  Vector shares() const;                   // all of them
  Matrix means() const;                    // m_h, as rows
  Matrix weighted_means() const;           // sqrt(f_h) m_h, whose Gram matrix is SIR's kernel
  Matrix slice_covariance(Index h) const;  // V_h
  Matrix excess(Index h, const Matrix& means) const;  // V_h + m_h m_h' - I

  double response_scale() const;  // the standard deviation of y
  Vector slope() const;           // E yz
};

// How many of the method's functions of y are linearly independent.
Index contrasts(const Standardized& z);

Estimate sir(const Standardized& z);
Estimate save(const Standardized& z);
Estimate directional_regression(const Standardized& z);
Estimate phd(const Standardized& z);
Estimate cumulative_slicing(const Standardized& z);

Matrix hessian(const Standardized& z);  // pHd's kernel

// The third moments with the least squares residual of y, by a further pass over the rows.
Matrix residual_third(const Sample& sample, const Moments& moments, const Whitening& whitening);

// The variance of pHd's response or residual, as a share of y's; at least least_residual_variance.
double residual_variance(const Standardized& z);
inline constexpr double least_residual_variance = 1e-12;

// The sum of the squares of symmetric matrices.
Matrix sum_of_squares(const std::vector<Matrix>& blocks);

}  // namespace suffice
