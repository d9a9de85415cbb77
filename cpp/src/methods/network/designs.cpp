#include "methods/network/designs.hpp"

#include <algorithm>

#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

// How a network reads X, and what a recipe's `size` then means.
enum class Reading {
  columns,  // from a random start; the most scores
  started,  // from the start of the moments or of the caller; the most scores
  curves,   // a curve for each column that can have one; the most scores for the others
  ridge,    // principal scores of variance v / (v + ridge); the ridge, over the greatest v
};

struct Recipe {
  Reading reading;
  double size;
  Index width, depth;
  TrainingSettings settings;
  bool for_many_columns = false;  // not worth racing on a few scores
};

// The settings are the weight decay, the lasso and the dropout.
constexpr Recipe recipes[] = {
    {Reading::curves, 8, 128, 2, {0.02, 0, 0.05}},          // much signal
    {Reading::curves, 8, 64, 2, {0.03, 0.3, 0.15}},         // more noise
    {Reading::curves, 8, 64, 2, {0.03, 1.2, 0.1}, true},    // steps in a few columns
    {Reading::columns, 64, 128, 2, {0.03, 0, 0.05}, true},  // many rows and an intricate link
    {Reading::started, 24, 64, 2, {0.1, 0, 0}},             // many directions
    {Reading::started, 24, 128, 1, {0.1, 0, 0}, true},  // the same, with a sum of ridge functions
    {Reading::started, 8, 64, 2, {0.05, 1, 0}, true},   // many idle columns
    {Reading::started, 4, 32, 2, {0.1, 0, 0}},          // few directions among many columns
    {Reading::ridge, 0.1, 64, 2, {0.2, 0.2, 0}},        // a signal in the leading principal scores
    {Reading::ridge, 0.01, 128, 2, {0.03, 0, 0.05}},    // correlated columns
    {Reading::ridge, 0.0001, 64, 2, {0.1, 0, 0}},       // spectra
};

FloatVector column_gains(const DesignInputs& inputs, Index fold) {
  if (!inputs.selected.empty()) return inputs.selected[fold];
  FloatVector gains(inputs.columns->cols());
  for (Index j = 0; j < gains.size(); ++j) gains[j] = inputs.columns->levels[j] > 1;
  return gains;
}

bool applies(const Recipe& recipe, const DesignInputs& inputs) {
  constexpr Index few_scores = 4;
  if (recipe.for_many_columns && inputs.reduced && inputs.scores <= few_scores) return false;
  if (recipe.reading == Reading::started) return true;
  if (inputs.only_start) return false;
  if (recipe.reading == Reading::columns) return true;
  if (recipe.reading == Reading::curves) {
    if (!inputs.curves || inputs.curves->curves.empty()) return false;
    const std::vector<Index>& levels = inputs.columns->levels;
    return length(inputs.curves->curves) + std::count(levels.begin(), levels.end(), 2) >=
           inputs.fewest;
  }
  // A ridge far below the least variance is the same as the one before it.
  const Vector& v = inputs.variances;
  return inputs.principal && v.minCoeff() < 3 * recipe.size * v.maxCoeff();
}

NetworkShape shape_of(const Recipe& recipe, const DesignInputs& inputs, Index fold, Index outputs) {
  NetworkShape shape{inputs.columns, {}, inputs.scores, {}, recipe.width, recipe.depth, outputs};
  const Vector& v = inputs.variances;
  if (recipe.reading == Reading::ridge) {
    shape.table = inputs.principal;
    const double ridge = recipe.size * v.maxCoeff();
    shape.gains = (v.array() / (v.array() + ridge) * (1 + recipe.size)).sqrt().cast<float>();
  } else {
    shape.gains = column_gains(inputs, fold);
    if (recipe.reading == Reading::curves) {
      for (const CurveTable::Curve& curve : inputs.curves->curves) shape.curves.push_back(&curve);
      for (Index j = 0; j < shape.gains.size(); ++j)
        shape.gains[j] = inputs.columns->levels[j] == 2;
    }
    const Index needed = inputs.fewest - length(shape.curves);
    shape.scores = std::min(shape.scores, std::max(static_cast<Index>(recipe.size), needed));
  }
  shape.scores = std::min<Index>(shape.scores, (shape.gains.array() > 0).count());
  return shape;
}

NetworkDesign design_of(const Recipe& recipe, const NetworkProblem& problem,
                        const DesignInputs& inputs) {
  const auto start = [&problem, &inputs, recipe](Index fold, Random& random) {
    NetworkWeights weights(shape_of(recipe, inputs, fold, problem.objective->outputs()));
    weights.randomise(
        recipe.reading == Reading::started && inputs.start ? inputs.start(fold) : Matrix(), random);
    return weights;
  };
  return {start, recipe.settings};
}

}  // namespace

CurveTable curves_for(const ColumnSource& source, const InputTable& table) {
  constexpr Index most_curves = 96, most_rows = 2048;
  std::vector<Index> columns;
  for (Index j = 0; j < table.cols(); ++j) {
    if (table.levels[j] > 2) columns.push_back(j);
  }
  if (columns.empty() || length(columns) > most_curves) return {};
  CurveTable all(source, table, columns);
  const Index n = table.z.rows(), rows = std::min(n, most_rows);
  Matrix values(length(columns), rows);
  for (Index c = 0; c < values.rows(); ++c) {
    const Matrix x = source({columns[c], columns[c] + 1});
    for (Index i = 0; i < rows; ++i)
      values(c, i) = (x(0, i * n / rows) - x(0, 0)) / table.scale[columns[c]];
  }
  const Matrix products = gram(Matrix(values.transpose()));
  const Matrix whitener = inverse_cholesky(products, Vector::Zero(values.rows())).whitener;
  CurveTable kept;
  for (Index c = 0; c < values.rows(); ++c) {
    if (products(c, c) == 0 || !whitener.row(c).isZero(0))
      kept.curves.push_back(std::move(all.curves[c]));
  }
  return kept;
}

std::vector<NetworkDesign> network_designs(const NetworkProblem& problem,
                                           const DesignInputs& inputs) {
  std::vector<NetworkDesign> designs;
  for (const Recipe& recipe : recipes) {
    if (applies(recipe, inputs)) designs.push_back(design_of(recipe, problem, inputs));
  }
  return designs;
}

}  // namespace suffice
