// The inverse regression methods that need the rows, and not only their moments.
#pragma once

#include <cstdint>
#include <vector>

#include "suffice/moment_methods.hpp"

namespace suffice {

struct ChiSquare {
  double statistic = 0, freedom = 0;
  double corrected = statistic;  // closer to the chi-square law in small samples
};

struct TestedReduction : Reduction {
  // The tests of d = k against d > k, for k = 0, 1, ...: as many as were asked for or needed.
  std::vector<ChiSquare> tests;
};

// The inverse regression estimator. Automatic slicing takes 1 + n / (10 p) slices, from 2 to 10.
struct IreOptions {
  Index n_components = automatic;
  Slicing slicing = {};
  Index n_tests = 0;
};

TestedReduction fit(const IreOptions& options, const Data& data, const Context& context = {});

// The test that the subspace involves only the columns `kept`: given its dimension or, if
// n_components is automatic, whatever that is.
ChiSquare coordinate_test(const IreOptions& options, const Data& data,
                          const std::vector<Index>& kept, const Context& context = {});

// The first `count` tests of the dimension for Kernel::iht or iht_residual, for any X.
std::vector<ChiSquare> iht_tests(const MomentOptions& options, const Data& data, Index count,
                                 const Context& context = {});

// Principal Hessian directions from a least squares quadratic. An automatic dimension is that of
// pHd on residuals.
struct QuadraticPhdOptions {
  Index n_components = automatic;
};

Reduction fit(const QuadraticPhdOptions& options, const Data& data, const Context& context = {});

// The least squares slopes within k-means clusters of whitened X. Automatic takes n / (20 p)
// clusters, but at most 20 and 2p.
struct ClusterOlsOptions {
  Index n_components = automatic;
  Index n_clusters = automatic;
  std::uint64_t seed = 0;
  Index n_tests = 0;
};

TestedReduction fit(const ClusterOlsOptions& options, const Data& data,
                    const Context& context = {});

}  // namespace suffice
