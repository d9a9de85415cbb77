#include "engines/link_member.hpp"

#include <cmath>
#include <numeric>

#include "base/message.hpp"
#include "scoring/add_linear.hpp"
#include "scoring/shape.hpp"
#include "simd/radial.hpp"

namespace suffice {
namespace {

void evaluate_row(const LinearLink& link, const double* z, double* out) {
  std::copy(link.intercepts.begin(), link.intercepts.end(), out);
  add_linear(link.coefficients, z, out);
}

void evaluate_row(const Surface& surface, const double* z, double* out) {
  surface.evaluate(z, out);
}

void evaluate_row(const KernelLink& link, const double* z, double* out) {
  std::copy(link.intercepts.begin(), link.intercepts.end(), out);
  SUFFICE_DISPATCH(add_expansion)
  ({static_cast<int>(link.smoothness), link.centres.rows, link.centres.cols, link.coefficients.rows,
    link.centres.values.data(), link.coefficients.values.data()},
   z, out);
}

bool is_table(const Array& array, Index rows, Index cols) {
  return cols > 0 && has_shape(array, rows, cols) && all_finite(array.values);
}

bool is_list(const std::vector<double>& values, Index count) {
  return length(values) == count && all_finite(values);
}

// Whether the function is whole, and takes k inputs to q outputs.
bool is_function(const LinearLink& link, Index k, Index q) {
  return is_table(link.coefficients, q, k) && is_list(link.intercepts, q);
}

bool is_function(const KernelLink& link, Index k, Index q) {
  const Index m = link.centres.cols;
  return is_table(link.centres, k, m) && is_table(link.coefficients, q, m) &&
         is_list(link.intercepts, q);
}

template <class Function>
bool is_function(const Function& function, Index k, Index q) {
  function.validate();
  return function.dimension() == k && function.outputs() == q;
}

}  // namespace

void evaluate_function(const LinkMember& member, const double* scores, Index d, Index rows,
                       Index outputs, double* out, double* room) noexcept {
  if (const Index k = member.projection.rows; k > 0) {
    std::fill(room, room + rows * k, 0.0);
    for (Index r = 0; r < rows; ++r) add_linear(member.projection, scores + r * d, room + r * k);
    scores = room;
    d = k;
  }
  std::visit(
      [&](const auto& function) {
        if constexpr (std::is_same_v<decltype(function), const Network&>) {
          function.evaluate(scores, rows, out);
        } else {
          for (Index r = 0; r < rows; ++r)
            evaluate_row(function, scores + r * d, out + r * outputs);
        }
      },
      member.function);
}

void apply_transform(const LinkMember& member, double* values, Index outputs) noexcept {
  if (member.transform == OutputTransform::identity) return;
  for (Index j = 0; j < outputs; ++j) {
    double f = values[j];
    if (member.transform == OutputTransform::shares) {
      f /= member.softness;  // std::asinh takes twice as long, for digits near 0 that do not count
      f = std::copysign(std::log(std::abs(f) + std::sqrt(f * f + 1)), f);
    }
    values[j] = member.biases[j] + member.gain * f;
  }
  const double largest = *std::max_element(values, values + outputs);
  double total = 0;
  for (Index j = 0; j < outputs; ++j) total += values[j] = std::exp(values[j] - largest);
  for (Index j = 0; j < outputs; ++j) values[j] /= total;
}

void apply_doubt(const std::vector<double>& doubt, double* values) noexcept {
  if (doubt.empty()) return;
  const double share = std::inner_product(doubt.begin(), doubt.end(), values, 0.0) /
                       static_cast<double>(doubt.size());
  for (Index j = 0; j < length(doubt); ++j) values[j] = values[j] * (1 - doubt[j]) + share;
}

void validate_member(const LinkMember& member, Index d, Index outputs) {
  const Index k = member.projection.rows;
  const auto fits = [&](const auto& function) { return is_function(function, k ? k : d, outputs); };
  const bool classes = member.transform != OutputTransform::identity;
  if ((k != 0 && !is_table(member.projection, k, d)) || !std::visit(fits, member.function) ||
      !all_finite({member.weight, member.gain, member.softness}) || !(member.softness > 0) ||
      !is_list(member.biases, classes ? outputs : 0)) {
    fail("The parts of a link do not match, or are not finite.");
  }
}

}  // namespace suffice
