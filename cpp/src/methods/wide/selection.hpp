// What the sparse estimators share: from working responses, through a path, to a set of columns.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "methods/wide/complexity.hpp"
#include "methods/wide/path.hpp"
#include "methods/wide/tails.hpp"

namespace suffice {

// Criteria that differ by less are tied, and the earlier stands.
inline constexpr double tie_margin = 1e-6;

// Throws InvalidArgument unless the options suit so many columns.
void validate(const SparseOptions& options, Index columns);

// Those that are not constant, rising.
ColumnList varying_among(const ColumnList& given, const Columns& columns);

// Columns that are linearly independent, the forced ones first and each part rising.
struct Subset {
  ColumnList columns;
  Matrix whitener;                 // Z_columns whitener is orthonormal
  std::vector<double> surcharges;  // what each costs for its outliers

  double surcharge() const;
  // From Z'T, the coordinates of T in that orthonormal basis.
  Matrix explained(const Matrix& cross) const;
};

// Backward elimination: the first k columns remain when k do, and have misfits[k].
struct Elimination {
  ColumnList columns;
  std::vector<double> misfits;  // n log of Wilks' lambda, and surcharges; infinite if k is too low
};

class Selection {
 public:
  // The columns must have been measured.
  Selection(const Columns& columns, double size, const SparseOptions& options, std::string method,
            Tails tails = {});

  const ComplexityPenalty& complexity() const { return complexity_; }
  Pool& pool() { return pool_; }
  const ColumnList& forced() const { return forced_; }  // those that vary
  Index most() const { return most_; }

  // With the forced columns, and without any that earlier ones explain.
  Subset independent(ColumnList columns);

  // Sets the surcharges by the residuals of unit `responses` from these columns. Returns whether
  // any criterion may have changed.
  bool allow_for_residuals(const ColumnList& columns, const Matrix& responses);

  // At least `least` columns remain.
  Elimination eliminate(const Subset& subset, const Matrix& explained, const Matrix& totals,
                        Index least) const;
  Elimination eliminate(const ColumnList& columns, const WorkingResponses& responses, Index least);
  // Its best stage if each column has so many coefficients; empty if it has none.
  ColumnList best_stage(const Elimination& elimination, Index coefficients) const;

  // The criterion of these columns for fixed responses.
  double value(const ColumnList& columns, const WorkingResponses& responses);

  // Combinations of `values` whose noise is uncorrelated and of one variance. `shown` says whether
  // the noise is part of the values.
  WorkingResponses with_noise(const Matrix& values, const Matrix& noise, bool shown) const;

  // A quick path on which the `known` columns are not penalised.
  std::vector<Knot> explore(const WorkingResponses& responses, const ColumnList& known);

  // The criterion of some columns; lower is better.
  using Judge = std::function<double(const ColumnList&)>;

  // The path under the options' penalty, and the best columns on it. `known` is the best set so
  // far, from which the adaptive lasso takes its weights. The result's reduction is left empty.
  SparseFit choose(const WorkingResponses& responses, const ColumnList& known, Index least,
                   const Judge& judge);

  // Completes the result of choose() with `directions`, a column for each, in the `used` columns.
  void finish(SparseFit& fit, const ColumnList& used, const Matrix& directions,
              const Vector& eigenvalues, Index dimension);

  [[noreturn]] void fail_on_too_few_columns(Index d) const;

 private:
  double value(const Elimination& elimination, Index count, Index coefficients) const;
  double surcharge(Index column);
  PathPlan final_plan(const WorkingResponses& responses, const ColumnList& known);

  const SparseOptions& options_;
  std::string method_;
  double size_;
  ColumnList forced_;
  Index deepest_, most_;  // the most columns on a path, and in the result
  Pool pool_;
  ComplexityPenalty complexity_;
  Tails tails_;
  std::map<Index, double> surcharges_;
};

}  // namespace suffice
