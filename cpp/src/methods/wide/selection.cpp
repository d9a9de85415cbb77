#include "methods/wide/selection.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

ColumnList sorted(ColumnList columns) {
  std::sort(columns.begin(), columns.end());
  return columns;
}

// The inverse of a small covariance, and the log of its determinant. The ridge bounds what a
// perfect fit can gain.
std::pair<Matrix, double> inverted(Matrix covariance, const Matrix& totals) {
  covariance.diagonal() += 1e-5 * totals.diagonal();
  const Matrix root = inverse_cholesky(covariance, Vector::Zero(covariance.rows())).whitener;
  if (root.cols() < root.rows()) return {Matrix::Identity(root.rows(), root.rows()), infinity};
  return {gram(root.transpose()), -2 * root.diagonal().array().log().sum()};
}

SparsePath compact(const std::vector<Knot>& knots, Index d) {
  SparsePath path;
  std::map<Index, Index> place;
  for (const Knot& knot : knots) {
    path.alphas.push_back(knot.alpha);
    for (const Index j : knot.columns) {
      if (place.emplace(j, length(path.features)).second) path.features.push_back(j);
    }
  }
  const Index m = length(path.features);
  Matrix coefficients = Matrix::Zero(length(knots), d * m);
  for (Index a = 0; a < length(knots); ++a) {
    for (Index c = 0; c < length(knots[a].columns); ++c) {
      for (Index k = 0; k < d; ++k) {
        coefficients(a, k * m + place[knots[a].columns[c]]) = knots[a].coefficients(c, k);
      }
    }
  }
  path.responses = d;
  path.coefficients = to_array(coefficients);
  return path;
}

}  // namespace

ColumnList varying_among(const ColumnList& given, const Columns& columns) {
  ColumnList kept;
  for (const Index j : sorted(given)) {
    if (columns.factors()[j] > 0) kept.push_back(j);
  }
  return kept;
}

void validate(const SparseOptions& options, Index columns) {
  constexpr Index any = Index{1} << 62;
  if (options.n_components != automatic) {
    require_between("n_components", options.n_components, 1, any);
  }
  if (options.alpha != automatic && !(options.alpha >= 0 && options.alpha < infinity)) {
    fail("alpha must be finite and at least 0, but is ", options.alpha, ".");
  }
  if (!(options.level >= 1e-12 && options.level <= 1)) {
    fail("level must be between 1e-12 and 1, but is ", options.level, ".");
  }
  const ColumnList forced = sorted(options.forced);
  for (const Index j : forced) require_between("A forced column", j, 0, columns - 1);
  if (std::adjacent_find(forced.begin(), forced.end()) != forced.end()) {
    fail("A column is forced twice.");
  }
  const Index least = std::max({Index{1}, length(forced), options.n_components});
  if (options.max_features != automatic && options.max_features < least) {
    fail("max_features is ", options.max_features,
         ", but the forced columns and n_components need ", least, ".");
  }
  if (options.penalty == Penalty::dantzig && !options.dantzig) {
    fail("The Dantzig penalty needs a solver in SparseOptions::dantzig.");
  }
}

double Subset::surcharge() const {
  return std::accumulate(surcharges.begin(), surcharges.end(), 0.0);
}

Matrix Subset::explained(const Matrix& cross) const {
  return product(whitener.transpose(), rows_of(cross, columns));
}

Selection::Selection(const Columns& columns, double size, const SparseOptions& options,
                     std::string method, Tails tails)
    : options_(options),
      method_(std::move(method)),
      size_(size),
      forced_(varying_among(options.forced, columns)),
      pool_(columns),
      complexity_(size, columns.varying(), length(forced_), options.level),
      tails_(std::move(tails)) {
  const double usable = std::min(size - 2, static_cast<double>(columns.varying()));
  const Index room = std::max<Index>(1, static_cast<Index>(usable));
  if (length(forced_) > room) {
    fail<InsufficientData>(method_, " cannot fit ", length(forced_),
                           " forced columns without a penalty to a sample of size ", size, ".");
  }
  const double half =
      std::min(size + static_cast<double>(length(forced_)), 2.0 * static_cast<double>(room)) / 2;
  const Index usual = options.alpha == automatic ? static_cast<Index>(half) : room;
  deepest_ = std::min(room, std::max({usual, options.max_features, options.n_components}));
  most_ = options.max_features == automatic ? deepest_ : std::min(room, options.max_features);
}

void Selection::fail_on_too_few_columns(Index d) const {
  fail<InsufficientData>(method_,
                         " found too few independent columns that bear on y for n_components=", d,
                         options_.alpha == automatic ? "." : ". Lower alpha or n_components.");
}

double Selection::surcharge(Index column) {
  if (!tails_.matter()) return 0;
  const auto [entry, fresh] = surcharges_.try_emplace(column);
  if (fresh) {
    const double threshold =
        complexity_(length(forced_) + 1, 1, 1) - complexity_(length(forced_), 1, 1);
    entry->second = tails_.surcharge(pool_.values({column}), threshold);
  }
  return entry->second;
}

