// Weighted central moments of the rows, overall and by slice, and how two sets of them combine.
#pragma once

#include <vector>

#include "base/sample.hpp"
#include "engines/frame.hpp"
#include "engines/powers.hpp"

namespace suffice {

// The variables are the columns of X, followed by y if `response` is set, or else by the monomials
// of y up to `degree`.
struct MomentNeeds {
  enum class Third { none, by_response, by_all };

  bool slice_scatter = false;
  bool response = false;
  Third third = Third::none;
  Index degree = 0;

  // How many variables follow the columns of X.
  Index extras(Index responses) const {
    return degree > 0 ? Monomials(responses, degree).size() : Index{response};
  }

  // How many matrices of third moments that makes.
  Index thirds(Index variables) const {
    return third == Third::by_all ? variables : third == Third::by_response;
  }
};

struct Group {
  double weight = 0;
  Vector mean;     // in the frame's coordinates
  Matrix scatter;  // sum of w (a - mean)(a - mean)'; empty if not needed

  // The pairwise update of Chan, Golub & LeVeque (1979).
  void merge(const Group& other);
};

struct Moments {
  Index predictors = 0;
  Frame frame;
  Powers powers;
  Mass mass;
  Group total;
  std::vector<Group> slices;
  // For each of the last third.size() variables k: sum of w a_k a a', with a centred.
  std::vector<Matrix> third;
  Vector precision;  // the relative rounding error of each variable as it was given
  Vector error;      // what changes of frame may have added to the diagonal of the scatter

  Index variables() const { return total.mean.size(); }

  // The mean of the variables in their own units.
  Vector mean() const;

  // The variance that rounding alone could give each coordinate.
  Vector noise() const;

  // Makes `third` this long, taking the third moments that it lacks as 0.
  void widen_third(Index count);

  // Joins slices: slice s becomes part of slice target[s] of `count`.
  void regroup(const std::vector<Index>& target, Index count);

  // Expresses the moments through other substitutions.
  void change_frame(const std::vector<Substitution>& substitutions);

  // Adds the rows of `other`, which has the same variables, substitutions and slices.
  void merge(Moments other);
};

// What must be added to sum of w (c'a) a a', with a centred, if every a is moved by `shift`.
Matrix third_moment_shift(const Group& total, const Vector& c, const Vector& shift);

}  // namespace suffice
