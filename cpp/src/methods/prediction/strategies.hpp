// The ways to fit one member of a link.
#pragma once

#include "engines/kernel_metric.hpp"
#include "methods/prediction/link_problem.hpp"

namespace suffice {

// With `tune` it chooses its settings on these rows, and keeps them for later calls without.
using LinkStrategy = std::function<LinkMember(const LinkRows& rows, bool tune)>;

// By weighted least squares, for the columns of rows.y.
LinkStrategy linear_strategy();
LinkStrategy surface_strategy(double bandwidth, std::uint64_t seed);
LinkStrategy kernel_strategy(std::uint64_t seed);
// rows.y holds one response, and then its derivative by each score.
LinkStrategy gradient_strategy();
inline constexpr Index most_rows_with_gradients = 1000;

// Multinomial logistic regression. rows.y holds the classes' positions.
LinkStrategy logistic_strategy(Index classes);

// For counts or survival: `least_squares` on the working response of Fisher scoring, from the fit
// of a generalised linear model. An empty strategy gives that model itself.
LinkStrategy scoring_strategy(const LinkProblem& problem, LinkStrategy least_squares);

// A network on all rows, with raw outputs, and their values for the held-out rows.
struct HeldOutRows;
std::pair<LinkMember, Matrix> network_member(const LinkProblem& problem, const HeldOutRows& held,
                                             const LinkOptions& options);

// The ridge with the highest marginal likelihood for a linear model. x and y are centred, and their
// rows scaled by the roots of weights with mean 1. `products` is x'x.
double likeliest_ridge(const Matrix& products, const Matrix& x, const Matrix& y);

inline bool is_indicator(const Matrix& y) { return ((y.array() == 0) || (y.array() == 1)).all(); }

// Each response over its standard deviation, but for indicators, which are left as they are.
LinkRows comparable_responses(LinkRows rows);

// The settings of a kernel machine on these scores, for distances between centred scores.
KernelMetric tuned_metric(const LinkRows& rows, std::uint64_t seed);

// As many centres as let a row be predicted in about 2 microseconds, and a fit take about a second.
Index affordable_centres(Index rows, Index inputs, Index outputs);

LinkMember kernel_member(const LinkRows& rows, const KernelMetric& metric);

// count x scores: the combinations along which a kernel machine varies most.
Matrix leading_projection(const LinkRows& rows, Index count, std::uint64_t seed);

}  // namespace suffice
