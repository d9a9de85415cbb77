#include "engines/moments.hpp"

#include <limits>

#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr double rounding = 8 * std::numeric_limits<double>::epsilon();

MatrixRef as_row(Vector& vector) { return Eigen::Map<Matrix>(vector.data(), 1, vector.size()); }

Matrix congruent(const Matrix& symmetric, const Matrix& map) {
  return product(map.transpose(), product(symmetric, map), {true});
}

void shift_third(Moments& moments, const Vector& shift) {
  const Index variables = moments.variables(), count = length(moments.third);
  for (Index k = 0; k < count; ++k) {
    const Vector c = Vector::Unit(variables, variables - count + k);
    moments.third[k] += third_moment_shift(moments.total, c, shift);
  }
}

void change_powers(Moments& moments, const Powers& target) {
  const Matrix terms = moments.powers.map_to(target);
  const Index count = terms.rows();
  const Matrix linear = terms.rightCols(count);
  const Vector offset = terms.col(0) + linear * moments.frame.origin.tail(count);
  const auto convert = [&](Group& group) {
    if (group.weight == 0) return;
    group.mean.tail(count) = Vector(linear * group.mean.tail(count) + offset);
    for (int side = 0; side < 2 && group.scatter.size() > 0; ++side) {
      group.scatter.bottomRows(count) = product(linear, group.scatter.bottomRows(count));
      group.scatter.transposeInPlace();
    }
  };
  convert(moments.total);
  for (Group& slice : moments.slices) convert(slice);
  moments.frame.origin.tail(count).setZero();
  moments.powers = target;
}

}  // namespace

void Group::merge(const Group& other) {
  if (other.weight == 0) return;
  if (weight == 0) {
    *this = other;
    return;
  }
  const double share = other.weight / (weight + other.weight);
  const Vector gap = other.mean - mean;
  if (scatter.size() > 0)
    scatter += other.scatter + (weight * share) * gap.lazyProduct(gap.transpose());
  mean += share * gap;
  weight += other.weight;
}

Matrix third_moment_shift(const Group& total, const Vector& c, const Vector& shift) {
  const double moved = c.dot(shift);
  const Vector side = total.scatter * c + 0.5 * total.weight * moved * shift;
  return moved * total.scatter + side.lazyProduct(shift.transpose()) +
         shift.lazyProduct(side.transpose());
}

Vector Moments::mean() const {
  Vector offset = total.mean;
  frame.leave(as_row(offset));
  return frame.origin + offset;
}

// Values are taken as exact until a substitution subtracts them: then the precision that they came
// in decides whether what is left means anything.
Vector Moments::noise() const {
  const Vector size =
      frame.origin.cwiseAbs() + (total.scatter.diagonal() / total.weight).cwiseAbs().cwiseSqrt();
  Vector errors = rounding * size;
  const Vector inherited = frame.propagate(precision.cwiseMax(rounding).cwiseProduct(size));
  for (const Substitution& step : frame.substitutions)
    errors(step.columns) = inherited(step.columns);
  return errors.cwiseAbs2() + error / total.weight;
}

void Moments::widen_third(Index count) {
  if (count <= length(third)) return;
  third.insert(third.begin(), count - length(third), Matrix::Zero(variables(), variables()));
}

void Moments::regroup(const std::vector<Index>& target, Index count) {
  std::vector<Group> joined(count);
  for (Index s = 0; s < length(slices); ++s) {
    Group& group = joined[target[s]];
    if (group.weight == 0) {
      group = std::move(slices[s]);
    } else {
      group.merge(slices[s]);
    }
  }
  slices = std::move(joined);
}

void Moments::change_frame(const std::vector<Substitution>& substitutions) {
  const auto same = [](const Substitution& a, const Substitution& b) {
    return a.columns == b.columns && a.terms == b.terms;
  };
  if (std::equal(substitutions.begin(), substitutions.end(), frame.substitutions.begin(),
                 frame.substitutions.end(), same)) {
    return;
  }
  Matrix map = Matrix::Identity(variables(), variables());
  frame.leave(map);
  frame.substitutions = substitutions;
  frame.enter(map);

  const Matrix spread = map.cwiseAbs().transpose();
  const Matrix mixing = spread - Matrix::Identity(variables(), variables());
  error = (spread * error.cwiseSqrt()).cwiseAbs2() +
          4 * rounding * (mixing * total.scatter.diagonal().cwiseAbs().cwiseSqrt()).cwiseAbs2();
  const Vector old_scale =
      spread * (total.scatter.diagonal() / total.weight).cwiseAbs().cwiseSqrt();
  const auto convert = [&](Group& group) {
    if (group.weight > 0) group.mean = map.transpose() * group.mean;
    if (group.scatter.size() > 0) group.scatter = congruent(group.scatter, map);
  };
  convert(total);
  for (Group& slice : slices) convert(slice);
  // The map is triangular and leaves y alone, so each new weight mixes only earlier ones.
  const Index first = variables() - length(third);
  for (Index k = length(third) - 1; k >= 0; --k) {
    for (Index l = 0; l < k; ++l) {
      if (map(first + l, first + k) != 0) third[k] += map(first + l, first + k) * third[l];
    }
    third[k] = congruent(third[k], map);
    // Cancellation may leave nothing of an entry but rounding error, and then 0 is the better
    // guess.
    const Matrix lost = rounding * total.weight * old_scale(first + k) *
                        old_scale.lazyProduct(old_scale.transpose());
    third[k] = (third[k].array().abs() > lost.array()).select(third[k], 0);
  }
}

void Moments::merge(Moments other) {
  if (powers.degree > 0) {
    const Powers both = total.weight >= other.total.weight ? powers.covering(other.powers)
                                                           : other.powers.covering(powers);
    change_powers(*this, both);
    change_powers(other, both);
  }
  Vector offset = other.frame.origin - frame.origin;
  frame.enter(as_row(offset));
  other.total.mean += offset;
  const Vector gap = other.total.mean - total.mean;
  const double share = other.total.weight / (total.weight + other.total.weight);
  shift_third(*this, -share * gap);
  shift_third(other, (1 - share) * gap);
  for (Index k = 0; k < length(third); ++k) third[k] += other.third[k];
  total.merge(other.total);
  for (Index s = 0; s < length(slices); ++s) {
    if (other.slices[s].weight == 0) continue;
    other.slices[s].mean += offset;
    slices[s].merge(other.slices[s]);
  }
  mass += other.mass;
  precision = precision.cwiseMax(other.precision);
  error += other.error;
}

}  // namespace suffice
