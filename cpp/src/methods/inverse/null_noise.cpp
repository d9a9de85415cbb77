#include "methods/inverse/null_noise.hpp"

#include <algorithm>

#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr Index paired_rows = 96;

// The inner product of tt' - I and t*t*' - I, from t't*, |t|^2 and |t*|^2.
double inner(double dot, double norm, double other_norm, Spread spread) {
  return dot * dot - spread.squares / spread.trace * (norm + other_norm) + spread.squares;
}

double square_norm(double norm, Spread spread) {
  return std::max(inner(norm, norm, norm, spread), 0.0);
}

}  // namespace

double normal_mean(const Contrast& contrast, Spread spread) {
  return contrast.size * (spread.trace * spread.trace + spread.squares);
}

double normal_relative_variance(const Contrast& contrast, Spread spread) {
  const double directions = spread.trace * spread.trace / spread.squares;
  return 4 / (contrast.rank * directions * (directions + 1));
}

NoiseProbe::NoiseProbe(const Standardized& z, const Contrast& contrast)
    : z_(z),
      contrast_(contrast),
      reader_(z.sample->x, z.whitening.mean()),
      spread_{z.covariance().trace(), z.covariance().squaredNorm()} {
  // With normal tails, this many rows give the mean to well within the statistic's own spread.
  const Index enough = std::max<Index>(2048, 48 * z.whitening.rank());
  if (!measure(enough)) measure(z.sample->rows());
  thin(rows_, 2 * enough);
  // In order of size, the choice of rows does not depend on the order in which they came.
  paired_ = rows_;
  std::sort(paired_.begin(), paired_.end(),
            [](const Row& a, const Row& b) { return a.norm < b.norm; });
  for (Row& row : paired_) row.chance = 1;
  thin(paired_, paired_rows);
  paired_t_ = project(paired_, z.whitening.map(), z.whitening.band());
}

