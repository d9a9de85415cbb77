// Likelihood acquired directions (Cook & Forzani 2009): x is normal in each slice, and the subspace
// minimises sum_h f_h log|B'V_h B| - log|B'SB| with S the covariance of z. With S = sum_h f_h V_h
// the means are free, and this is covariance reduction, CORE (Cook & Forzani 2008).
#include "engines/optimiser.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/likelihood.hpp"

namespace suffice {
namespace {

// Keeps the likelihood finite where a column, such as a dummy, is constant within a slice.
constexpr double ridge = 1e-10;
constexpr Index candidate_axes = 4;    // taken from each kernel and each slice
constexpr Index searched_slices = 32;  // the most that give such axes
constexpr Index most_searched = 5;     // on the way to a larger dimension, later steps are greedy
constexpr Index extensions = 4;        // of the best subspace of one dimension less

// Overwrites a small positive definite matrix by its inverse, and returns its log-determinant.
double invert(Matrix& a) {
  double log_determinant = 0;
  for (Index k = 0; k < a.rows(); ++k) {
    const double pivot = a(k, k);
    log_determinant += std::log(pivot);
    a(k, k) = 1;
    a.row(k) /= pivot;
    for (Index i = 0; i < a.rows(); ++i) {
      if (i != k) a.row(i) -= std::exchange(a(i, k), 0.0) * a.row(k);
    }
  }
  return log_determinant;
}

class SliceCovariances final : public NormalModel {
 public:
  explicit SliceCovariances(const Standardized& z)
      : z_(z), rank_(z.whitening.rank()), count_(z.slice_count()), shares_(count_) {
    const Matrix identity = Matrix::Identity(rank_, rank_), means = z.weighted_means();
    const bool lad = z.options.kernel == Kernel::lad;
    const Matrix marginal = (1 + ridge) * identity - (lad ? 0 : 1) * gram(means);
    // Coordinates in which S is the identity.
    const Axes axes = principal_axes(marginal);
    to_z_ = axes.vectors * axes.values.cwiseSqrt().cwiseInverse().asDiagonal();
    log_determinant_ = axes.values.array().log().sum();
    covariances_.resize(rank_, count_ * rank_);
    Matrix spread = Matrix::Zero(rank_, rank_);
    for (Index h = 0; h < count_; ++h) {
      const Matrix in_z = z.slice_covariance(h) + (1 + ridge) * identity - z.covariance();
      const Matrix own = product(to_z_.transpose(), product(in_z, to_z_), {true});
      covariances_.middleCols(h * rank_, rank_) = own;
      shares_(h) = z.share(h);
      spread += shares_(h) * gram(own - identity);
      const Spectrum slice(own);
      if (h % (1 + count_ / searched_slices) == 0)
        slice_axes_.push_back(slice.vectors(rank_).transpose());
      full_value_ += shares_(h) * slice.values().array().log().sum();
    }
    const Spectrum of_spread(spread);
    eigenvalues_ = of_spread.values();
    kernel_axes_.push_back(of_spread.vectors(rank_).transpose());
    if (lad) {
      for (const Spectrum& spectrum : {sir(z).spectrum, directional_regression(z).spectrum}) {
        kernel_axes_.push_back(
            product(to_z_.transpose(), Matrix(spectrum.vectors(rank_).transpose())));
      }
    }
    spread_ = std::move(spread);
    path_.push_back({Matrix(rank_, 0), 0, 0, true});
  }

  Index most() const override { return rank_; }

  ModelFit fit(Index d) override {
    while (d < rank_ && length(path_) <= d)
      extend_path(length(path_) == d || length(path_) <= most_searched);
    const SubspaceOptimum best =
        d < rank_ ? path_[d]
                  : SubspaceOptimum{Matrix::Identity(rank_, rank_), full_value_, 0, true};
    // Within the subspace, directions are ordered by how much the covariances differ along them.
    const Matrix inner = product(best.basis.transpose(), product(spread_, best.basis), {true});
    const Matrix ordered = product(best.basis, principal_axes(inner).vectors);
    const Index means = z_.options.kernel == Kernel::lad ? rank_ + (count_ - 1) * d : 0;
    const Index parameters =
        means + rank_ * (rank_ + 1) / 2 + d * (rank_ - d) + (count_ - 1) * d * (d + 1) / 2;
    return {product(to_z_, ordered).transpose(),
            eigenvalues_,
            likelihood(z_, log_determinant_ + best.value, parameters),
            {best.converged, best.iterations}};
  }

