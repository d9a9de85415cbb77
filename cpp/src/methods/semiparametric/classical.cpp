// Estimating functions that are fixed in advance: those of the classical methods, and the caller's.
//
// A classical kernel is made of the moments of x (SIR) or of xx' (SAVE, DR, pHd) with functions
// g(y). Split x into the index u and the rest v: R[uu'] is 0, and R[uv'] = u R[v]'. So with a = x
// the moments that move with the basis are those of R[g] and of u R[g] (Ma & Zhu 2012).
#include <cmath>
#include <utility>

#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/semiparametric/curves.hpp"
#include "methods/semiparametric/equation.hpp"

namespace suffice {
namespace {

// cells x q d, in the order of Terms::slopes.
Matrix slopes_by_term(const LocalFits& fits) {
  const Index d = fits.design().regressors, q = fits.design().responses;
  Matrix slopes(fits.anchors(), q * d);
  for (Index cell = 0; cell < fits.anchors(); ++cell) {
    const double* held = fits.slopes(cell).data();
    for (Index k = 0; k < q; ++k) {
      for (Index a = 0; a < d; ++a) slopes(cell, k * d + a) = held[a * q + k];
    }
  }
  return slopes;
}

// Each row of `values`, followed by its products with each axis of that row's index. The index is
// bounded, so that a few remote rows do not make up the whole equation.
Matrix with_index(const ConstMatrixRef& values, const ConstMatrixRef& index) {
  const Index q = values.cols(), d = index.cols();
  const double reach = 3 * static_cast<double>(d);
  Matrix result(values.rows(), q * (d + 1));
  for (Index i = 0; i < values.rows(); ++i) {
    const double* u = index.data() + i * index.outerStride();
    const double* __restrict row = values.data() + i * values.outerStride();
    double* __restrict out = &result(i, 0);
    double radius = 0;
    for (Index a = 0; a < d; ++a) radius += u[a] * u[a];
    const double shrink = 1 / std::sqrt(1 + radius / reach);
    for (Index a = 0; a <= d; ++a, out += q) {
      const double factor = a == 0 ? 1 : shrink * u[a - 1];
      for (Index k = 0; k < q; ++k) out[k] = factor * row[k];
    }
  }
  return result;
}

class Classical : public EstimatingFunction {
 public:
  Classical(Equation equation, bool centred) : equation_(equation), centred_(centred) {}

  // SAVE centres the index within y: its functions are m = E(u | y) and g (u - m). Regressions on
  // g express both through those of DR.
  void adapt(const Rows& all, const IndexFit& fit) override {
    if (equation_ != Equation::save) return;
    const Subsample rows(all, 20000, 0);
    const Index q = rows->responses.cols(), d = fit.basis.cols();
    const Matrix g = standardised(rows->responses, rows->weights);
    const Matrix weighted = (rows->weights / rows->weights.sum()).asDiagonal() * g;
    const Matrix of_index = product(weighted.transpose(), rows->index(fit.basis));
    const Matrix means = product(g, of_index);
    combination_ = Matrix::Zero(q * (d + 1), d + q * d);
    combination_.topLeftCorner(q, d) = of_index;
    combination_.bottomRightCorner(q * d, q * d).setIdentity();
    for (Index a = 0; a < d; ++a) {
      combination_.block(0, d + a * q, q, q) =
          -product(weighted.transpose(), means.col(a).asDiagonal() * g);
    }
  }

  Terms terms(const Rows& rows, const Smoother& smoother, const Matrix& basis) const override {
    Curves curves(smoother, rows.responses);
    Matrix slopes = slopes_by_term(curves.sharp);
    if (centred_) {
      curves.centre_again();
      const Vector weights = steadying_weights(smoother, curves.variances());
      slopes = weights.asDiagonal() * slopes;
      for (Index i = 0; i < rows.size(); ++i)
        curves.residuals.row(i) *= weights[smoother.cells()[i]];
    }
    Matrix values = centred_ ? std::move(curves.residuals) : Matrix(rows.responses);
    if (equation_ == Equation::sir) return stored_terms(std::move(values), std::move(slopes));

    slopes = with_index(slopes, smoother.anchors());
    if (equation_ == Equation::save) {
      const Index d = basis.cols();
      Matrix by_axis = Matrix::Zero(combination_.rows() * d, combination_.cols() * d);
      for (Index k = 0; k < by_axis.rows(); ++k) {
        for (Index l = k % d; l < by_axis.cols(); l += d)
          by_axis(k, l) = combination_(k / d, l / d);
      }
      slopes = product(slopes, by_axis);
    }
    auto block = [this, &smoother, held = std::move(values)](Index begin, Index end) {
      const Matrix all = with_index(held.middleRows(begin, end - begin),
                                    smoother.index().middleRows(begin, end - begin));
      return combination_.size() > 0 ? product(all, combination_) : all;
    };
    return {std::move(block), std::move(slopes), {}};
  }

 private:
  Equation equation_;
  bool centred_;
  Matrix combination_;
};

class Custom : public EstimatingFunction {
 public:
  Custom(Evaluator g, bool centred) : g_(std::move(g)), centred_(centred) {}

  void adapt(const Rows&, const IndexFit& fit) override { adapted_ = fit.basis; }

  // The local slope of g(y, u) also holds its own derivative in u, which the basis does not feel.
  Terms terms(const Rows& rows, const Smoother& smoother, const Matrix& basis) const override {
    const Index d = basis.cols();
    Matrix values = g_(adapted_, basis, smoother.index());
    const Index q = values.cols();
    const Scaling scaling(values, rows.weights);
    values.rowwise() -= scaling.centre.transpose();
    Curves curves(smoother, values);
    curves.centre_again();
    Matrix slopes = slopes_by_term(curves.sharp);
    const auto shifted = [&](Index axis, double step) {
      Matrix index = smoother.index();
      index.col(axis).array() += step;
      return g_(adapted_, basis, index);
    };
    for (Index a = 0; a < d; ++a) {
      const double step = 0.1 * smoother.bandwidth()[a];  // wide enough to see a jump
      const Matrix own = (shifted(a, step) - shifted(a, -step)) / (2 * step);
      const LocalFits means = Curves(smoother, own).sharp;
      for (Index cell = 0; cell < slopes.rows(); ++cell) {
        for (Index k = 0; k < q; ++k) {
          slopes(cell, k * d + a) -= means.value(cell, d, &smoother.anchors()(cell, 0), k);
        }
      }
    }
    return stored_terms(std::move(centred_ ? curves.residuals : values), std::move(slopes));
  }

 private:
  Evaluator g_;
  bool centred_;
  Matrix adapted_;
};

}  // namespace

FunctionPointer classical_function(Equation equation, bool centred) {
  return std::make_unique<Classical>(equation, centred);
}

FunctionPointer custom_function(Evaluator g, bool centred) {
  return std::make_unique<Custom>(std::move(g), centred);
}

}  // namespace suffice
