// The layout of the links in a model file. `field` is as in model_json.cpp.
#pragma once

#include <array>
#include <string_view>

#include "suffice/link.hpp"
#include "suffice/training_region.hpp"

namespace suffice {

template <std::size_t count>
using Names = std::array<std::string_view, count>;

// In the order of each enumeration, or of the variant's alternatives.
constexpr Names<3> names_of(Smoothness) { return {"rough", "smooth", "analytic"}; }
constexpr Names<3> names_of(OutputTransform) { return {"identity", "softmax", "shares"}; }
constexpr Names<3> names_of(Network::Output) { return {"identity", "softmax", "exponential"}; }
inline constexpr Names<4> function_names = {"linear", "surface", "network", "kernel"};

template <class Field>
void describe(Field field, Surface::Node& node) {
  field("axis", node.axis);
  field("next", node.next);
  field("threshold", node.threshold);
  field("blend", node.blend);
}

template <class Field>
void describe(Field field, Surface& surface) {
  field("lower", surface.lower);
  field("upper", surface.upper);
  field("origin", surface.origin);
  field("least", surface.least);
  field("greatest", surface.greatest);
  field("probabilities", surface.probabilities);
  field("nodes", surface.nodes);
  field("planes", surface.planes);
}

template <class Field>
void describe(Field field, LinearLink& link) {
  field("coefficients", link.coefficients);
  field("intercepts", link.intercepts);
}

template <class Field>
void describe(Field field, KernelLink& link) {
  field("smoothness", link.smoothness);
  field("centres", link.centres);
  field("coefficients", link.coefficients);
  field("intercepts", link.intercepts);
}

template <class Field>
void describe(Field field, Network::Layer& layer) {
  field("inputs", layer.inputs);
  field("outputs", layer.outputs);
  field("weights", layer.weights);
}

template <class Field>
void describe(Field field, Network::Member& member) {
  field("curves", member.curves);
  field("layers", member.layers);
}

template <class Field>
void describe(Field field, Network& network) {
  field("lower", network.lower);
  field("upper", network.upper);
  field("map", network.map);
  field("knots", network.knots);
  field("curved", network.curved);
  field("members", network.members);
  field("centre", network.centre);
  field("scale", network.scale);
  field("output", network.output);
}

template <class Field>
void describe(Field field, LinkMember& member) {
  field("function", member.function);
  field("projection", member.projection);
  field("weight", member.weight);
  field("transform", member.transform);
  field("gain", member.gain);
  field("softness", member.softness);
  field("biases", member.biases);
}

template <class Field>
void describe(Field field, FittedLink& link) {
  field("members", link.members);
  field("lower", link.lower);
  field("upper", link.upper);
  field("seen_lower", link.seen_lower);
  field("seen_upper", link.seen_upper);
  field("least", link.least);
  field("greatest", link.greatest);
  field("exponential", link.exponential);
  field("doubt", link.doubt);
}

template <class Field>
void describe(Field field, Regression& regression) {
  field("mean", regression.mean);
  field("log_spread", regression.log_spread);
  field("quantiles", regression.quantiles);
  field("nonnegative", regression.nonnegative, 3);
}

template <class Field>
void describe(Field field, Survival::Period& period) {
  field("knot", period.knot);
  field("slope_below", period.slope_below);
  field("slope_above", period.slope_above);
  field("times", period.times);
  field("hazards", period.hazards);
}

template <class Field>
void describe(Field field, Survival& survival) {
  field("risk", survival.risk);
  field("periods", survival.periods);
}

template <class Field>
void describe(Field field, TrainingRegion& region) {
  field("mean", region.mean);
  field("scale", region.scale);
  field("axes", region.axes);
  field("variances", region.variances);
  field("residual", region.residual);
}

}  // namespace suffice