 private:
  // For an orthonormal basis, for which log|B'SB| is 0.
  double objective(const Matrix& basis, Matrix& gradient) const {
    const Matrix images = product(basis.transpose(), covariances_);
    Matrix inner(basis.cols(), basis.cols()), slopes = Matrix::Zero(basis.cols(), rank_);
    double value = 0;
    for (Index h = 0; h < count_; ++h) {
      const auto image = images.middleCols(h * rank_, rank_);
      inner.setZero();
      add_product(inner, image, basis);
      value += shares_(h) * invert(inner);
      add_product(slopes, inner, image, 2 * shares_(h));
    }
    gradient = slopes.transpose();
    return value;
  }

  // The likelihood has local maxima. The starts are the moment estimates, and the last optimum with
  // the best few of many candidate directions: those, and the extreme axes of each slice.
  void extend_path(bool search) {
    const Index d = length(path_);
    std::vector<Matrix> starts;
    std::vector<std::pair<double, Matrix>> extended;
    Matrix unused;
    const auto consider = [&](const Matrix& direction) {
      Matrix basis = orthonormal_in_order(side_by_side(path_.back().basis, direction));
      const double value = objective(basis, unused);
      if (std::isfinite(value)) extended.emplace_back(value, std::move(basis));
    };
    for (const Matrix& axes : kernel_axes_) {
      starts.push_back(axes.leftCols(d));
      for (Index k = d - 1; k < std::min(rank_, d - 1 + candidate_axes); ++k) consider(axes.col(k));
    }
    for (const Matrix& axes : slice_axes_) {
      poll();
      for (Index k = 0; k < std::min(d, candidate_axes); ++k) {
        consider(axes.col(k));
        consider(axes.col(rank_ - 1 - k));
      }
    }
    std::stable_sort(extended.begin(), extended.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    if (!search && !extended.empty())
      return path_.push_back({extended[0].second, extended[0].first, 0, true});
    const Index wanted = length(starts) + extensions;
    for (const auto& candidate : extended) {
      const auto is_near = [&](const Matrix& start) {
        return separation(start, candidate.second) < 0.5;
      };
      const bool best = &candidate == extended.data();  // keeps the likelihood rising with d
      if (best || std::none_of(starts.begin(), starts.end(), is_near))
        starts.push_back(candidate.second);
      if (length(starts) == wanted) break;
    }
    const auto function = [this](const Matrix& basis, Matrix& gradient) {
      return objective(basis, gradient);
    };
    std::vector<SubspaceOptimum> optima(starts.size());
    parallel_for(length(starts), [&](Index k) {
      optima[k] = minimise_over_subspaces(function, starts[k], {100, 1e-4});
    });
    const auto best =
        std::min_element(optima.begin(), optima.end(),
                         [](const auto& a, const auto& b) { return a.value < b.value; });
    path_.push_back(minimise_over_subspaces(function, best->basis, {2000, 1e-7}));
    path_.back().iterations += best->iterations;
    polish_minimum(function, path_.back().basis);
  }

  const Standardized& z_;
  const Index rank_, count_;
  Vector shares_, eigenvalues_;
  Matrix to_z_, covariances_, spread_;  // the covariances side by side; sum_h f_h (V_h - I)^2
  double log_determinant_, full_value_ = 0;
  std::vector<Matrix> kernel_axes_, slice_axes_;
  std::vector<SubspaceOptimum> path_;  // by dimension
};

}  // namespace

void require_invertible_slices(const Problem& problem, bool distinct) {
  const Standardized& z = problem.standardized();
  const std::vector<std::string>& classes = problem.summary().classes;
  for (const Bin& slice : z.slices) {
    const double rows = distinct ? static_cast<double>(slice.mass.count) : slice.mass.rows();
    if (z.whitening.shrinkage() > 0 || rows > static_cast<double>(z.whitening.rank())) continue;
    const std::string which = classes.empty() ? message("the slice from y = ", slice.low)
                                              : "class " + classes[static_cast<Index>(slice.low)];
    fail<InsufficientData>(z.method.name, " needs more rows in each slice than the rank of X, ",
                           z.whitening.rank(), ", but ", which, " has n_samples=", slice.mass.count,
                           ". Merge it with another, or use shrinkage or DirectionalRegression.");
  }
}

std::unique_ptr<NormalModel> slice_covariance_model(const Problem& problem) {
  require_invertible_slices(problem, false);
  return std::make_unique<SliceCovariances>(problem.standardized());
}

}  // namespace suffice
