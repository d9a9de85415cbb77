// The methods that sum over pairs of rows. Memory is linear in the rows.
#pragma once

#include <cstdint>

#include "suffice/reduction.hpp"
#include "suffice/slicing.hpp"

namespace suffice {

// Contour regression. An automatic dimension is that of directional regression.
struct ContourOptions {
  Index n_components = automatic;
  // Simple: keeps the pairs closest in y, exactly, for any number of rows. General: those with the
  // least variance of y in a tube around their line; above 512 rows, within random groups of rows.
  bool general = false;
  double share = 0.05;   // of the pairs that are kept
  Index tube_rows = 10;  // the rows in an average tube
  std::uint64_t seed = 0;
};

Reduction fit(const ContourOptions& options, const Data& data, const Context& context = {});

// The Fourier method for normal X.
struct FourierOptions {
  Index n_components = automatic;
  bool mean_only = false;        // the central mean subspace, not the central one
  double predictor_scale = 0.1;  // the variance of the frequencies for whitened X
  double response_scale = 1;     // and for the standardised rank of y
  Index group_rows = 4096;       // more rows are paired within random groups of about this size
  std::uint64_t seed = 0;
};

Reduction fit(const FourierOptions& options, const Data& data, const Context& context = {});

// Directional regression from the differences of all pairs of rows, in O(n^2). It equals the moment
// form, which is the one to use, and which it takes above 10,000 rows or 50 slices.
struct PairwiseDirectionalOptions {
  Index n_components = automatic;
  Slicing slicing = {};
};

Reduction fit(const PairwiseDirectionalOptions& options, const Data& data,
              const Context& context = {});

// The sample distance correlation of the rows of x and y. Above 16,384 rows it is estimated from
// the pairs within random groups of rows.
double distance_correlation(const MatrixView& x, const MatrixView& y, std::uint64_t seed = 0,
                            const Context& context = {});

}  // namespace suffice
