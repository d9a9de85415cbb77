// The inner loops of sums over pairs of rows.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

inline constexpr Index pair_tile = 64;  // a square tile of doubles fills the first-level cache

// What is made of a squared distance q: exp(-q), its root, or q itself.
enum class Profile { gaussian, distance, squared_distance };

// Entry (i, j) is scale * profile(|a_i - b_j|^2), times f_i'g_j if there are features.
struct PairTile {
  Index rows, cols, dimension, features;
  const double* left;   // column i is (a_i, f_i), in rows of pair_tile
  const double* right;  // and so for (b_j, g_j)
  Profile profile;
  double scale;
  double* values;                  // pair_tile square; columns are written up to a multiple of 16
  bool multiply;                   // the entries multiply those already there
  double *row_sums, *column_sums;  // added to, unless null; padding must have features of 0
};

template <Level>
void fill_pair_tile(const PairTile& tile);

// Writes the squared distances, and lowers least[i] to the least in row i. reached[i] says whether
// the tile holds that value. With skip_own, entry (i, i) does not count.
template <Level>
void lower_to_nearest(const PairTile& tile, bool skip_own, double* least, bool* reached);

// For the line through row i and each earlier row: the sums of each of three series over the rows
// within a squared distance `radius` of it.
struct TubeSums {
  Index i, size;            // a multiple of 8, to which all rows are padded
  const double* distances;  // squared, between all rows
  Index stride;             // of those
  double radius;
  const double* series;  // three rows
};

// Writes three sums for each earlier row.
template <Level>
void sum_over_tubes(const TubeSums& tubes, double* sums);

}  // namespace suffice::simd
