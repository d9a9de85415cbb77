#include "methods/inverse/summary.hpp"

#include <unordered_map>

#include "suffice/checks.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

void require_usable_response(const Method& method, const Sample& sample) {
  const bool takes_vectors = method.needs.degree > 0 && method.default_slices == 0;
  require_response(method.name, sample, method.response != Method::Response::sliced, takes_vectors);
}

void require_room(const Method& method, const MomentNeeds& needs, const Sample& sample,
                  Index slices) {
  const double p = static_cast<double>(sample.cols());
  const double solving = p * p * static_cast<double>(8 + (needs.slice_scatter ? slices : 0));
  require_memory(accumulation_size(sample.rows(), sample.cols(), slices, needs) + solving,
                 message(method.name, " on ", sample.cols(), " columns"));
}

Variables variables_of(const Summary& summary) {
  return {summary.moments.predictors, std::max<Index>(summary.moments.powers.centre.size(), 1),
          !summary.classes.empty()};
}

// All third moments cost n p^3, but a single fit needs only those with its least squares residual,
// which a second pass gives. They stand in for those with y, and the others are taken as 0. That is
// exact for this fit; if batches follow, it means that these rows keep their first residuals.
void add_residual_third(const MomentOptions& options, const Sample& sample,
                        Conditioned& conditioned) {
  Moments& moments = conditioned.moments;
  const Whitening whitening(moments, options.shrinkage, method_for(options).name,
                            conditioned.factor);
  moments.third = {residual_third(sample, moments, whitening)};
}

Summarized gather(const MomentOptions& options, const Sample& sample, bool streaming,
                  const Summary* earlier) {
  const Method method = method_for(options);
  MomentNeeds needs = method.needs;
  const double cube = std::pow(static_cast<double>(sample.cols()), 3);
  const bool residual_pass =
      !streaming && needs.third == MomentNeeds::Third::by_all && cube * sample.rows() > 1e6;
  if (residual_pass) needs.third = MomentNeeds::Third::none;
  const auto cut = streaming ? cut_finely : cut_into_slices;
  std::optional<Slices> slices;
  if (method.default_slices > 0) {
    const SlicePlan plan = plan_for(options, sample.classes);
    slices = slice_rows(
        sample.y, sample.weights, sample.rows(),
        [&](const std::vector<Bin>& bins) { return cut(bins, plan); },
        earlier ? earlier->bins : std::vector<Bin>());
  }
  require_room(method, needs, sample, slices ? length(slices->bins) : 1);
  if (!streaming)
    require_more_rows(sample.mass.count, sample.cols(), shrinkage_for(options), method.name);
  std::optional<Moments> before;
  if (earlier) before = earlier->moments;
  if (earlier) before->widen_third(needs.thirds(before->variables()));
  if (earlier && slices) before->regroup(slices->of_earlier, length(slices->bins));
  Conditioned conditioned = condition(sample, slices ? &*slices : nullptr, needs,
                                      shrinkage_for(options), std::move(before));
  if (residual_pass) add_residual_third(options, sample, conditioned);
  if (!slices) slices.emplace();
  Summary summary{sample.classes, std::move(slices->bins), std::move(conditioned.moments)};
  if (earlier) summary.kept = earlier->kept;
  if (options.n_components == automatic) keep_rows(options, sample, summary);
  return {std::move(summary), std::move(slices->of_row), std::move(conditioned.factor)};
}

}  // namespace

CountedSample::CountedSample(Sample sample, bool needed) : Sample(std::move(sample)) {
  if (!needed) return;
  const double* const given = std::exchange(groups, nullptr);
  const double squares = mass.squares;
  count_units(*this);
  if (mass.squares != squares && !mass.frequencies()) {
    merged_ = std::make_shared<const std::vector<double>>(
        Units(static_cast<const Sample&>(*this)).merged_weights());
    weights = merged_->data();
    mass = {};
    for (const double row_weight : *merged_) mass.add(row_weight);
  }
  groups = given;
}

bool needs_size(const MomentOptions& options) {
  return options.n_components == automatic || options.shrinkage == automatic ||
         method_for(options).model;
}

void require_response(const char* name, const Sample& sample, bool needs_numbers,
                      bool takes_vectors) {
  if (sample.responses != 1 && !takes_vectors) {
    fail(name, " takes one response, but y has ", sample.responses,
         " columns. VectorResponse, Censored and CovK take more.");
  }
  if (needs_numbers && !sample.classes.empty()) {
    fail(name, " needs a numeric y, but y holds labels such as ", sample.classes[0],
         ". SIR, SAVE and DirectionalRegression take labels.");
  }
}

void require_same_variables(Variables earlier, Variables later) {
  if (earlier.responses != later.responses) {
    fail("y has ", later.responses, " columns, but the rows so far had ", earlier.responses, ".");
  }
  if (earlier.cols != later.cols) {
    fail("X has ", later.cols, " columns, but the rows so far had ", earlier.cols, ".");
  }
  if (earlier.categorical != later.categorical) {
    fail("y was ", earlier.categorical ? "categorical" : "numeric", " so far, but is now ",
         earlier.categorical ? "numeric." : "categorical.");
  }
}

std::vector<double> adopt(std::vector<std::string>& known, const std::vector<std::string>& labels) {
  std::unordered_map<std::string, Index> position;
  for (Index k = 0; k < length(known); ++k) position.emplace(known[k], k);
  std::vector<double> codes;
  for (const std::string& label : labels) {
    const auto [entry, is_new] = position.emplace(label, length(known));
    if (is_new) known.push_back(label);
    codes.push_back(static_cast<double>(entry->second));
  }
  return codes;
}

