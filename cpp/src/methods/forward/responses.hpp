// The responses that the smoother sees. Choosing them is what turns one engine into estimators of
// different subspaces: the mean subspace of enough functions of y is its central subspace.
//
// Each function takes the n x r values of y and sets the responses of `rows`, whose weights are
// set.
#pragma once

#include "methods/forward/rows.hpp"

namespace suffice {

// y itself.
void use_values(const Matrix& y, Rows& rows);

// The columns of y, if any, and every monomial of the residuals from degree 2 to `highest`. Central
// moments have the same subspace as raw ones, but the mean does not drown them.
void use_moments(const Matrix& y, const Matrix& residuals, Index highest, Rows& rows);

// An indicator for each distinct value of one column.
void use_classes(const Matrix& y, Rows& rows);

// Gaussian kernels in the scores of y's ranks. A y with few values is taken as classes.
void use_densities(const Matrix& y, Rows& rows);

// Indicators of y falling below each edge between slices. A y with few values is taken as classes.
void use_slices(const Matrix& y, Index n_slices, Rows& rows);

// Rows that are not negative and sum to 1, whose inner products form a kernel in one column y:
// class indicators if `classes` or if y has few values, else overlapping bins of its ranks.
Matrix soft_classes(const Matrix& y, const Vector& weights, bool classes);

}  // namespace suffice
