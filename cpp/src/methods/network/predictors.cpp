#include "methods/network/predictors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engines/projected.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"
#include "methods/network/starts.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr Index most_columns = 1024;  // a wider X is screened
constexpr Index most_principal = 128, most_started = 20;
// A share of the largest variance. Single precision leaves about 1e-14.
constexpr double least_variance = 1e-11;

// The leading eigenvectors, without those whose eigenvalues are lost in rounding.
Axes sound_axes(const Matrix& covariance, Index most, Index* rank = nullptr) {
  const Spectrum spectrum(covariance);
  const Index sound = (spectrum.values().array() > least_variance * spectrum.values()[0]).count();
  if (rank) *rank = sound;
  const Index count = std::min(sound, most);
  return {spectrum.values().head(count), spectrum.vectors(count).transpose()};
}

Matrix whitener_of(const Axes& axes) {
  return axes.vectors * axes.values.cwiseSqrt().cwiseInverse().asDiagonal();
}

}  // namespace

NetworkPredictors::NetworkPredictors(const WideData& data, const Columns& columns,
                                     const NetworkProblem& problem)
    : data_(data),
      columns_(columns),
      problem_(problem),
      responses_(problem.responses()),
      starts_(problem.folds.size()) {
  const bool wide = columns.varying() > most_columns;
  for (Index j = 0; !wide && j < columns.cols(); ++j) {
    if (columns.factors()[j] > 0) chosen_.push_back(j);
  }
  if (wide) screen();
  require_memory(double(problem.rows()) * double(length(chosen_) + 3 * most_principal) / 2,
                 "NetworkReduction");
  const ColumnSource source = [this](Range range) { return read(range); };
  table_.emplace(source, problem.rows(), length(chosen_));
  if (table_->z.isZero(0)) fail<InsufficientData>("Every column of X is constant.");
  wide ? decompose_wide() : decompose_table();
  // A score that a few rows make, such as two near copies, is scaled by what the others leave.
  variances_.array() *= principal_->scale.array().square().min(1);
  if (!wide) curves_ = curves_for(source, *table_);
}

Matrix NetworkPredictors::read(Range range) const {
  const std::vector<Index>& kept = problem_.kept;
  Matrix values(range.size(), length(kept));
  if (const SparseView* x = columns_.sparse()) {
    values.setZero();
    for (Index c = 0; c < range.size(); ++c) {
      const Index j = chosen_[range.begin + c];
      auto at = kept.begin();
      for (Index k = x->starts[j]; k < x->starts[j + 1]; ++k) {
        at = std::lower_bound(at, kept.end(), x->row_of[k]);
        if (at != kept.end() && *at == x->row_of[k]) values(c, at - kept.begin()) = x->values[k];
      }
    }
    return values;
  }
  for_each_block({0, length(kept)}, 256, [&](Range block) {
    for (Index c = 0; c < range.size(); ++c) {
      const Column column = std::get<MatrixView>(data_.x).column(chosen_[range.begin + c]);
      for (Index i = block.begin; i < block.end; ++i) values(c, i) = column[kept[i]];
    }
  });
  return values;
}

// Each fold keeps the columns that its own training rows correlate most with (Fan & Lv 2008).
void NetworkPredictors::screen() {
  const Index p = columns_.cols();
  const Index count =
      std::clamp<Index>(problem_.rows() / 4, Network::most_inputs, most_columns / 2);
  std::vector<std::vector<Index>> lists;
  for (const NetworkProblem::Part& fold : problem_.folds) {
    const Vector weights = Vector::Map(fold.train.weights.data(), length(fold.train.rows));
    Matrix own = responses_(fold.train.rows, Eigen::indexing::all);
    own.rowwise() -= (weights.transpose() * own / weights.sum()).eval();
    Matrix spread = Matrix::Zero(columns_.rows(), own.cols());
    for (Index k = 0; k < own.rows(); ++k) {
      const Index row = problem_.kept[fold.train.rows[k]];
      spread.row(row) = own.row(k) * (weights[k] / weights.sum() / columns_.roots()[row]);
    }
    const Vector strengths = columns_.cross(spread).rowwise().squaredNorm();
    std::vector<Index> order(p);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return strengths[a] > strengths[b]; });
    order.resize(count);
    chosen_.insert(chosen_.end(), order.begin(), order.end());
    lists.push_back(std::move(order));
  }
  std::sort(chosen_.begin(), chosen_.end());
  chosen_.erase(std::unique(chosen_.begin(), chosen_.end()), chosen_.end());
  for (const std::vector<Index>& list : lists) {
    FloatVector& gains = selected_.emplace_back(FloatVector::Zero(length(chosen_)));
    for (const Index j : list)
      gains[std::lower_bound(chosen_.begin(), chosen_.end(), j) - chosen_.begin()] = 1;
  }
}

