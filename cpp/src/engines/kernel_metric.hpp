// Learning the metric and ridge of a kernel machine: by marginal likelihood, as for a Gaussian
// process (Rasmussen & Williams 2006), and from the machine's own gradients, as in a recursive
// feature machine (Radhakrishnan, Beaglehole, Pandit & Belkin 2024).
#pragma once

#include <cstdint>

#include "engines/kernel_ridge.hpp"

namespace suffice {

// Distance is measured in the coordinates z = x map diag(scale).
struct KernelMetric {
  Matrix map;  // empty for the identity
  Vector scale;
  Smoothness smoothness = Smoothness::smooth;
  double ridge = 0.1;

  // Equal scales, at which the centred rows `x` lie about one length from their mean.
  static KernelMetric even(const Matrix& x, Matrix map, Smoothness smoothness);

  Matrix apply(const Matrix& x) const;
  LinkRows apply(const LinkRows& rows) const;
  Matrix matrix() const;  // map diag(scale)
  // The same distances, measured only along these orthonormal columns in z.
  KernelMetric within(const Matrix& axes) const;
  // The metric whose matrix is `products`, the outer product of gradients in z. The rows `x` keep
  // their spread.
  KernelMetric along_gradients(const Matrix& products, const Matrix& x) const;
};

// What the likelihood may change, besides the ridge.
enum class Freedom { size, lengths, map };

// A bounded sample of the rows, in blocks that are taken to be independent. The settings of a
// Gaussian process do not depend on the number of rows, so a few hundred at a time reveal them.
class KernelTuner {
 public:
  KernelTuner(const LinkRows& rows, std::uint64_t seed);

  // Raises the likelihood, and returns minus twice its logarithm for each output.
  double tune(KernelMetric& metric, Freedom freedom, Index evaluations) const;

  // The same for the lengths, with a budget that suits the rows.
  double tune_lengths(KernelMetric& metric) const;

  // The weighted mean squared residual when each unit of a block is left out.
  double leave_out_loss(const KernelMetric& metric) const;

  // Moves the ridge, and with groups the size too, for as long as that loss falls. The likelihood
  // trusts the model; this does not.
  void refine(KernelMetric& metric) const;

  Index rows() const;  // in the likelihood

 private:
  std::vector<LinkRows> independent_;  // for the likelihood, which knows nothing of groups
  std::vector<LinkRows> grouped_;      // whole units; empty if each is one row
};

// The value that tune() lowers, for one block, without its priors. It writes the derivatives by
// each squared distance and by the log of the ridge.
double kernel_deviance(Matrix distances, const LinkRows& rows, Smoothness smoothness, double ridge,
                       Matrix& by_distance, double& by_log_ridge);

}  // namespace suffice
