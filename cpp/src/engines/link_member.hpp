// The steps of FittedLink::evaluate, which fitting also takes one at a time. They are defined in
// the scoring library.
#pragma once

#include "suffice/link.hpp"

namespace suffice {

// The values of the member's function, before its transform, for rows of `d` scores. `room` holds
// projection.rows numbers for each row.
void evaluate_function(const LinkMember& member, const double* scores, Index d, Index rows,
                       Index outputs, double* out, double* room) noexcept;

// These change one row's values in place.
void apply_transform(const LinkMember& member, double* values, Index outputs) noexcept;
void apply_doubt(const std::vector<double>& doubt, double* values) noexcept;

void validate_member(const LinkMember& member, Index d, Index outputs);

}  // namespace suffice