bool compatible(const MomentOptions& a, const MomentOptions& b) {
  return a.kernel == b.kernel && a.shrinkage == b.shrinkage && a.slicing.rule == b.slicing.rule &&
         a.slicing.n_slices == b.slicing.n_slices && a.slicing.edges == b.slicing.edges &&
         a.basis == b.basis && a.degree == b.degree && a.errors == b.errors;
}

SlicePlan plan_for(const MomentOptions& options, const std::vector<std::string>& classes) {
  return {options.slicing, method_for(options).default_slices, !classes.empty()};
}

// Principal fitted components with diagonal errors works on standardised, not whitened, columns.
double shrinkage_for(const MomentOptions& options) {
  const bool diagonal =
      options.kernel == Kernel::pfc && options.errors != ErrorStructure::unstructured;
  return diagonal ? 1 : options.shrinkage;
}

void validate(const MomentOptions& options) {
  if (options.n_components != automatic && options.n_components < 1) {
    fail("n_components must be at least 1, or automatic, but is ", options.n_components, ".");
  }
  if (options.shrinkage != automatic && !(options.shrinkage >= 0 && options.shrinkage <= 1)) {
    fail("shrinkage must be between 0 and 1, or automatic, but is ", options.shrinkage, ".");
  }
  if (options.alpha != automatic && !(options.alpha >= 0 && options.alpha <= 1)) {
    fail("alpha must be between 0 and 1, or automatic, but is ", options.alpha, ".");
  }
  if (options.bandwidth != automatic && !(options.bandwidth > 0 && options.bandwidth <= 1)) {
    fail("bandwidth must be above 0 and at most 1, or automatic, but is ", options.bandwidth, ".");
  }
  require_between("degree", options.degree, 1, 10);
  require_between("n_knots", options.n_knots, 1, 100);
  require_between("n_resamples", options.n_resamples, 1, 1'000'000);
  if (method_for(options).default_slices > 0) plan_for(options, {});
}

Summarized summarize(const MomentOptions& options, const Sample& sample) {
  require_usable_response(method_for(options), sample);
  return gather(options, sample, false, nullptr);
}

Summarized extend(const MomentOptions& options, const Summary* earlier, Sample batch) {
  require_usable_response(method_for(options), batch);
  std::vector<double> recoded;
  if (earlier)
    require_same_variables(variables_of(*earlier),
                           {batch.cols(), batch.responses, !batch.classes.empty()});
  if (earlier && !batch.classes.empty()) {
    const std::vector<std::string> labels = std::exchange(batch.classes, earlier->classes);
    const std::vector<double> codes = adopt(batch.classes, labels);
    for (Index i = 0; i < batch.rows(); ++i)
      recoded.push_back(codes[static_cast<Index>(batch.y[i])]);
    batch.y = recoded.data();
  }
  return gather(options, batch, true, earlier);
}

void merge_moments(const MomentOptions& options, Summary& left, Summary right) {
  // The frame of the heavier side is the better conditioned for the union.
  if (right.moments.mass.weight > left.moments.mass.weight) std::swap(left.moments, right.moments);
  right.moments.change_frame(left.moments.frame.substitutions);
  left.moments.merge(std::move(right.moments));
  left.kept.append(right.kept);
  thin_kept_rows(options, left);
}

void regroup_as_codes(Summary& summary, const std::vector<Index>& target, Index count) {
  std::vector<Bin> bins(count);
  for (Index h = 0; h < count; ++h) bins[h].low = bins[h].high = static_cast<double>(h);
  for (Index b = 0; b < length(target); ++b) bins[target[b]].mass += summary.bins[b].mass;
  for (double& y : summary.kept.y.reshaped())
    y = static_cast<double>(target[bin_of(summary.bins, y)]);
  summary.bins = std::move(bins);
  summary.moments.regroup(target, count);
}

Summary combine(const MomentOptions& options, Summary left, Summary right) {
  require_same_variables(variables_of(left), variables_of(right));
  const Index thirds = method_for(options).needs.thirds(left.moments.variables());
  require_memory(3 * static_cast<double>(thirds) * left.moments.total.scatter.size(), "Merging");
  left.moments.widen_third(thirds);
  right.moments.widen_third(thirds);
  if (!left.classes.empty()) {
    const std::vector<double> codes = adopt(left.classes, right.classes);
    for (double& y : right.kept.y.reshaped())
      y = codes[static_cast<Index>(right.bins[bin_of(right.bins, y)].low)];
    for (Bin& bin : right.bins) bin.low = bin.high = codes[static_cast<Index>(bin.low)];
  }
  if (!left.bins.empty()) {
    const Index split = length(left.bins);
    left.bins.insert(left.bins.end(), right.bins.begin(), right.bins.end());
    std::vector<Index> target = interleave(left.bins);
    const std::vector<Index> ends = cut_finely(left.bins, plan_for(options, left.classes)).ends;
    const std::vector<Index> group_of = memberships(ends);
    for (Index& place : target) place = group_of[place];
    left.bins = grouped(left.bins, ends);
    left.moments.regroup({target.begin(), target.begin() + split}, length(ends));
    right.moments.regroup({target.begin() + split, target.end()}, length(ends));
  }
  merge_moments(options, left, std::move(right));
  return left;
}

}  // namespace suffice
