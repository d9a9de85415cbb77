#include "methods/network/designs.hpp"

#include <algorithm>

namespace suffice {
namespace {

// How a network reads X, and what a recipe's `size` then means.
enum class Reading {
  columns,  // from a random start; the most scores
  started,  // from the start of the moments or of the caller; the most scores
  curves,   // a curve for each column that can have one; the most scores for the others
  leading,  // the first principal scores; their number
  ridge,    // principal scores of variance v / (v + ridge); the ridge, over the greatest v
};

struct Recipe {
  Reading reading;
  double size;
  Index width, depth;
  TrainingSettings settings;
};

constexpr Recipe recipes[] = {
    {Reading::columns, 64, 64, 2, {0.3, 0, 0}},   {Reading::columns, 64, 64, 2, {0.3, 1, 0}},
    {Reading::columns, 64, 128, 2, {0.05, 0, 0}}, {Reading::started, 8, 64, 2, {0.3, 0.5, 0}},
    {Reading::curves, 8, 64, 2, {0.3, 0.3, 0.1}}, {Reading::curves, 8, 64, 2, {0.3, 1, 0}},
    {Reading::leading, 24, 64, 2, {0.3, 0.5, 0}}, {Reading::ridge, 0.1, 64, 2, {0.3, 0, 0}},
};

FloatVector column_gains(const DesignInputs& inputs, Index fold) {
  if (!inputs.selected.empty()) return inputs.selected[fold];
  FloatVector gains(inputs.columns->cols());
  for (Index j = 0; j < gains.size(); ++j) gains[j] = inputs.columns->levels[j] > 1;
  return gains;
}

bool applies(const Recipe& recipe, const DesignInputs& inputs) {
  if (recipe.reading == Reading::started) return static_cast<bool>(inputs.start);
  if (inputs.only_start) return false;
  if (recipe.reading == Reading::columns) return true;
  if (recipe.reading == Reading::curves) return !inputs.curves->curves.empty();
  return inputs.principal &&
         (recipe.reading == Reading::ridge || recipe.size >= double(inputs.fewest));
}

NetworkShape shape_of(const Recipe& recipe, const DesignInputs& inputs, Index fold, Index outputs) {
  NetworkShape shape{inputs.columns, {}, inputs.scores, {}, recipe.width, recipe.depth, outputs};
  const Vector& v = inputs.variances;
  if (recipe.reading == Reading::leading) {
    shape.table = inputs.principal;
    shape.gains.setOnes(std::min<Index>(static_cast<Index>(recipe.size), v.size()));
  } else if (recipe.reading == Reading::ridge) {
    shape.table = inputs.principal;
    shape.gains = (v.array() / (v.array() + recipe.size * v[0])).sqrt().cast<float>();
  } else {
    shape.gains = column_gains(inputs, fold);
    if (recipe.reading == Reading::curves) {
      for (const CurveTable::Curve& curve : inputs.curves->curves) {
        shape.curves.push_back(&curve);
        shape.gains[curve.column] = 0;
      }
    }
    const Index needed = inputs.fewest - length(shape.curves);
    shape.scores = std::min(shape.scores, std::max(static_cast<Index>(recipe.size), needed));
  }
  shape.scores = std::min<Index>(shape.scores, (shape.gains.array() > 0).count());
  return shape;
}

}  // namespace

std::vector<Index> curvable_columns(const InputTable& table) {
  std::vector<Index> columns;
  for (Index j = 0; j < table.cols(); ++j) {
    if (table.levels[j] > 2) columns.push_back(j);
  }
  return columns;
}

std::vector<NetworkDesign> network_designs(const NetworkProblem& problem,
                                           const DesignInputs& inputs) {
  std::vector<NetworkDesign> designs;
  for (const Recipe& recipe : recipes) {
    if (!applies(recipe, inputs)) continue;
    const auto start = [&problem, &inputs, recipe](Index fold, Random& random) {
      NetworkWeights weights(shape_of(recipe, inputs, fold, problem.objective->outputs()));
      weights.randomise(recipe.reading == Reading::started ? inputs.start(fold) : Matrix(), random);
      return weights;
    };
    designs.push_back({start, recipe.settings});
  }
  return designs;
}

}  // namespace suffice
