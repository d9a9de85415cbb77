#include "engines/white_rows.hpp"

#include "base/random.hpp"
#include "linalg/panel.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

std::vector<Index> drawn(const Sample& sample, std::optional<std::uint64_t> seed, Index most) {
  std::vector<Index> rows = counted_rows(sample);
  if (seed) Random(*seed).shuffle(rows.data(), length(rows));
  rows.resize(std::min(length(rows), most));
  return rows;
}

}  // namespace

std::vector<Index> counted_rows(const Sample& sample) {
  std::vector<Index> rows;
  rows.reserve(sample.mass.count);
  for (Index i = 0; i < sample.rows(); ++i) {
    if (sample.weight(i) > 0) rows.push_back(i);
  }
  return rows;
}

Matrix weighted_rows(const Sample& sample, const RowReader& reader, Range range) {
  Matrix rows(range.size(), reader.cols());
  reader.read(range, rows);
  for (Index i = range.begin; i < range.end; ++i)
    rows.row(i - range.begin) *= std::sqrt(sample.weight(i) / sample.mass.weight);
  return rows;
}

WhiteRows::WhiteRows(const Sample& source, const Whitening& whitening,
                     std::optional<std::uint64_t> seed, Index most)
    : WhiteRows(source, whitening, drawn(source, seed, most)) {}

WhiteRows::WhiteRows(const Sample& source, const Whitening& whitening, std::vector<Index> chosen)
    : index(std::move(chosen)), classes(source.classes) {
  const Index n = length(index), r = source.responses;
  require_memory(static_cast<double>(n) * static_cast<double>(2 * whitening.rank() + r + 3),
                 "A whitened copy of X");
  z = RowReader(source.x, whitening.mean())
          .mapped({0, n}, whitening.map(), index.data(), whitening.band());
  y.resize(n, r);
  weights.resize(n);
  groups.resize(source.groups ? n : 0);
  for (Index i = 0; i < n; ++i) {
    std::copy_n(source.y + index[i] * r, r, &y(i, 0));
    weights(i) = source.weight(index[i]);
    if (source.groups) groups(i) = source.groups[index[i]];
  }
  shares = weights / weights.sum();
}

Sample WhiteRows::sample() const {
  return Sample({z, y, weights.isOnes(0) ? MatrixView() : MatrixView(weights.data(), size()),
                 classes, groups.size() > 0 ? MatrixView(groups) : MatrixView(), true});
}

}  // namespace suffice
