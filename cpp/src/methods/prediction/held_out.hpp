// The folds on which links are compared.
#pragma once

#include "methods/prediction/link_problem.hpp"

namespace suffice {

struct LinkFold {
  Index number = 0;           // among all the folds
  std::vector<double> train;  // a weight for each row
  std::vector<Index> test;    // rising
  std::vector<Index> places;  // of those among the split's test rows, of which they may be a sample
  Matrix scores = {};         // of all rows; empty where they are the problem's own
};

struct HeldOutRows {
  // The first of `given`, or else of the folds of `cv`, that hold out `enough` rows. There are none
  // if the units are too few.
  HeldOutRows(const LinkProblem& problem, const std::vector<Fold>& given, const CrossValidation& cv,
              std::uint64_t seed, Index enough, const Refit& refit = {});

  // One matrix, in the order of `rows`, from a matrix for each fold's test rows.
  Matrix gather(Index cols, const std::function<Matrix(const LinkFold&)>& of_fold) const;

  std::vector<LinkFold> folds;
  std::vector<Index> positions;  // in the problem, of each of `rows`
  LinkRows rows;                 // fold after fold, with their scores in the fold
};

}  // namespace suffice
