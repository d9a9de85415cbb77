// Slices that are formed within groups of the rows, or from several columns of y.
#pragma once

#include "methods/inverse/row_problem.hpp"
#include "suffice/responses.hpp"

namespace suffice {

// Throws InvalidArgument unless y holds numbers.
void require_numbers(const Sample& sample);

// The method's slicing, with no more than 10 slices by default. Throws if it does not slice y.
SlicePlan cell_plan(const MomentOptions& method, bool categorical);

// Slices one column of y within each group g by plans(g), and returns the new group of each row.
// Rows of weight 0 are in group 0.
std::vector<Index> slice_within(const Sample& sample, Index column,
                                const std::vector<Index>& group_of,
                                const std::function<SlicePlan(Index)>& plans);

// Numbers the groups in use from 0. One of fewer than `least_rows` rows joins a neighbour.
Cells as_cells(const MomentOptions& method, const Sample& sample,
               const std::vector<Index>& group_of, double least_rows);

// The method's slices of one response, within each level.
Cells slices_within(const MomentOptions& method, const Sample& sample,
                    const std::vector<Index>& level_of);

// The method as it is applied to cells.
MomentOptions for_cells(MomentOptions method);

// y's standardised columns, for every row. Throws unless they are numbers and one of them varies.
Matrix standardised_response(const Sample& sample);

}  // namespace suffice
