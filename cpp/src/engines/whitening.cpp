#include "engines/whitening.hpp"

#include "engines/orientation.hpp"
#include "engines/suspect_columns.hpp"
#include "linalg/product.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

// Each pass resolves another three digits or more; a column still in doubt is then left out.
constexpr int most_passes = 6;

Matrix predictor_covariance(const Moments& moments) {
  const Index p = moments.predictors;
  return moments.total.scatter.topLeftCorner(p, p) / moments.total.weight;
}

Substitution substitution_for(const InverseCholesky& factor, Index variables) {
  Substitution step{factor.doubtful, Matrix::Zero(length(factor.doubtful), variables)};
  step.terms.leftCols(factor.residuals.cols()) = factor.residuals;
  for (Index k = 0; k < length(step.columns); ++k) step.terms(k, step.columns[k]) = 0;
  return step;
}

// The oracle approximating shrinkage of the correlation matrix of the columns that vary.
double estimate_shrinkage(const Matrix& covariance, const Vector& noise, double size) {
  const auto varies = covariance.diagonal().array() > noise.array();
  const Vector scale = varies.select(covariance.diagonal().cwiseSqrt().cwiseInverse(), 0);
  const double p = static_cast<double>(varies.count());
  const double squares = (scale.asDiagonal() * covariance * scale.asDiagonal()).squaredNorm();
  return squares > p ? std::min(1.0, (squares + p * p) / ((size + 1) * (squares - p))) : 1;
}

// Returns the columns to leave out.
std::vector<Index> check_wild_cells(const Sample& sample, const Moments& moments, WildCells rule) {
  std::vector<Index> idle;
  for (const WildColumn& wild : find_wild_columns(sample, moments)) {
    if (rule != WildCells::refuse && !wild.matters) idle.push_back(wild.column);
    if (rule == WildCells::tolerate || !wild.matters) continue;
    fail("X holds ", sample.x(wild.row, wild.column), " in ", sample.x.describe_column(wild.column),
         ", row ", wild.row, wild.count > 1 ? message(", one of ", wild.count, " such cells") : "",
         ", while the column's other values lie between ", wild.low, " and ", wild.high,
         ". They are related to y, and would be lost beside it. Correct it, or drop its row; if it "
         "is a code for a missing value, impute it. Encoder bounds such values.");
  }
  return idle;
}

[[noreturn]] void fail_on_too_few_rows(Index rows, Index cols, std::string_view method) {
  fail<InsufficientData>(
      method,
      " inverts the covariance of X, and would fit pure noise perfectly with n_samples=", rows,
      " for ", counted(cols, "column", "columns"),
      ". For wide data use SparseSIR or SparseMAVE if few columns matter, and Krylov or "
      "AlternatingInverseRegression if many do. Or screen the columns first with SIS, SIRS or "
      "DCSIS, or use shrinkage, as in SIR(shrinkage=\"auto\").");
}

}  // namespace

void require_more_rows(Index rows, Index cols, double shrinkage, std::string_view method) {
  if (rows == 1) fail<InsufficientData>(method, " cannot fit one row (n_samples=1).");
  if (rows <= cols && shrinkage == 0) fail_on_too_few_rows(rows, cols, method);
}

Conditioned condition(const Sample& sample, const Slices* slices, const MomentNeeds& needs,
                      double shrinkage, std::optional<Moments> earlier, WildCells wild) {
  const Index p = sample.cols();
  std::vector<Substitution> substitutions;
  if (earlier) substitutions = earlier->frame.substitutions;
  std::vector<Index> idle;
  for (int pass = 1;; ++pass) {
    Moments moments = accumulate(sample, slices, needs, substitutions);
    if (pass == 1 && !sample.derived) idle = check_wild_cells(sample, moments, wild);
    if (earlier) {
      earlier->change_frame(substitutions);
      moments.merge(*earlier);
    }
    if (shrinkage != 0 || moments.mass.count <= p) return {std::move(moments), std::nullopt};
    Vector noise = moments.noise().head(p);
    if (length(idle) < p) noise(idle).setConstant(HUGE_VAL);
    InverseCholesky factor = inverse_cholesky(predictor_covariance(moments), noise);
    if (factor.doubtful.empty() || pass == most_passes)
      return {std::move(moments), std::move(factor)};
    substitutions.push_back(substitution_for(factor, moments.variables()));
  }
}

