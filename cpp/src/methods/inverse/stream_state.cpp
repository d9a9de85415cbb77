// A stream's summary as named lists of numbers, and back. Reading trusts nothing.
#include <limits>

#include "methods/inverse/summary.hpp"

namespace suffice {
namespace {

// Appends to the named lists.
class Writer {
 public:
  explicit Writer(StreamState& state) : state_(state) {}

  // Whether an optional part is there.
  bool has(const char*, bool held) const { return held; }

  template <class Number>
  void number(const char* name, Number value) {
    state_.numbers[name].push_back(static_cast<double>(value));
  }
  template <class List>
  void count(const char* name, const List& list) {
    number(name, list.size());
  }
  template <class Dense>
  void dense(const char* name, const Dense& values, Index, Index) {
    std::vector<double>& list = state_.numbers[name];
    list.insert(list.end(), values.data(), values.data() + values.size());
  }

 private:
  StreamState& state_;
};

// Takes from the named lists in the same order.
class Reader {
 public:
  explicit Reader(const StreamState& state) : state_(state) {
    for (const auto& [name, list] : state.numbers) {
      total_ += length(list);
      for (const double value : list) require_intact(std::isfinite(value), name);
    }
  }

  bool has(const char* name, bool) const { return state_.numbers.count(name) > 0; }

  template <class Number>
  void number(const char* name, Number& value) {
    const double read = *take(name, 1);
    require_intact(std::is_floating_point_v<Number> || (read >= 0 && read < 0x1p62), name);
    value = static_cast<Number>(read);
  }
  template <class List>
  void count(const char* name, List& list) {
    Index size = 0;
    number(name, size);
    require_intact(size <= total_, name);
    list.resize(size);
  }
  template <class Dense>
  void dense(const char* name, Dense& values, Index rows, Index cols) {
    require_intact(rows <= total_ && cols <= total_, name);
    values = Eigen::Map<const Dense>(take(name, rows * cols), rows, cols);
  }

  // Files of versions 1 and 2 describe the tails of X in a list that the kept rows replace.
  void require_all_taken() {
    for (const auto& [name, list] : state_.numbers)
      require_intact(taken_[name] == length(list) || name == "inflation", name);
  }

 private:
  const double* take(const char* name, Index count) {
    const auto list = state_.numbers.find(name);
    require_intact(list != state_.numbers.end() && taken_[name] + count <= length(list->second),
                   name);
    return list->second.data() + std::exchange(taken_[name], taken_[name] + count);
  }

