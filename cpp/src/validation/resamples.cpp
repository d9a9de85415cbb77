// The bootstrap, perturbation, subsampling and permutation of independent units.
#include <algorithm>
#include <numeric>

#include "base/message.hpp"
#include "suffice/validation.hpp"
#include "validation/draws.hpp"

namespace suffice {
namespace {

// The rows' weights times a factor for each unit.
std::vector<double> scaled(const Units& units, const std::vector<double>& factors) {
  std::vector<double> weights = units.weights();
  for (Index i = 0; i < units.rows(); ++i) {
    if (weights[i] > 0) weights[i] *= factors[units.labels()[i]];
  }
  return weights;
}

}  // namespace

std::vector<double> Units::bootstrap(std::uint64_t seed) const {
  Random random(seed);
  std::vector<double> factors(count());
  if (!frequencies_) {
    for (Index draw = 0; draw < count(); ++draw) ++factors[random.below(count())];
    return scaled(*this, factors);
  }
  std::vector<double> weights(rows());
  double draws = size_, left = size_;
  for (Index i = 0; i < rows() && left > 0; left -= weights_[i++]) {
    draws -= weights[i] = binomial(draws, weights_[i] / left, random);
  }
  return weights;
}

std::vector<double> Units::perturbation(double step, std::uint64_t seed) const {
  if (!(step > 0 && step <= 1)) fail("step must be above 0 and at most 1, but is ", step, ".");
  Random random(seed);
  std::vector<double> factors(count());
  for (Index u = 0; u < count(); ++u) {
    const double size = frequencies_ ? step / std::sqrt(totals_[u]) : step;
    factors[u] = random.bits() & 1 ? 1 + size : 1 - size;
  }
  return scaled(*this, factors);
}

std::vector<double> Units::subsample(double fraction, std::uint64_t seed) const {
  if (!(fraction > 0 && fraction < 1)) {
    fail("fraction must lie strictly between 0 and 1, but is ", fraction, ".");
  }
  Random random(seed);
  if (frequencies_) {
    std::vector<double> weights = weights_;
    for (double& weight : weights) weight = binomial(weight, fraction, random);
    return weights;
  }
  std::vector<double> factors(count());
  const Index taken = std::max<Index>(1, std::llround(fraction * static_cast<double>(count())));
  std::fill_n(factors.begin(), std::min(taken, count()), 1.0);
  random.shuffle(factors.data(), count());
  return scaled(*this, factors);
}

std::vector<Index> Units::observations() const {
  if (frequencies_ && size_ > std::max(1e7, 10.0 * static_cast<double>(rows()))) {
    fail<TooLarge>("The weights stand for ", size_,
                   " observations, too many to permute. Use an asymptotic test.");
  }
  std::vector<Index> listed;
  listed.reserve(frequencies_ ? static_cast<Index>(size_) : rows());
  for (Index i = 0; i < rows(); ++i) {
    if (frequencies_) listed.insert(listed.end(), static_cast<std::size_t>(weights_[i]), i);
    if (!frequencies_ && weights_[i] > 0) listed.push_back(i);
  }
  return listed;
}

// A unit reads its donor's rows in a circle from a random start, which fits any size, keeps serial
// dependence, and breaks a trend that all units share. Reading a row twice overstates dependence,
// so donors are of like size.
std::vector<Index> Units::permutation(std::uint64_t seed) const {
  constexpr Index least_class = 6;  // 6! orders leave room for a p-value near 0.001
  Random random(seed);
  std::vector<Index> listed = observations();
  if (!clustered_) {
    random.shuffle(listed.data(), length(listed));
    return listed;
  }
  const auto original = [&](Index i) { return originals_.empty() ? i : originals_[i]; };
  std::vector<Index> starts(count() + 1), members(listed.size()), order(count());
  for (const Index i : listed) starts[labels_[i] + 1] += original(i) == i;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Index> next = starts;
  for (const Index i : listed) {
    if (original(i) == i) members[next[labels_[i]]++] = i;
  }
  const auto size_of = [&](Index u) { return starts[u + 1] - starts[u]; };
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order.data(), count());
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return size_of(a) < size_of(b); });
  std::vector<Index> donors = order, source(rows());
  for (Index begin = 0, end = 1; end <= count(); ++end) {
    const bool closes = end == count() || (std::min(end - begin, count() - end) >= least_class &&
                                           size_of(order[end]) > size_of(order[end - 1]));
    if (closes) random.shuffle(&donors[begin], end - begin), begin = end;
  }
  for (Index k = 0; k < count(); ++k) {
    const Index size = size_of(donors[k]), offset = random.below(size);
    for (Index t = 0; t < size_of(order[k]); ++t) {
      source[members[starts[order[k]] + t]] = members[starts[donors[k]] + (offset + t) % size];
    }
  }
  for (Index& i : listed) i = source[original(i)];
  return listed;
}

}  // namespace suffice
