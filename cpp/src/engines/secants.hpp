// The inverse Hessian of L-BFGS, as recent pairs of a step and the change of gradient along it.
#pragma once

#include <deque>
#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

// The sum of the products of the entries, for vectors or matrices.
template <class A, class B>
double entrywise_dot(const A& a, const B& b) {
  return a.cwiseProduct(b).sum();
}

template <class Dense>
class Secants {
 public:
  explicit Secants(std::size_t memory) : memory_(memory) {}

  bool empty() const { return pairs_.empty(); }
  void clear() { pairs_.clear(); }

  // Returns false, keeping nothing, unless the function is convex along the step.
  bool add(Dense step, Dense change) {
    const double along = entrywise_dot(step, change);
    if (!(along > 1e-10 * step.norm() * change.norm())) return false;
    if (pairs_.size() == memory_) pairs_.pop_front();
    pairs_.push_back({std::move(step), std::move(change), along});
    return true;
  }

  // The two-loop recursion. There must be a pair.
  Dense descent(const Dense& gradient) const {
    Dense direction = -gradient;
    std::vector<double> shares(pairs_.size());
    for (std::size_t k = pairs_.size(); k-- > 0;) {
      shares[k] = entrywise_dot(pairs_[k].step, direction) / pairs_[k].along;
      direction -= shares[k] * pairs_[k].change;
    }
    direction *= pairs_.back().along / pairs_.back().change.squaredNorm();
    for (std::size_t k = 0; k < pairs_.size(); ++k) {
      const Pair& pair = pairs_[k];
      direction += (shares[k] - entrywise_dot(pair.change, direction) / pair.along) * pair.step;
    }
    return direction;
  }

 private:
  struct Pair {
    Dense step, change;
    double along;
  };
  std::size_t memory_;
  std::deque<Pair> pairs_;
};

}  // namespace suffice
