// Directional regression as Li & Wang (2007) define it:
//   M = sum_hk f_h f_k (2I - E[(z - z*)(z - z*)' | slices h and k])^2.
#include "engines/pairs.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/inverse/row_problem.hpp"
#include "suffice/pairwise.hpp"

namespace suffice {
namespace {

// Beyond these the sum is taken in its closed form, which is linear in both.
constexpr Index most_direct_rows = 10'000, most_slices = 50;

Spectrum kernel_from_pairs(const Standardized& z) {
  std::vector<std::vector<Index>> members(z.slice_count());
  for (const Index row : counted_rows(*z.sample)) members[(*z.slice_of)(row)].push_back(row);

  const auto over_pairs_of = [&](std::vector<Index> some, const std::vector<Index>& more) {
    some.insert(some.end(), more.begin(), more.end());
    const WhiteRows rows(*z.sample, z.whitening, std::move(some));
    const PairWeights weights(Matrix(rows.size(), 0), Profile::gaussian,
                              Matrix(rows.weights / z.sample->mass.weight));
    return sum_pairs({&weights}, rows.z).of_differences(rows.z);
  };
  const Index rank = z.whitening.rank();
  Matrix kernel = Matrix::Zero(rank, rank);
  std::vector<Matrix> within;
  for (Index h = 0; h < z.slice_count(); ++h) {
    within.push_back(over_pairs_of(members[h], {}));
    for (Index k = 0; k <= h; ++k) {
      const double share = z.share(h) * z.share(k);
      const Matrix sum =
          k == h ? within[h]
                 : Matrix((over_pairs_of(members[h], members[k]) - within[h] - within[k]) / 2);
      kernel += (k == h ? 1 : 2) * share * gram(2 * z.covariance() - sum / share);
    }
  }
  return Spectrum(kernel);
}

}  // namespace

Reduction fit(const PairwiseDirectionalOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const Analysis analysis({Kernel::directional_regression, options.n_components, options.slicing},
                          data);
  const Standardized& z = analysis.z();
  require_components("PairwiseDirectionalRegression", options.n_components, z.whitening.rank(),
                     "in X");
  const bool few = z.moments.mass.count <= most_direct_rows && z.slice_count() <= most_slices;
  const Spectrum spectrum = few ? kernel_from_pairs(z) : analysis.estimate().spectrum;
  return result_of(z.whitening, spectrum.values(),
                   analysis.problem().choose(eigenvectors_of(spectrum)));
}

}  // namespace suffice
