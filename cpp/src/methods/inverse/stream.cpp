#include "base/parallel.hpp"
#include "methods/inverse/problem.hpp"

namespace suffice {

MomentResult fit(const MomentOptions& options, const Data& data, const Context& context) {
  return MomentStream(options).fit(data, context);
}

MomentStream::MomentStream(MomentOptions options) : options_(std::move(options)) {
  validate(options_);
}

MomentStream::MomentStream(MomentOptions options, const StreamState& state)
    : MomentStream(std::move(options)) {
  if (!state.numbers.empty())
    summary_ = std::make_shared<const Summary>(summary_from(state, method_for(options_)));
}

StreamState MomentStream::state() const {
  return summary_ ? state_of(*summary_, method_for(options_)) : StreamState();
}

MomentResult MomentStream::fit(const Data& data, const Context& context) {
  const ContextScope scope(context);
  const CountedSample sample(Sample(data), needs_size(options_));
  Summarized rows = summarize(options_, sample);
  MomentResult result = Problem(options_, rows, sample).solve();
  summary_ = std::make_shared<const Summary>(std::move(rows.summary));
  return result;
}

void MomentStream::add(const Data& batch, const Context& context) {
  const ContextScope scope(context);
  const CountedSample sample(Sample(batch), needs_size(options_));
  Summarized rows = extend(options_, summary_.get(), sample);
  summary_ = std::make_shared<const Summary>(std::move(rows.summary));
}

void MomentStream::merge(const MomentStream& other, const Context& context) {
  const ContextScope scope(context);
  if (!compatible(options_, other.options_)) {
    fail(
        "Only fits of the same method, with the same slicing, basis and shrinkage, can be merged.");
  }
  if (!other.summary_) return;
  summary_ = summary_
                 ? std::make_shared<const Summary>(combine(options_, *summary_, *other.summary_))
                 : other.summary_;
}

MomentResult MomentStream::result(const Context& context) const {
  const ContextScope scope(context);
  if (!summary_) fail<InsufficientData>("No rows have been added.");
  return Problem(options_, *summary_).solve();
}

double MomentStream::rows() const { return summary_ ? summary_->moments.mass.rows() : 0; }

void MomentStream::set_options(MomentOptions options) {
  validate(options);
  if (summary_ && !compatible(options_, options)) {
    fail(
        "The method, its slicing, basis and shrinkage cannot change between batches. Start a new "
        "fit.");
  }
  options_ = std::move(options);
}

}  // namespace suffice