bool Selection::allow_for_residuals(const ColumnList& columns, const Matrix& responses) {
  const Subset subset = independent(columns);
  const Matrix basis = product(pool_.values(subset.columns), subset.whitener);
  Matrix residuals = responses;
  add_product(residuals, basis, product(basis.transpose(), responses), -1);
  for (Index k = 0; k < residuals.cols(); ++k) {
    if (residuals.col(k).squaredNorm() < 1e-6) residuals.col(k).setZero();  // only rounding is left
  }
  const bool mattered = tails_.matter();
  tails_.set_residuals(residuals);
  surcharges_.clear();
  return mattered || tails_.matter();
}

Subset Selection::independent(ColumnList columns) {
  ColumnList all = forced_;
  columns = sorted(std::move(columns));
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  std::set_difference(columns.begin(), columns.end(), forced_.begin(), forced_.end(),
                      std::back_inserter(all));
  const Matrix root = pool_.whitener(all);
  Subset subset;
  ColumnList places;
  for (Index c = 0; c < length(all); ++c) {
    if (root.cols() < root.rows() && root.row(c).isZero(0)) continue;
    places.push_back(c);
    subset.columns.push_back(all[c]);
    subset.surcharges.push_back(c < length(forced_) ? 0 : surcharge(all[c]));
  }
  subset.whitener = rows_of(root, places);
  return subset;
}

// Dropping column j adds b_j b_j' / H_jj to the residual covariance, for the coefficients b and the
// inverse correlation matrix H. Each drop moves that column to the end of all three.
Elimination Selection::eliminate(const Subset& subset, const Matrix& explained,
                                 const Matrix& totals, Index least) const {
  Matrix inverse = gram(subset.whitener.transpose());
  Matrix slopes = product(subset.whitener, explained);
  std::pair<Matrix, double> residual = inverted(totals - gram(explained), totals);
  Matrix& precision = residual.first;
  double misfit = size_ * (residual.second - inverted(totals, totals).second) + subset.surcharge();
  std::vector<double> surcharges = subset.surcharges;

  Elimination result{subset.columns, std::vector<double>(subset.columns.size() + 1, infinity)};
  const Index fixed = std::count_if(subset.columns.begin(), subset.columns.end(), [&](Index j) {
    return std::binary_search(forced_.begin(), forced_.end(), j);
  });
  const Index m = explained.cols();
  for (Index count = length(subset.columns); count >= least; --count) {
    result.misfits[count] = misfit;
    if (count <= std::max(least, fixed)) break;
    if (count % 64 == 0) poll();
    const Matrix scaled = product(slopes.topRows(count), precision);
    Index weakest = fixed;
    double loss = 0, change = infinity;
    for (Index c = fixed; c < count; ++c) {
      double sum = 0;
      for (Index k = 0; k < m; ++k) sum += scaled(c, k) * slopes(c, k);
      const double share = std::max(0.0, sum / inverse(c, c));
      if (share > loss && c > fixed && surcharges[c] <= surcharges[weakest]) continue;
      const double here = size_ * std::log1p(share) - surcharges[c];
      if (here < change - tie_margin) change = here, loss = share, weakest = c;
    }
    const Index last = count - 1;
    const double pivot = inverse(weakest, weakest);
    misfit += change;
    std::swap(surcharges[weakest], surcharges[last]);
    for (Index k = 0; k < m; ++k) {
      precision.row(k) -= scaled(weakest, k) / (pivot * (1 + loss)) * scaled.row(weakest);
    }
    std::swap(result.columns[weakest], result.columns[last]);
    slopes.row(weakest).swap(slopes.row(last));
    inverse.row(weakest).swap(inverse.row(last));
    inverse.col(weakest).swap(inverse.col(last));
    const auto dropped = inverse.block(last, 0, 1, last);
    add_product(slopes.topRows(last), dropped.transpose(), slopes.middleRows(last, 1), -1 / pivot);
    add_product(inverse.topLeftCorner(last, last), dropped.transpose(), dropped, -1 / pivot);
  }
  return result;
}

Elimination Selection::eliminate(const ColumnList& columns, const WorkingResponses& responses,
                                 Index least) {
  const Subset subset = independent(columns);
  return eliminate(subset, subset.explained(responses.cross), responses.totals, least);
}

double Selection::value(const Elimination& elimination, Index count, Index coefficients) const {
  return elimination.misfits[count] + complexity_(count, coefficients, coefficients);
}

ColumnList Selection::best_stage(const Elimination& elimination, Index coefficients) const {
  Index best = 0;
  double lowest = infinity;
  for (Index count = 1; count <= std::min(most_, length(elimination.columns)); ++count) {
    const double here = value(elimination, count, coefficients);
    if (here < lowest - tie_margin) lowest = here, best = count;
  }
  return sorted({elimination.columns.begin(), elimination.columns.begin() + best});
}

std::vector<Knot> Selection::explore(const WorkingResponses& responses, const ColumnList& known) {
  PathPlan plan{independent(known).columns};
  const Index start = length(plan.unpenalised);
  plan.knots = 30;
  plan.exact = false;
  plan.most_active = std::min(deepest_, known.empty() ? start + 50 : 2 * start + 15);
  return trace_path(pool_, responses, plan);
}

