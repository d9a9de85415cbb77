// From rows to a model that predicts, in one call. Held-out loss chooses the number of directions
// and the link.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "suffice/model.hpp"
#include "suffice/prediction.hpp"
#include "suffice/wide.hpp"

namespace suffice {

struct ModelOptions {
  Index n_components = automatic;
  Index max_components = Network::most_inputs;  // the largest dimension that `automatic` tries
  LinkKind link = LinkKind::best;
  // y holds the observed time, and 1 for an event or 0 if it was censored.
  bool censored = false;
  // The log of each row's exposure. y is then a count, and the model predicts it at exposure 1.
  MatrixView offsets = {};
  std::vector<std::string> feature_names =
      {};                                  // none, or one for each column; saved with the model
  std::optional<CrossValidation> cv = {};  // by default two to five folds, by the rows
  double effort = 1;                       // multiplies the network's training steps
  std::uint64_t seed = 0;
};

// A Model, which save() and Scorer take, with the evidence for its choices.
struct FittedModel : Model {
  // The held-out loss at 0, 1, ... directions, as a share of the first.
  std::vector<double> dimension_losses;
  // The links that were tried, with their held-out losses and their weights in the model.
  std::vector<LinkFit::Candidate> links;
  double loss = 0, constant_loss = 0;  // held out: of the model, and of ignoring X
};

// The model follows y. Numbers get a regression with prediction intervals, labels (data.classes)
// get probabilities, and censored times get a risk with survival curves. If no direction stands out
// from noise, reduction.dimension is 0 and the prediction is constant.
//
// The directions come from a network, as in network_reduction.hpp. Links are compared and
// calibrated on its folds, so on rows that neither they nor the directions have seen.
FittedModel fit_model(const Data& data, const ModelOptions& options = {},
                      const Context& context = {});

// The same for an X that may be sparse.
FittedModel fit(const ModelOptions& options, const WideData& data, const Context& context = {});

}  // namespace suffice
