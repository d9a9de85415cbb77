#include "methods/envelopes/search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"
#include "base/random.hpp"

namespace suffice {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr Index parallel_size = 10;  // below it, a descent is too short to share out
constexpr Index most_exchanges = 20;
constexpr double clear_lead = 2;
constexpr std::size_t most_kept = 6;
constexpr double same_sines = 0.01;  // the sum of squared sines within which two finds are one
// In each round: how many directions are tried in and out, and how many random exchanges.
constexpr Index width = 3, random_exchanges = 8;

template <class T>
void append(std::vector<T>& all, std::vector<T> more) {
  for (T& each : more) all.push_back(std::move(each));
}

// Each start exchanges up to three directions of the subspace for some of its complement.
std::vector<SplitSpace> exchanged_at_random(const SplitSpace& around, Index round) {
  std::vector<SplitSpace> starts(random_exchanges, around);
  Random random(static_cast<std::uint64_t>(round));
  const Index k = around.dimension(), rest = around.complement.rows();
  for (SplitSpace& start : starts) {
    for (Index swaps = 1 + random.below(std::min<Index>({k, rest, 3})); swaps > 0; --swaps) {
      const Index leaving = random.below(k), joining = random.below(rest);
      start.basis.row(leaving).swap(start.complement.row(joining));
    }
  }
  return starts;
}

}  // namespace

void keep_distinct(std::vector<SplitOptimum>& found) {
  std::stable_sort(found.begin(), found.end(),
                   [](const SplitOptimum& a, const SplitOptimum& b) { return a.value < b.value; });
  std::vector<SplitOptimum> kept;
  for (SplitOptimum& next : found) {
    const auto same = [&](const SplitOptimum& other) {
      return next.split.distance(other.split) < same_sines;
    };
    if (std::none_of(kept.begin(), kept.end(), same)) kept.push_back(std::move(next));
    if (kept.size() == most_kept) break;
  }
  found = std::move(kept);
}

EnvelopeSearch::EnvelopeSearch(EnvelopeObjective objective, double sample_size)
    : objective_(std::move(objective)),
      frames_(objective_.ranked_frames()),
      sample_size_(sample_size),
      tolerance_(std::max(1e-3 / sample_size, 1e-11)) {}

std::vector<SplitOptimum> EnvelopeSearch::descend(std::vector<SplitSpace> starts,
                                                  const SplitOptimum* best) const {
  std::vector<SplitOptimum> found(starts.size());
  const NewtonOptions options{tolerance_, best ? best->value : unbounded, best};
  const auto run = [&](Index i) {
    found[i] = minimise_by_newton(objective_, std::move(starts[i]), options);
  };
  if (objective_.size() >= parallel_size) {
    parallel_for(length(starts), run);
  } else {
    for (Index i = 0; i < length(starts); ++i) run(i);
  }
  keep_distinct(found);
  return found;
}

std::vector<SplitOptimum> EnvelopeSearch::grow(const SplitSpace& previous) const {
  const Index k = previous.dimension() + 1;
  std::vector<SplitSpace> starts = objective_.larger(previous, 1);
  const Matrix* best = &frames_[0];
  double least = unbounded;
  for (const Matrix& frame : frames_) {
    const double value = objective_.value(frame.topRows(k));
    if (value < least) best = &frame;
    least = std::min(least, value);
  }
  starts.push_back(SplitSpace::of(*best, k));
  if (starts.size() > 1 && starts[0].distance(starts[1]) < NewtonOptions().closeness) {
    starts.erase(starts.begin() + (objective_.value(starts[0].basis) < least));
  }
  return descend(std::move(starts));
}

std::vector<SplitOptimum> EnvelopeSearch::widen(const SplitSpace& start) const {
  const Index k = start.dimension(), size = objective_.size();
  std::vector<SplitOptimum> found = descend({start});
  if (k == 0 || k == size) return found;
  // Adds what the starts lead to, and tells whether that is an improvement.
  const auto improves = [&](std::vector<SplitSpace> starts) {
    const double before = found[0].value;
    append(found, descend(std::move(starts), &found[0]));
    keep_distinct(found);
    return found[0].value < before - tolerance_;
  };
  std::vector<SplitSpace> starts;
  for (const Matrix& frame : frames_) starts.push_back(SplitSpace::of(frame, k));
  improves(std::move(starts));

  const double floor = objective_.value(frames_[0]);
  for (Index round = 0; round < most_exchanges; ++round) {
    const SplitOptimum& best = found[0];
    const std::vector<SplitOptimum> below = descend(objective_.smaller(best.split, width));
    // No exchange pays if every direction is worth far more than all that is left to gain.
    const double left = best.value - floor + 2 * largest_deficit / sample_size_;
    if (!below.empty() && below[0].value - best.value > clear_lead * left) break;
    starts = exchanged_at_random(best.split, round);
    for (const SplitOptimum& each : below) append(starts, objective_.larger(each.split, width));
    for (const SplitOptimum& above : descend(objective_.larger(best.split, width))) {
      append(starts, objective_.smaller(above.split, width));
    }
    if (!improves(std::move(starts))) break;
  }
  return found;
}

}  // namespace suffice
