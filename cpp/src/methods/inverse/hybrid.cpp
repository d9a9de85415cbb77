#include "engines/resampling.hpp"
#include "engines/white_rows.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/variants.hpp"
#include "suffice/validation.hpp"

namespace suffice {
namespace {

constexpr Index steps = 10;  // alpha is tried at 0, 0.1, ..., 1

// Hybrids (Ye & Weiss 2003; Zhu, Ohtaki & Li 2007): (1 - alpha) SIR + alpha SAVE, or + alpha pHd^2.
// SIR-alpha is (1 - alpha) SIR^2 + alpha (SAVE - SIR^2).
struct Parents {
  explicit Parents(const Standardized& z) : first(gram(z.weighted_means())) {
    const Kernel kernel = z.options.kernel;
    second = kernel == Kernel::hybrid_phd ? gram(hessian(z)) : save(z).spectrum.matrix();
    if (kernel != Kernel::sir_alpha) return;
    first = gram(first);
    second -= first;
  }

  Spectrum mix(double alpha) const { return Spectrum((1 - alpha) * first + alpha * second); }

  Matrix first, second;
};

// For each alpha, orthonormal rows that span the estimate from these rows.
std::vector<Matrix> spans(const MomentOptions& options, const Sample& sample, Index d) {
  Summarized rows = summarize(options, sample);
  const Problem problem(options, rows, sample);
  const Standardized& z = problem.standardized();
  if (z.whitening.rank() < d) fail<InsufficientData>("X has too low a rank.");
  const Parents parents(z);
  const Matrix map = z.whitening.map().transpose();
  std::vector<Matrix> result;
  for (Index step = 0; step <= steps; ++step) {
    result.push_back(product(parents.mix(static_cast<double>(step) / steps).vectors(d), map));
    orthonormalize_rows(result.back());
  }
  return result;
}

// The alpha with the greatest mean vector correlation between the estimate and those of bootstrap
// samples. The best alpha settles as n grows, so a large sample is represented by a part of it.
double steadiest_alpha(const Standardized& z, Index d) {
  const Index rank = z.whitening.rank();
  if (d == rank) return 0.5;
  const WhiteRows rows(*z.sample, z.whitening, z.options.seed, std::max<Index>(5000, 100 * rank));
  const Sample sample = rows.sample();
  const Units units(sample);
  MomentOptions options = z.options;
  options.n_components = d;
  Matrix agreement = Matrix::Zero(z.options.n_resamples, steps + 1);
  std::vector<Matrix> reference;
  try {
    reference = spans(options, sample, d);
  } catch (const InsufficientData&) {
    return 0.5;
  }
  for_each_resample({agreement.rows(), z.options.seed}, [&] {
    return [&](Index draw, Random& random) {
      const std::vector<double> weights = units.bootstrap(random.bits());
      try {
        const Data data{sample.x, {sample.y, sample.rows()}, weights, sample.classes, {}, true};
        const std::vector<Matrix> resampled = spans(options, Sample(data), d);
        for (Index step = 0; step <= steps; ++step) {
          const Matrix cosines = product(resampled[step], Matrix(reference[step].transpose()));
          agreement(draw, step) = std::sqrt(Spectrum::of_factor(cosines).values().prod());
        }
      } catch (const InsufficientData&) {
        // A sample that determines nothing favours no alpha.
      }
    };
  });
  Vector total = agreement.colwise().sum();
  // Past SIR's rank, its eigenvectors are arbitrary, however steady.
  if (d >= z.slice_count()) total(0) = 0;
  Index best = 0;
  return total.maxCoeff(&best) > 0 ? static_cast<double>(best) / steps : 0.5;
}

}  // namespace

Estimate hybrid(const Standardized& z) {
  return {Parents(z).mix(z.options.alpha == automatic ? 0.5 : z.options.alpha)};
}

MomentResult solve_hybrid(const Problem& problem) {
  const Standardized& z = problem.standardized();
  double alpha = z.options.alpha;
  Vector eigenvalues;
  const Choice choice = problem.choose([&](Index count) {
    if (alpha == automatic) alpha = z.sample ? steadiest_alpha(z, count) : 0.5;
    const Spectrum spectrum = Parents(z).mix(alpha);
    eigenvalues = spectrum.values();
    return spectrum.vectors(count);
  });
  MomentResult result = result_of(z.whitening, eigenvalues, choice);
  result.alpha = alpha;
  return result;
}

}  // namespace suffice
