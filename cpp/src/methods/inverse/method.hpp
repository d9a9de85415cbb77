// What a moment method is: a kernel matrix, as a function of standardised moments.
#pragma once

#include <functional>
#include <vector>

#include "engines/whitening.hpp"
#include "linalg/spectrum.hpp"
#include "suffice/moment_methods.hpp"

namespace suffice {

// The moments of z within slices h of y, and with standardised y.
struct Standardized {
  const MomentOptions& options;
  const Moments& moments;
  const Whitening& whitening;
  const std::vector<Bin>& slices;
  const Sample* sample = nullptr;      // the rows, where they are at hand
  const SliceIds* slice_of = nullptr;  // and their slices

  Index slice_count() const { return length(moments.slices); }
  const Matrix& covariance() const { return whitening.covariance(); }  // "I" in the formulas

  double share(Index h) const;             // f_h
  Matrix means() const;                    // m_h, as rows
  Matrix weighted_means() const;           // sqrt(f_h) m_h, whose Gram matrix is SIR's kernel
  Matrix slice_covariance(Index h) const;  // V_h
  Matrix excess(Index h, const Matrix& means) const;  // V_h + m_h m_h' - I

  double response_scale() const;  // the standard deviation of y
  Vector slope() const;           // E yz
};

struct Estimate {
  Spectrum spectrum;
  // The evidence for the dimension: matrices that vanish outside the subspace, but for noise.
  Matrix first_order = {};  // rows of first moments, one per degree of freedom or slice
  std::vector<Matrix> second_order = {};  // symmetric blocks of second moments
};

// To first order, second_order is the average over rows of g (x) (zz' - I), for a vector g that
// depends on the row's slice or residual. This describes g.
struct Contrast {
  double size = 0;  // E |g|^2
  double rank = 1;  // (E |g|^2)^2 / E (g'g*)^2, for an independent copy g*
  std::function<double(Index, Index)> between_slices = {};  // g'g* for two slices; if empty, then
  Vector slope = {};                                        // g = standardised y - slope'z
};

struct Method {
  enum class Response { sliced, ordered, numeric };

  const char* name;
  Response response;
  MomentNeeds needs;
  Index default_slices;  // 0 if y is not sliced
  Estimate (*estimate)(const Standardized&);
  Contrast (*contrast)(const Standardized&);  // null for a method of first moments
};

Method method_for(const MomentOptions& options);

Estimate sir(const Standardized& z);
Estimate save(const Standardized& z);
Estimate sir_alpha(const Standardized& z);
Estimate directional_regression(const Standardized& z);
Estimate ols(const Standardized& z);
Estimate phd(const Standardized& z);
Estimate cumulative_slicing(const Standardized& z);

Contrast slice_contrast(const Standardized& z);
Contrast phd_contrast(const Standardized& z);
Contrast cumulative_contrast(const Standardized& z);

// The sum of the squares of symmetric matrices.
Matrix sum_of_squares(const std::vector<Matrix>& blocks);

}  // namespace suffice
