#include "scoring/encoding_steps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/message.hpp"

namespace suffice {
namespace {

// Rows is Index, or a constant 1 for which the loops over rows compile away.
template <class Rows>
void run_step(const Encoding::Step& step, Rows rows, const double* values, double* out) {
  const double* const p = step.parameters.data();
  const Index width = step.width;
  const auto argument = [&](Index k) { return values + step.arguments[k] * rows; };
  const auto unary = [&](auto function) {
    const double* const x = argument(0);
    for (Index i = 0; i < rows; ++i) out[i] = function(x[i]);
  };
  const auto binary = [&](auto function) {
    const double *const x = argument(0), *const y = argument(1);
    for (Index i = 0; i < rows; ++i) out[i] = function(x[i], y[i]);
  };
  // For functions that would give a number for NaN.
  const auto guarded = [&](auto function) {
    binary([&](double x, double y) {
      return std::isunordered(x, y) ? missing : static_cast<double>(function(x, y));
    });
  };

  using Operation = Encoding::Operation;
  switch (step.operation) {
      // clang-format off
    case Operation::constant:   return void(std::fill_n(out, Index{rows}, p[0]));
    case Operation::add:        return binary([](double x, double y) { return x + y; });
    case Operation::subtract:   return binary([](double x, double y) { return x - y; });
    case Operation::multiply:   return binary([](double x, double y) { return x * y; });
    case Operation::divide:     return binary([](double x, double y) { return x / y; });
    case Operation::power:      return guarded([](double x, double y) { return std::pow(x, y); });
    case Operation::minimum:    return guarded([](double x, double y) { return std::min(x, y); });
    case Operation::maximum:    return guarded([](double x, double y) { return std::max(x, y); });
    case Operation::less:       return guarded([](double x, double y) { return x < y; });
    case Operation::less_equal: return guarded([](double x, double y) { return x <= y; });
    case Operation::equal:      return guarded([](double x, double y) { return x == y; });
    case Operation::abs:        return unary([](double x) { return std::abs(x); });
    case Operation::floor:      return unary([](double x) { return std::floor(x); });
    case Operation::sqrt:       return unary([](double x) { return std::sqrt(x); });
    case Operation::exp:        return unary([](double x) { return std::exp(x); });
    case Operation::expm1:      return unary([](double x) { return std::expm1(x); });
    case Operation::log:        return unary([](double x) { return std::log(x); });
    case Operation::log1p:      return unary([](double x) { return std::log1p(x); });
    case Operation::log2:       return unary([](double x) { return std::log2(x); });
    case Operation::log10:      return unary([](double x) { return std::log10(x); });
    case Operation::sin:        return unary([](double x) { return std::sin(x); });
    case Operation::cos:        return unary([](double x) { return std::cos(x); });
    case Operation::tanh:       return unary([](double x) { return std::tanh(x); });
    case Operation::arctan:     return unary([](double x) { return std::atan(x); });
    case Operation::is_missing: return unary([](double x) { return std::isnan(x) ? 1.0 : 0.0; });
    // clang-format on
    case Operation::fill:
      return unary([filler = p[0]](double x) { return std::isnan(x) ? filler : x; });
    case Operation::clip:
      return unary([low = p[0], high = p[1]](double x) { return std::clamp(x, low, high); });
    case Operation::rank:
      return unary([&, end = p + step.parameters.size()](double x) {
        return std::isnan(x) ? x : static_cast<double>(std::upper_bound(p, end, x) - p);
      });
    case Operation::where: {
      const double *const x = argument(0), *const y = argument(1), *const z = argument(2);
      for (Index i = 0; i < rows; ++i) out[i] = std::isnan(x[i]) ? x[i] : x[i] != 0 ? y[i] : z[i];
      return;
    }
    case Operation::lookup: {
      const double* const x = argument(0);
      const auto height = static_cast<double>(length(step.parameters) / width);
      for (Index i = 0; i < rows; ++i) {
        const bool listed = x[i] >= 0 && x[i] < height;
        const double* const row = p + (listed ? static_cast<Index>(x[i]) * width : 0);
        for (Index k = 0; k < width; ++k) out[k * rows + i] = listed ? row[k] : missing;
      }
      return;
    }
    case Operation::indicators:
      for (Index k = 0; k < width; ++k, out += rows) {
        unary([at = static_cast<double>(k)](double x) { return x == at ? 1 : x == x ? 0 : x; });
      }
      return;
    case Operation::linear:
      std::fill_n(out, width * rows, 0.0);
      for (Index k = 0, count = length(step.arguments); k < width; ++k, out += rows) {
        for (Index j = 0; j < count; ++j) {
          const double* const x = argument(j);
          const double weight = p[k * count + j];
          for (Index i = 0; i < rows; ++i) out[i] += weight * x[i];
        }
      }
      return;
  }
}

template <class Rows>
void run_all(const Encoding& encoding, Rows rows, double* values) {
  double* out = values + length(encoding.inputs) * rows;
  for (const Encoding::Step& step : encoding.steps) {
    run_step(step, rows, values, out);
    out += step.width * rows;
  }
}

}  // namespace

void run_steps(const Encoding& encoding, Index rows, double* values) {
  if (rows == 1) return run_all(encoding, std::integral_constant<Index, 1>(), values);
  run_all(encoding, rows, values);
}

}  // namespace suffice
