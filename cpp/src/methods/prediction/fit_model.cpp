#include "suffice/fit_model.hpp"

#include <variant>

#include "base/message.hpp"
#include "base/parallel.hpp"
#include "engines/projected.hpp"
#include "suffice/network_reduction.hpp"

namespace suffice {
namespace {

NetworkReductionFit find_directions(const ModelOptions& options, const WideData& data) {
  NetworkReductionOptions network;
  network.n_components = options.n_components;
  network.max_components = options.max_components;
  if (options.offsets.cols() > 0) network.training.loss = NetworkLoss::poisson;
  network.training.offset = options.offsets;
  network.training.cv = options.cv;
  network.training.effort = options.effort;
  network.training.seed = options.seed;
  network.predicts = true;
  return fit(network, data);
}

// The network's folds serve again, with each fold's own directions, and its link is a candidate.
LinkOptions link_options(const ModelOptions& options, const WideData& data,
                         const NetworkReductionFit& network) {
  LinkOptions link;
  link.kind = options.link;
  link.constant = network.dimension == 0;
  link.offsets = options.offsets;
  link.censored = data.censored;
  link.seed = options.seed;
  link.given = GivenLink{network.link, {}};
  for (const HeldOutFit& each : network.held_out) {
    link.folds.push_back(each.fold);
    link.given->held_out.push_back(each.outputs);
  }
  link.refit = [&](Index number, const Fold&) {
    return projected(data, network.mean, network.held_out[number].directions);
  };
  return link;
}

void require_consistent(const ModelOptions& options, const WideData& data) {
  const auto* sparse = std::get_if<SparseView>(&data.x);
  const Index columns = sparse ? sparse->cols : std::get<MatrixView>(data.x).cols();
  if (!options.feature_names.empty() && length(options.feature_names) != columns) {
    fail("There are ", options.feature_names.size(), " feature names for ", columns, " columns.");
  }
  const bool labels = !data.classes.empty(), counts = options.offsets.cols() > 0;
  if (int{labels} + int{counts} + int{data.censored} > 1) {
    fail(
        "y holds labels, counts with offsets or censored times, but not two of these. Give only "
        "one of classes, offsets and censored.");
  }
}

}  // namespace

FittedModel fit(const ModelOptions& options, const WideData& given, const Context& context) {
  const ContextScope scope(context);
  WideData data = given;
  data.censored = given.censored || options.censored;
  require_consistent(options, data);

  const NetworkReductionFit network = find_directions(options, data);
  const Array scores = projected(data, network.mean, network.score_map());
  const Data scored{scores, data.y, data.weights, data.classes, data.groups};
  const LinkOptions settings = link_options(options, data, network);
  const LinkFit link = fit_link(scored, settings);

  FittedModel model;
  model.reduction = network;
  model.feature_names = options.feature_names;
  model.region =
      std::visit([&](const auto& x) { return fit_training_region(x, data.weights); }, data.x);
  if (data.censored) {
    model.survival = survival_of(link, scored);
  } else if (data.classes.empty()) {
    model.regression = regression_of(link, scored, settings);
  } else {
    model.probabilities = link.link;
    model.classes.assign(data.classes.begin(), data.classes.end());
  }
  model.dimension_losses = network.losses;
  model.links = link.candidates;
  model.loss = link.loss;
  model.constant_loss = link.constant_loss;
  return model;
}

FittedModel fit_model(const Data& data, const ModelOptions& options, const Context& context) {
  return fit(options, WideData{data.x, data.y, data.weights, data.classes, false, data.groups},
             context);
}

}  // namespace suffice
