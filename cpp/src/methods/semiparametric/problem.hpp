// What every semiparametric estimator does around its equation: it finds a consistent pilot with
// the forward methods' search, solves from there, and checks the root against the pilot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "methods/forward/dimension.hpp"
#include "methods/forward/problem.hpp"
#include "methods/semiparametric/loadings.hpp"
#include "methods/semiparametric/thinning.hpp"

namespace suffice {

class EquationProblem {
 public:
  EquationProblem(const Data& data, const SemiparametricOptions& options, const std::string& method,
                  const Context& context);

  // One of these sets the responses, the pilot and the estimating function.
  void set_up(const EquationOptions& equation);
  void set_up(const ScoreOptions& score);

  SemiparametricFit fit();
  std::vector<double> empirical_likelihood(const MatrixView& directions);
  // The sandwich at the caller's start, which solves MAVE's equation at that bandwidth.
  // If the rows are a `part` of those fitted, they need that much `widening` of it.
  Loadings mave_loadings(const std::vector<double>& bandwidth, const ThinnedRows* part,
                         double widening);

 private:
  Rows& rows() { return forward_.rows(); }
  System system() { return {rows(), *function_, counts_, instruments_, centre_instruments_}; }
  Matrix kept_rows(const MatrixView& values, const char* name) const;

  void set_up_density(WorkingModel model);
  void set_up_mean(WorkingModel model, const MatrixView& known);
  void set_up_variance();
  void use_function(const IndexFunction& g, const char* name, Target target, bool centred);
  void find_pilot(Index dimension);
  Vector weight_by_precision(Index dimension, bool own_index);
  void weight_unless_worse(bool own_index);

  IndexFit prepared(const Matrix& basis);
  Root solve_from(IndexFit start);
  double excess(const Matrix& basis, const Matrix& other);
  RootStatus judge(const Root& root);
  Root find_root(SemiparametricFit& result);

  SemiparametricOptions options_;
  ForwardProblem forward_;
  Chart chart_;
  RefineOptions refinement_;
  Index dimension_;  // as asked for
  Matrix start_;     // the caller's, whitened
  Vector counts_;
  Matrix instruments_;
  bool centre_instruments_ = true;
  FunctionPointer function_;
  std::optional<Search> search_;
  std::optional<ChosenDimension> pilot_;
};

}  // namespace suffice