void NetworkPredictors::decompose_table() {
  covariance_ = table_moment(*table_, table_->cols(), some_of(problem_.all, most_moment_rows));
  const Axes axes = sound_axes(covariance_, most_principal, &rank_);
  const Matrix whitener = whitener_of(axes);
  variances_ = axes.values;
  loadings_ = in_units_of_x(*table_, {}, whitener);
  Matrix scores(problem_.rows(), whitener.cols());
  for_row_blocks(scores.rows(), whitener.size() / 16, [&](Index begin, Index end) {
    scores.middleRows(begin, end - begin) =
        product(Matrix(table_->z.middleRows(begin, end - begin).cast<double>()), whitener);
  });
  principal_.emplace(columns_of_matrix(scores), scores.rows(), scores.cols());
}

// Subspace iteration from a random start (Halko, Martinsson & Tropp 2011). With few rows the first
// round is exact.
void NetworkPredictors::decompose_wide() {
  const Index n = problem_.rows();
  const bool exact = n <= 2 * most_principal;
  const Index count = exact ? n + 8 : most_principal;
  Matrix left = Matrix::Zero(columns_.rows(), count), right;
  Random random(problem_.seed);
  for (const Index row : problem_.kept) {
    for (double& value : left.row(row)) value = random.uniform() - 0.5;
  }
  for (Index round = 0; round < (exact ? 1 : 3); ++round) {
    right = columns_.cross(left);
    right = product(right, whitener_of(sound_axes(gram(right), count)));
    left = columns_.times(right);
    const Axes axes = sound_axes(gram(left), count);
    left = product(left, whitener_of(axes));
    loadings_ = whitener_of(axes);
    variances_ = axes.values;
  }
  loadings_ = columns_.factors().asDiagonal() * product(right, loadings_);
  rank_ = variances_.size() < count ? variances_.size() : std::min(columns_.varying(), n - 1);
  const Matrix scores = columns_.roots()(problem_.kept).cwiseInverse().asDiagonal() *
                        left(problem_.kept, Eigen::indexing::all);
  principal_.emplace(columns_of_matrix(scores), n, scores.cols());
}

Index NetworkPredictors::most_directions() const {
  return std::min<Index>(variances_.size(), Network::most_inputs);
}

DesignInputs NetworkPredictors::offer(const MatrixView& given) const {
  DesignInputs inputs{&*table_, &curves_, selected_, &*principal_, variances_};
  if (given.rows() > 0) {
    Matrix start =
        table_->scale.asDiagonal() * to_matrix(given)(Eigen::indexing::all, chosen_).transpose();
    const Matrix z =
        table_->z(some_of(problem_.all, 2048).rows, Eigen::indexing::all).cast<double>();
    start.colwise().normalize();
    const Matrix spread = gram(product(z, start)) / double(z.rows());
    if (spread.allFinite()) {
      start =
          product(start, inverse_cholesky(spread, Vector::Constant(start.cols(), 1e-14)).whitener);
      inputs.start = [start](Index) { return start; };
    }
  } else if (covariance_.size() > 0 && table_->cols() <= most_start_columns) {
    inputs.start = [this](Index fold) {
      if (starts_[fold].size() > 0) return starts_[fold];
      const WeightedRows rows = some_of(problem_.folds[fold].train, most_moment_rows);
      const Matrix responses = responses_(rows.rows, Eigen::indexing::all);
      starts_[fold] = moment_directions(*table_, covariance_, rows, responses, most_started);
      const WeightedRows few = some_of(rows, most_forward_rows);
      const Index m = table_->cols();
      if (rank_ > 2 && m <= most_forward_columns && length(few.rows) > 5 * m) {
        starts_[fold] = with_forward_directions(*table_, covariance_, few,
                                                responses_(few.rows, Eigen::indexing::all),
                                                starts_[fold], problem_.seed);
      }
      return starts_[fold];
    };
  }
  return inputs;
}

Matrix NetworkPredictors::in_units_of_x(const InputTable& table,
                                        const std::vector<const CurveTable::Curve*>& curves,
                                        const Matrix& directions) const {
  const Index m = directions.rows(), k = directions.cols();
  const Matrix unscaled = table.scale.head(m).cwiseInverse().asDiagonal() * directions;
  if (&table != &*table_) return product(loadings_.leftCols(m), unscaled);
  Matrix result = Matrix::Zero(columns_.cols(), length(curves) + k);
  for (Index c = 0; c < length(curves); ++c) result(chosen_[curves[c]->column], c) = 1;
  for (Index j = 0; j < m; ++j) result.row(chosen_[j]).tail(k) = unscaled.row(j);
  return result;
}

Matrix NetworkPredictors::scores(const Matrix& directions) const {
  const Matrix rows = directions.transpose();
  const MatrixView mean(columns_.mean().data(), columns_.cols());
  return to_matrix(projected(data_, mean, rows))(problem_.kept, Eigen::indexing::all);
}

}  // namespace suffice
