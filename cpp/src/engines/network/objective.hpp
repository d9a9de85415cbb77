// The losses under which a network is trained. Each is a strategy that holds its own form of y.
#pragma once

#include <memory>
#include <vector>

#include "base/random.hpp"
#include "engines/network/inputs.hpp"
#include "suffice/network_fit.hpp"

namespace suffice {

// The raw outputs of a network for some rows. Each row is whole blocks, of which the padding is 0.
struct RawOutputs {
  const Index* rows;
  Eigen::Ref<FloatMatrix> values;
};

class NetworkObjective {
 public:
  virtual ~NetworkObjective() = default;

  // Replaces the outputs by the gradient of their summed loss.
  virtual void differentiate(RawOutputs outputs) const = 0;

  // Each row's loss, for comparing fits on held-out rows. It may overwrite the outputs.
  virtual std::vector<double> losses(RawOutputs outputs,
                                     const std::vector<double>& weights) const = 0;

  // Replaces each row by a random vector whose covariance is the curvature of the loss. Its
  // gradients in the inputs then have the outer product that orders the directions.
  virtual void probe(RawOutputs outputs, Random& random) const;

  Index outputs() const { return baseline.size(); }

  Network::Output output = Network::Output::identity;
  FloatVector baseline;  // the raw outputs that fit best without X, to which the layers add
  Vector centre, scale;  // from raw outputs to those of the Network
};

// `y` holds positions among `classes` labels, if there are any. Throws InvalidArgument for a y that
// the loss cannot take.
std::unique_ptr<NetworkObjective> make_objective(NetworkLoss loss, const Matrix& y, Index classes,
                                                 const Vector& weights, const Vector& offset);

}  // namespace suffice
