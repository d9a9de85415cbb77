// The first factor of an estimating equation sum_i w_i psi_i (x) R[a_i] = 0, where R[.] takes away
// the conditional mean given the index u, and psi = R[g(y, u)].
#pragma once

#include <functional>
#include <memory>

#include "engines/smoother.hpp"
#include "methods/forward/refine.hpp"
#include "suffice/semiparametric.hpp"

namespace suffice {

// The K functions psi at one basis.
struct Terms {
  std::function<Matrix(Index begin, Index end)> rows;  // their values, K to a row
  // cells x K d. Entry k d + a is how fast the mean of psi_k moves with the true index's axis a.
  Matrix slopes;
  // cells x d^2, for a score (K = d) that is itself estimated: the part of `slopes` that is only
  // the product of its noise with theirs.
  Matrix noise;
};

inline Terms stored_terms(Matrix values, Matrix slopes, Matrix noise = {}) {
  return {[held = std::move(values)](Index begin, Index end) -> Matrix {
            return held.middleRows(begin, end - begin);
          },
          std::move(slopes), std::move(noise)};
}

class EstimatingFunction {
 public:
  virtual ~EstimatingFunction() = default;

  // Makes the choices that then stay fixed while the basis moves from that of `fit`.
  virtual void adapt(const Rows&, const IndexFit&) {}
  // `smoother` is on the index of `rows` along `basis`.
  virtual Terms terms(const Rows& rows, const Smoother& smoother, const Matrix& basis) const = 0;
};

using FunctionPointer = std::unique_ptr<EstimatingFunction>;

// The moments of a classical method, from the responses of the rows, which have identity
// covariance up to a factor. Without `centred`, g keeps its conditional mean.
FunctionPointer classical_function(Equation equation, bool centred);

// A caller's g: takes the basis that adapt() last saw, the present one, and the index along it.
// It returns as many columns at every call.
using Evaluator =
    std::function<Matrix(const Matrix& adapted, const Matrix& basis, const Matrix& index)>;
FunctionPointer custom_function(Evaluator g, bool centred);

// The least squares score of the responses. With `as_mave`, exactly the one that MAVE solves.
FunctionPointer mean_score(bool as_mave = false);

// The efficient score of y given the index, where rows.location holds y and its rank scores if y
// is continuous.
FunctionPointer central_score(WorkingModel model);

// The score of a model for the variance of rows.location, which holds residuals.
FunctionPointer variance_score();

}  // namespace suffice
