// The estimating-equation engine: Gauss-Newton steps, two-step GMM and the sandwich.
//
// In the orthonormal frame [B, Q] a neighbour of B is B + Q C: an identity block above the free
// values C, with pivots that are perfectly conditioned. With r = R[Q'z] and the slopes D of psi,
// the moments m = sum w psi (x) R[a] have the derivative -J, J = sum w D (x) R[a] r'.
#pragma once

#include <optional>

#include "methods/semiparametric/equation.hpp"

namespace suffice {

struct System {
  const Rows& rows;
  EstimatingFunction& function;
  Vector counts = {};       // the observations that each row stands for; empty if 1
  Matrix instruments = {};  // a(x), whitened; empty for a = x
  bool centre_instruments = true;
  double adaptivity = 0.05;
};

// An estimate with its uncertainty. C is read by columns: entry a (p - d) + j turns axis a to Q_j.
struct Root {
  IndexFit fit;
  Matrix complement;  // Q
  Matrix covariance;  // of C
  bool singular = false;
};

// Iterates from `start`, whose stretch sets the bandwidth, and to which the function is adapted.
Root solve_equation(const System& system, IndexFit start, const RefineOptions& options);

// The sandwich at a basis that stays where it is.
Root sandwich_at(const System& system, IndexFit fit, const RefineOptions& options);

// Each observation's share in the Newton step from that basis: a row for each unit.
Matrix influences_at(const System& system, IndexFit fit, const RefineOptions& options);

// For a few rows. Not finite if the matrix is singular.
Matrix small_inverse(const Matrix& square);

}  // namespace suffice
