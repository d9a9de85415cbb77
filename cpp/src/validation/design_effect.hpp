// The sample size of grouped rows, for methods whose criteria assume independent ones.
#pragma once

#include "base/sample.hpp"
#include "linalg/matrix.hpp"
#include "suffice/validation.hpp"

namespace suffice {

// Whether some unit holds rows that are not copies of one another.
bool has_groups(const Units& units);

// How many independent rows would give the means of these columns as precisely, at worst: the size
// without groups over Kish's design effect. It lies between that size and the size of the units.
double effective_size(const Units& units, const Matrix& values);

// Makes sample.mass.size() the effective size of y, or of its ranks or classes. The covariance of y
// with a column is at least as precise, for its design effect is 1 + (m - 1) rho_x rho_y in groups
// of m rows. Without groups this is count_units().
void count_evidence(Sample& sample, const SparseView* sparse = nullptr);

}  // namespace suffice
