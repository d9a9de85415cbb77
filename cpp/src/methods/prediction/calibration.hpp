// Turning a member's values into probabilities that hold on rows which it has not seen.
#pragma once

#include "methods/prediction/link_problem.hpp"

namespace suffice {

// Sets the gain, softness and biases of a member whose transform is known, by the log loss of the
// held-out `rows`, at which its function has these values. It is Platt's (1999) scaling with a
// common slope.
void calibrate(LinkMember& member, const Matrix& values, const LinkRows& rows,
               const LinkProblem& problem);

// The member's transform of those values, and then the problem's doubt.
Matrix probabilities(const LinkMember& member, Matrix values, const LinkProblem& problem);

}  // namespace suffice