PathPlan Selection::final_plan(const WorkingResponses& responses, const ColumnList& known) {
  PathPlan plan{forced_};
  plan.last_alpha = options_.alpha;
  plan.scad = options_.penalty == Penalty::scad;
  if (options_.penalty == Penalty::dantzig) plan.dantzig = &options_.dantzig, plan.knots = 30;
  // Where strong columns are shrunk too, more false ones enter before the weakest true one.
  Index depth = 3 * length(known) + 30;
  if (options_.penalty == Penalty::adaptive_lasso) {
    // Zou & Zhang (2009) add 1 / n, so that a column that the pilot misses can still enter.
    const std::vector<Knot> pilots = explore(responses, known);
    const Knot& pilot = pilots[std::min<std::size_t>(1, pilots.size() - 1)];
    plan.weights = Vector::Constant(pool_.source().cols(), size_);
    for (Index c = 0; c < length(pilot.columns); ++c) {
      plan.weights[pilot.columns[c]] = 1 / (pilot.coefficients.row(c).norm() + 1 / size_);
    }
    plan.last_share = 1e-5;
    depth = length(known) * 3 / 2 + 15;
  }
  plan.most_active = options_.alpha == automatic ? std::min(deepest_, depth) : deepest_;
  return plan;
}

double Selection::value(const ColumnList& columns, const WorkingResponses& responses) {
  const Subset subset = independent(columns);
  const Index count = length(subset.columns);
  return value(eliminate(subset, subset.explained(responses.cross), responses.totals, count), count,
               responses.values.cols());
}

WorkingResponses Selection::with_noise(const Matrix& values, const Matrix& noise,
                                       bool shown) const {
  Matrix steadied = noise;
  steadied.diagonal() += Vector::Constant(noise.rows(), 1e-6 * noise.trace() + 1e-12);
  Matrix map = inverse_cholesky(steadied, Vector::Zero(noise.rows())).whitener;
  if (map.cols() < map.rows())
    fail<InsufficientData>(method_, " cannot measure its own error on these rows.");
  const Axes axes = principal_axes(gram(product(values, map)));
  map = product(map, axes.vectors) / std::sqrt(axes.values[0]);
  WorkingResponses responses{product(values, map), {}, {}};
  responses.cross = pool_.source().cross(responses.values);
  responses.totals = gram(responses.values);
  if (!shown) add_product(responses.totals, map.transpose(), product(steadied, map));
  return responses;
}

SparseFit Selection::choose(const WorkingResponses& responses, const ColumnList& known, Index least,
                            const Judge& judge) {
  const std::vector<Knot> knots = trace_path(pool_, responses, final_plan(responses, known));
  const Index d = responses.values.cols();
  SparseFit fit;
  fit.path = compact(knots, d);
  ColumnList active, kept;
  double lowest = infinity, judged = 0;
  for (const Knot& knot : knots) {
    if (sorted(knot.columns) != active) {
      active = sorted(knot.columns);
      kept = best_stage(eliminate(active, responses, least), d);
      judged = kept.empty() ? 0 : judge(kept);
    }
    fit.path.criteria.push_back(judged);
    if (!kept.empty() && judged < lowest - tie_margin)
      lowest = judged, fit.selected = kept, fit.alpha = knot.alpha;
  }
  if (options_.alpha == automatic) {
    // The path may end before it reaches nearly collinear columns that the search has found.
    const ColumnList found = best_stage(eliminate(known, responses, least), d);
    const auto on_path = [&](Index j) {
      return std::count(fit.path.features.begin(), fit.path.features.end(), j) > 0;
    };
    if (!std::all_of(found.begin(), found.end(), on_path) && judge(found) < lowest - tie_margin) {
      fit.selected = found, fit.alpha = knots.back().alpha;
    }
    return fit;
  }
  if (length(active) > most_) {
    fail("alpha=", options_.alpha, " keeps more than ", most_,
         " columns, the most that max_features and the rows allow. Raise it above ",
         knots.back().alpha, ".");
  }
  fit.selected = active;
  fit.alpha = options_.alpha;
  return fit;
}

void Selection::finish(SparseFit& fit, const ColumnList& used, const Matrix& directions,
                       const Vector& eigenvalues, Index dimension) {
  const Columns& columns = pool_.source();
  Matrix all = Matrix::Zero(columns.cols(), directions.cols());
  for (Index c = 0; c < length(used); ++c) all.row(used[c]) = directions.row(c);
  static_cast<Reduction&>(fit) =
      columns.reduction(all, product(pool_.values(used), directions), eigenvalues, dimension);
  if (dimension == 0 && options_.alpha == automatic) {
    fit.selected.clear();
    fit.alpha = fit.path.alphas[0];
  }
  ColumnList& selected = fit.selected;
  selected.insert(selected.end(), options_.forced.begin(), options_.forced.end());
  selected = sorted(selected);
  selected.erase(std::unique(selected.begin(), selected.end()), selected.end());
}

}  // namespace suffice