  const StreamState& state_;
  std::map<std::string, Index> taken_;
  Index total_ = 0;
};

// The one description of the layout, for a const summary with a Writer or a new one with a Reader.
template <class Archive, class SomeSummary>
void transfer(Archive& archive, SomeSummary& summary, const MomentNeeds& needs) {
  auto& moments = summary.moments;
  const auto mass = [&](auto& value) {
    archive.number("counts", value.count);
    archive.number("weights", value.weight);
    archive.number("squared_weights", value.squares);
    archive.number("whole_weights", value.whole);
  };
  archive.number("predictors", moments.predictors);
  Index responses = moments.powers.centre.size();
  if (needs.degree > 0) {
    archive.number("responses", responses);
    require_intact(responses > 0 && responses <= 2000, "responses");
    archive.number("degree", moments.powers.degree);
    archive.dense("response_centre", moments.powers.centre, responses, 1);
    archive.dense("response_scale", moments.powers.scale, responses, 1);
  }
  const Index variables = moments.predictors + needs.extras(responses);
  const auto group = [&](auto& value, bool has_scatter) {
    archive.number("group_weights", value.weight);
    archive.dense("means", value.mean, variables, 1);
    if (has_scatter) archive.dense("scatters", value.scatter, variables, variables);
  };
  mass(moments.mass);
  archive.dense("origin", moments.frame.origin, variables, 1);
  archive.dense("precision", moments.precision, variables, 1);
  archive.dense("error", moments.error, variables, 1);
  group(moments.total, true);
  archive.count("sizes", summary.bins);
  for (auto& bin : summary.bins) {
    archive.number("bin_lows", bin.low);
    archive.number("bin_highs", bin.high);
    mass(bin.mass);
  }
  archive.count("sizes", moments.slices);
  for (auto& slice : moments.slices) group(slice, needs.slice_scatter);
  archive.count("sizes", moments.third);
  for (auto& third : moments.third) archive.dense("third_moments", third, variables, variables);
  archive.count("sizes", moments.frame.substitutions);
  for (auto& step : moments.frame.substitutions) {
    archive.count("sizes", step.columns);
    for (auto& column : step.columns) archive.number("substituted_columns", column);
    archive.dense("substitution_terms", step.terms, length(step.columns), variables);
  }
  auto& kept = summary.kept;
  Index rows = kept.size();
  if (!archive.has("kept_rows", rows > 0)) return;
  archive.number("kept_rows", rows);
  archive.number("kept_totals", kept.weight);
  archive.number("kept_totals", kept.squares);
  archive.dense("kept_x", kept.x, rows, moments.predictors);
  archive.dense("kept_y", kept.y, rows, std::max<Index>(responses, 1));
  archive.dense("kept_weights", kept.weights, rows, 1);
  archive.dense("kept_chances", kept.chances, rows, 1);
}

bool is_positive(const Mass& mass) { return mass.count > 0 && mass.weight > 0 && mass.squares > 0; }

void require_consistent(const Summary& summary, const Method& method) {
  const Moments& moments = summary.moments;
  require_intact(moments.predictors > 0, "predictors");
  require_intact(moments.powers.degree == method.needs.degree, "degree");
  require_intact(moments.powers.centre.size() <= 1 || method.default_slices == 0, "responses");
  require_intact(is_positive(moments.mass) && moments.total.weight > 0, "weights");
  require_intact(summary.bins.size() == moments.slices.size() &&
                     summary.bins.empty() == (method.default_slices == 0),
                 "sizes");
  const Index thirds = length(moments.third);
  require_intact(thirds == method.needs.thirds(moments.variables()) ||
                     (thirds == 1 && method.needs.third == MomentNeeds::Third::by_all),
                 "third_moments");
  require_intact(summary.classes.empty() || method.response == Method::Response::sliced, "classes");
  double below = -std::numeric_limits<double>::infinity();
  for (Index b = 0; b < length(summary.bins); ++b) {
    const Bin& bin = summary.bins[b];
    require_intact(is_positive(bin.mass) && bin.mass.weight < 1e150 && moments.slices[b].weight > 0,
                   "weights");
    require_intact(std::exchange(below, bin.high) < bin.low && bin.low <= bin.high, "bin_lows");
    require_intact(
        summary.classes.empty() || (bin.single_valued() && bin.low >= 0 &&
                                    bin.low < static_cast<double>(summary.classes.size())),
        "classes");
  }
  const KeptRows& kept = summary.kept;
  require_intact(kept.size() > 0 ? kept.weight > 0 && kept.squares > 0 : kept.weight == 0,
                 "kept_totals");
  require_intact((kept.weights.array() > 0).all(), "kept_weights");
  require_intact((kept.chances.array() > 1e-100 && kept.chances.array() <= 1).all(),
                 "kept_chances");
  for (const Substitution& step : moments.frame.substitutions) {
    for (const Index column : step.columns)
      require_intact(column < moments.predictors, "substituted_columns");
  }
}

}  // namespace

void require_intact(bool condition, std::string_view name) {
  if (!condition)
    fail("The streaming state is damaged, or belongs to other options: see '", name, "'.");
}

StreamState state_of(const Summary& summary, const Method& method) {
  StreamState state{{}, summary.classes};
  Writer writer(state);
  transfer(writer, summary, method.needs);
  return state;
}

Summary summary_from(const StreamState& state, const Method& method) {
  Summary summary;
  summary.classes = state.classes;
  Reader reader(state);
  transfer(reader, summary, method.needs);
  reader.require_all_taken();
  require_consistent(summary, method);
  return summary;
}

}  // namespace suffice