// Reads about `wanted` evenly spaced rows. Returns false if they show signs of heavy tails, for
// then the few rows that matter most are probably not among them.
bool NoiseProbe::measure(Index wanted) {
  const Sample& sample = *z_.sample;
  const Mass& mass = z_.moments.mass;
  constexpr Index run = 32;
  const Index step = sample.rows() / wanted;
  const bool all = step < 2;
  const Index count = all ? sample.rows() : sample.rows() / (step * run) * run;
  rows_.resize(count);
  std::vector<Index> index(all ? 0 : count);
  for (Index r = 0; r < length(index); ++r) index[r] = r / run * run * step + r % run;

  const Index height = 4 * panel_rows(padded_width(sample.cols()));
  const Partition tasks(count, std::max(height, 30'000 / sample.cols()));
  const double y_mean = contrast_.between_slices ? 0 : z_.moments.mean()(sample.cols());
  const double y_scale = contrast_.between_slices ? 1 : z_.response_scale();
  parallel_for(tasks.size(), [&](Index task) {
    for_each_block(tasks[task], height, [&](Range block) {
      const Matrix z = reader_.mapped(block, z_.whitening.map(), all ? nullptr : index.data(),
                                      z_.whitening.band());
      for (Index r = block.begin; r < block.end; ++r) {
        const auto t = z.row(r - block.begin);
        Row& row = rows_[r] = {all ? r : index[r], t.squaredNorm(), 0, 0, 1};
        if (!contrast_.between_slices) {
          row.residual = (sample.y[row.index] - y_mean) / y_scale - t.dot(contrast_.slope);
        }
        row.gain = sample.weight(row.index) * between(row, row);
      }
    });
  });
  rows_.erase(
      std::remove_if(rows_.begin(), rows_.end(), [](const Row& row) { return !(row.gain > 0); }),
      rows_.end());
  if (rows_.empty()) return all;

  // E |g|^2 is known, so the rows need only say how |tt' - I|^2 goes with it.
  double gains = 0, weights = 0, norms = 0, mean = 0, plain = 0, plain_squares = 0;
  for (const Row& row : rows_) gains += row.gain;
  for (Row& row : rows_) {
    const double weight = sample.weight(row.index), size = square_norm(row.norm, spread_);
    row.gain *= (mass.whole ? 1 : weight * mass.weight / mass.squares) / gains;
    mean += row.gain * size;
    weights += weight;
    norms += weight * row.norm;
    plain += size;
    plain_squares += size * size;
  }
  error_ = 0;
  if (all) return true;
  for (const Row& row : rows_) {
    const double deviation = row.gain * (square_norm(row.norm, spread_) / mean - 1);
    error_ += deviation * deviation;
  }
  const double read = static_cast<double>(rows_.size());
  const double q = spread_.trace * spread_.trace / spread_.squares;
  const double normal_variation = (8 * q * q + 20 * q + 20) / (q * (q + 1) * (q + 1)) + 4 / (q * q);
  return std::abs(norms / weights - spread_.trace) < 4 * std::sqrt(2 * spread_.squares / read) &&
         read * plain_squares / (plain * plain) - 1 < 2 * normal_variation && error_ < 0.01;
}

double NoiseProbe::between(const Row& a, const Row& b) const {
  if (!contrast_.between_slices) return a.residual * b.residual;
  return contrast_.between_slices((*z_.slice_of)(a.index), (*z_.slice_of)(b.index));
}

// Keeps about `wanted` rows, systematically, with chances in proportion to |psi|^2.
void NoiseProbe::thin(std::vector<Row>& rows, Index wanted) const {
  if (length(rows) <= wanted) return;
  const auto size = [&](const Row& row) {
    return row.gain * (square_norm(row.norm, spread_) + spread_.squares);
  };
  double rate = 0;
  for (int round = 0; round < 3; ++round) {  // rows that are sure to be kept leave room for others
    double room = static_cast<double>(wanted), rest = 0;
    for (const Row& row : rows) {
      const bool sure = rate * size(row) >= 1;
      room -= sure;
      rest += sure ? 0 : size(row);
    }
    rate = std::max(rate, room / rest);
  }
  std::vector<Row> kept;
  double due = 0.5;
  for (Row row : rows) {
    const double chance = std::min(1.0, rate * size(row));
    if ((due += chance) < 1) continue;
    due -= 1;
    row.gain /= chance;
    row.chance *= chance;
    kept.push_back(row);
  }
  rows = std::move(kept);
}

Matrix NoiseProbe::project(const std::vector<Row>& rows, const ConstMatrixRef& map,
                           Index band) const {
  std::vector<Index> index;
  for (const Row& row : rows) index.push_back(row.index);
  return reader_.mapped({0, length(index)}, map, index.data(), band);
}

void NoiseProbe::remove(const Vector& direction) {
  const Matrix scores = project(rows_, Matrix(z_.whitening.map() * direction), simd::unbounded);
  for (Index r = 0; r < length(rows_); ++r) rows_[r].norm -= scores(r, 0) * scores(r, 0);
  const Vector along = paired_t_ * direction;
  paired_t_ -= along.lazyProduct(direction.transpose());
}

Inflation NoiseProbe::inflation(Spread spread) const {
  double mean = 0;
  for (const Row& row : rows_) mean += row.gain * square_norm(row.norm, spread);
  if (!(mean > 0)) return {};
  Inflation result{contrast_.size * mean / normal_mean(contrast_, spread), 1, error_};
  if (paired_.size() < 8) return result;

  // The squared cosine between psi and psi*, averaged over pairs in proportion to their sizes. A
  // row pairs with itself only as far as it stands for repeated rows.
  const Matrix dots = gram(Matrix(paired_t_.transpose()));
  Vector gain(paired_.size());  // per unit of |g|^2
  double sizes = 0, overlaps = 0;
  for (Index i = 0; i < gain.size(); ++i) {
    const Row& row = paired_[i];
    const double size = row.gain * square_norm(dots(i, i), spread);
    gain(i) = row.gain / between(row, row);
    sizes += size;
    if (z_.moments.mass.whole)
      overlaps += size * size * row.chance * (1 - 1 / z_.sample->weight(row.index));
    for (Index j = 0; j < i; ++j) {
      const double overlap =
          between(row, paired_[j]) * inner(dots(i, j), dots(i, i), dots(j, j), spread);
      overlaps += 2 * gain(i) * gain(j) * overlap * overlap;
    }
  }
  if (overlaps > 0 && sizes > 0) {
    result.variance = 2 * overlaps / (sizes * sizes) / normal_relative_variance(contrast_, spread);
  }
  return result;
}

}  // namespace suffice
