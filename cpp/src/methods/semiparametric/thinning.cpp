#include "methods/semiparametric/thinning.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "base/parallel.hpp"
#include "base/random.hpp"

namespace suffice {
namespace {

constexpr Index block_rows = 256, probe_rows = 2048;
constexpr double ordinary = 9;  // squared standard deviations

struct Standardiser {
  Standardiser(Column values, const Sample& sample) : column(values) {
    const Index step = 1 + sample.rows() / probe_rows;
    double count = 0, squares = 0;
    for (Index i = 0; i < sample.rows(); i += step) {
      if (!(sample.weight(i) > 0)) continue;
      const double gap = column[i] - mean;
      mean += gap / ++count;
      squares += gap * (column[i] - mean);
    }
    precision = std::sqrt(count) / (std::sqrt(squares) + 1e-150);
  }

  Column column;
  double mean = 0, precision = 0;
};

}  // namespace

ThinnedRows thin_rows(const Sample& sample, Index step) {
  const Index n = sample.rows(), p = sample.cols(), r = sample.responses;
  const MatrixView y(sample.y, n, r);
  std::vector<Standardiser> columns;
  for (Index j = 0; j < p + r; ++j) {
    columns.emplace_back(j < p ? sample.x.column(j) : y.column(j - p), sample);
  }
  const double mean_weight = sample.mass.weight / static_cast<double>(sample.mass.count);
  std::vector<std::uint8_t> multiples(static_cast<std::size_t>(n));  // 0 for a row left out
  const Partition tasks(n, 16 * block_rows);
  parallel_for(tasks.size(), [&](Index task) {
    Random random(0, static_cast<std::uint64_t>(task));
    for_each_block(tasks[task], block_rows, [&](Range block) {
      std::array<double, block_rows> remoteness;
      remoteness.fill(ordinary);
      for (const Standardiser& one : columns) {
        for (Index k = 0; k < block.size(); ++k) {
          const double z = (one.column[block.begin + k] - one.mean) * one.precision;
          remoteness.data()[k] = std::max(remoteness.data()[k], z * z);
        }
      }
      for (Index k = 0; k < block.size(); ++k) {
        const double weight = sample.weight(block.begin + k) / mean_weight;
        const double share = ordinary / (remoteness.data()[k] * std::max(weight, 1.0));
        const auto multiple =
            std::max<Index>(1, std::lround(static_cast<double>(step) * share * share));
        if (weight > 0 && random.below(multiple) == 0) {
          multiples.data()[block.begin + k] = static_cast<std::uint8_t>(multiple);
        }
      }
    });
  });
  ThinnedRows part{{0, p}, {0, r}, {}, {}};
  for (Index i = 0; i < n; ++i) {
    const double multiple = multiples.data()[i];
    if (multiple == 0) continue;
    for (Index j = 0; j < p + r; ++j) {
      (j < p ? part.x : part.y).values.push_back(columns.data()[j].column[i]);
    }
    part.weights.push_back(multiple * sample.weight(i) / sample.mass.weight);  // not frequencies
    part.counts.push_back(multiple);
    part.y.rows = ++part.x.rows;
  }
  return part;
}

}  // namespace suffice
