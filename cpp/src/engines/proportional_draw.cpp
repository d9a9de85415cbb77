#include "engines/proportional_draw.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/random.hpp"

namespace suffice {

ProportionalDraw draw_in_proportion(const Eigen::ArrayXd& weights, const Eigen::ArrayXd& importance,
                                    Index wanted, std::uint64_t seed, bool stratified) {
  const Index size = weights.size();
  Eigen::ArrayXd chances = (weights > 0).cast<double>();
  std::vector<Index> order(size);
  std::iota(order.begin(), order.end(), 0);
  if (chances.sum() > static_cast<double>(wanted)) {
    chances = weights / weights.sum() + 2 * importance / std::max(importance.sum(), 1e-300);
    // What a certain row cannot use goes to the others.
    for (int round = 0; round < 3; ++round)
      chances = (chances * (static_cast<double>(wanted) / chances.sum())).min(1);
    // Taken in order of their chances, the choice does not depend on the order of the rows.
    if (size <= 4096) {
      std::sort(order.begin(), order.end(), [&](Index i, Index j) {
        return std::make_pair(chances(i), i) < std::make_pair(chances(j), j);
      });
    }
  }
  ProportionalDraw draw;
  Random random(seed);
  double reached = 0, next = random.uniform();
  for (const Index row : order) {
    if (chances(row) < 1) {
      const double before = std::exchange(reached, reached + chances(row));
      const double edge = std::floor(reached);
      // A row that lies in two runs may be drawn from both.
      if (stratified && edge > before) chances(row) -= (edge - before) * (reached - edge);
      if (reached <= next) continue;
      while (next < reached) next = stratified ? std::floor(next) + 1 + random.uniform() : next + 1;
    }
    draw.rows.push_back(row);
  }
  draw.chances = chances(draw.rows);
  return draw;
}

}  // namespace suffice