Whitening::Whitening(const Moments& moments, double shrinkage, std::string_view method,
                     std::optional<InverseCholesky> factor)
    : frame_(moments.frame),
      frame_covariance_(predictor_covariance(moments)),
      shrinkage_(shrinkage) {
  const Index p = moments.predictors, rows = moments.mass.count;
  require_more_rows(rows, p, shrinkage, method);
  for (Substitution& step : frame_.substitutions) step.terms.conservativeResize(Eigen::NoChange, p);
  mean_ = moments.mean().head(p);
  Vector noise = moments.noise().head(p);
  if (!factor) {
    if (shrinkage == automatic) {
      shrinkage_ = estimate_shrinkage(frame_covariance_, noise, moments.mass.size());
    }
    Matrix shrunk = (1 - shrinkage_) * frame_covariance_;
    shrunk.diagonal() = frame_covariance_.diagonal();
    factor = inverse_cholesky(shrunk, noise);
  }
  adopt(std::move(*factor));
  Matrix in_x;
  if (!frame_.substitutions.empty()) {
    frame_.leave(in_x = frame_covariance_);
    in_x.transposeInPlace();
    frame_.leave(in_x);
  }
  const Matrix& of_x = frame_.substitutions.empty() ? frame_covariance_ : in_x;
  scale_ = of_x.diagonal().cwiseMax(0).cwiseSqrt();
  // The last of a set of rounded proportions is left out, as the last of an exact set is.
  while (const std::optional<Index> last =
             shrinkage == 0 ? find_rounded_total(map(), mean_, of_x) : std::nullopt) {
    if (noise(*last) == HUGE_VAL) break;
    for (Index j = 0; j < p; ++j) {
      if (j == *last || whitener_.row(j).isZero(0)) noise(j) = HUGE_VAL;
    }
    adopt(inverse_cholesky(frame_covariance_, noise));
  }
  if (rank() == 0) fail<InsufficientData>("Every column of X is constant.");
  if (shrinkage == 0 && rank() + 1 >= rows) fail_on_too_few_rows(rows, p, method);
  covariance_ = shrinkage == 0 ? Matrix::Identity(rank(), rank()) : of_scatter(frame_covariance_);
}

void Whitening::adopt(InverseCholesky factor) {
  whitener_ = std::move(factor.whitener);
  if (frame_.substitutions.empty()) return;
  Matrix functions = whitener_.transpose();
  frame_.express_in_x(functions);
  map_ = functions.transpose();
}

double Whitening::log_determinant() const {
  double sum = 0;
  for (Index j = 0; j < rank(); ++j) {
    Index pivot = j + band();
    while (whitener_(pivot, j) == 0) --pivot;
    sum -= 2 * std::log(std::abs(whitener_(pivot, j)));
  }
  return sum;
}

Matrix Whitening::of_rows(const ConstMatrixRef& differences) const {
  return product(differences.leftCols(whitener_.rows()), whitener_, {false, band()});
}

Matrix Whitening::of_scatter(const ConstMatrixRef& scatter) const {
  const Matrix half = of_rows(scatter.topRows(whitener_.rows()));
  return product(half.transpose(), whitener_, {true, band()});
}

Reduction Whitening::reduction(const ConstMatrixRef& directions, const Vector& eigenvalues,
                               Index dimension) const {
  Matrix components = product(whitener_, Matrix(directions.transpose())).transpose();
  // The regression of x on the scores.
  Matrix covariances = product(components, frame_covariance_);
  const Matrix of_scores = product(covariances, Matrix(components.transpose()), {true});
  const Vector negligible = Vector::Constant(of_scores.rows(), 1e-12 * of_scores.trace());
  const Matrix root = inverse_cholesky(of_scores, negligible).whitener;
  frame_.leave(covariances);
  frame_.express_in_x(components);
  Matrix reconstruction = product(root, product(root.transpose(), covariances));

  return oriented_reduction(mean_, scale_, components, reconstruction, of_scores.diagonal(),
                            eigenvalues, dimension, rank());
}

Whitening whiten(const Sample& sample, std::string_view method, double shrinkage, WildCells wild) {
  const double p = static_cast<double>(sample.cols());
  require_memory(accumulation_size(sample.rows(), sample.cols(), 1, {}) + 6 * p * p, method);
  require_more_rows(sample.mass.count, sample.cols(), shrinkage, method);
  Conditioned conditioned = condition(sample, nullptr, {}, shrinkage, {}, wild);
  return {conditioned.moments, shrinkage, method, std::move(conditioned.factor)};
}

}  // namespace suffice
