// What the methods that read the rows themselves start from.
#pragma once

#include "engines/white_rows.hpp"
#include "methods/inverse/variants.hpp"
#include "suffice/row_methods.hpp"

namespace suffice {

// Checked rows with one varying response, and their whitening. The data must outlive it.
struct RowProblem {
  RowProblem(const char* name, Index n_components, const Data& data, bool needs_numbers,
             WildCells wild = WildCells::refuse);

  Sample sample;
  Whitening whitening;
};

// Throws unless n_components is automatic, or from 1 to `most`. `limit` says what sets `most`.
void require_components(const char* name, Index n_components, Index most, const std::string& limit);

// Problem::choose, by the rule of a moment method on these rows, for another method's directions.
Choice choose_by(const MomentOptions& options, const Sample& sample, const Proposal& propose);

// A kernel's leading eigenvectors, chosen so, and the reduction onto them.
Choice choose_like(Kernel kernel, Index n_components, const RowProblem& problem,
                   const Spectrum& spectrum);
Reduction reduce_like(Kernel kernel, Index n_components, const RowProblem& problem,
                      const Spectrum& spectrum);

// If z.sample has groups: the test with Rao and Scott's (1984) correction, by how much more noise
// the groups give the first moments after k directions than independent rows would.
ChiSquare allow_for_groups(const ChiSquare& test, const Standardized& z, Index k);

// Runs test(0), test(1), ... below `most`: `n_tests` of them, and as many more as an automatic
// dimension needs. Returns that dimension, or n_components.
Index test_sequentially(Index n_components, Index n_tests, Index most, double size,
                        const std::function<ChiSquare(Index)>& test, std::vector<ChiSquare>& tests);

// For rows with these weights, among all those of `mass`: the share of one observation in each.
Eigen::ArrayXd unit_shares(const Vector& weights, const Mass& mass);

// A test whose statistic has this normal score, so that its corrected form is chi-square.
ChiSquare with_score(double statistic, double freedom, double score);

// The least squares slopes within groups of the rows. Groups too small for one are left out if they
// are clusters, and are otherwise an error.
TestedReduction grouped_ols(const RowProblem& problem, const std::vector<Index>& group_of_row,
                            bool clusters, Index n_components, Index n_tests);
// The same for the slices of z, whose moments include y.
TestedReduction slopes_within(const Standardized& z, bool clusters, Index n_tests);

}  // namespace suffice
