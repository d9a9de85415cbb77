// The names and the consistency of an encoding, which may come from a file.
#include "suffice/encoding.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "base/finite.hpp"
#include "base/message.hpp"

namespace suffice {
namespace {

using Operation = Encoding::Operation;

constexpr Index any = -1;
constexpr Index most_values = Index{1} << 24;

struct Signature {
  std::string_view name;
  Index arguments = 1, parameters = 0;
};

// In the order of the enumerations.
constexpr std::string_view kinds[] = {"number", "time", "category"};
constexpr Signature signatures[] = {{"constant", 0, 1},
                                    {"add", 2},
                                    {"subtract", 2},
                                    {"multiply", 2},
                                    {"divide", 2},
                                    {"power", 2},
                                    {"minimum", 2},
                                    {"maximum", 2},
                                    {"less", 2},
                                    {"less_equal", 2},
                                    {"equal", 2},
                                    {"abs"},
                                    {"floor"},
                                    {"sqrt"},
                                    {"exp"},
                                    {"expm1"},
                                    {"log"},
                                    {"log1p"},
                                    {"log2"},
                                    {"log10"},
                                    {"sin"},
                                    {"cos"},
                                    {"tanh"},
                                    {"arctan"},
                                    {"where", 3},
                                    {"is_missing"},
                                    {"fill", 1, 1},
                                    {"clip", 1, 2},
                                    {"rank", 1, any},
                                    {"lookup", 1, any},
                                    {"indicators"},
                                    {"linear", any, any}};
static_assert(std::size(signatures) == static_cast<std::size_t>(Operation::linear) + 1);

bool is_consistent(const Encoding::Step& step) {
  const Signature& signature = signatures[static_cast<std::size_t>(step.operation)];
  const std::vector<double>& p = step.parameters;
  if ((signature.arguments != any && length(step.arguments) != signature.arguments) ||
      (signature.parameters != any && length(p) != signature.parameters) || !all_finite(p) ||
      step.width < 1 || step.width > most_values) {
    return false;
  }
  switch (step.operation) {
    case Operation::clip:
      return step.width == 1 && p[0] <= p[1];
    case Operation::rank:
      return step.width == 1 && std::is_sorted(p.begin(), p.end());
    case Operation::lookup:
      return !p.empty() && length(p) % step.width == 0;
    case Operation::indicators:
      return true;
    case Operation::linear:
      return !p.empty() && length(p) == step.width * length(step.arguments);
    default:
      return step.width == 1;
  }
}

bool all_below(const std::vector<Index>& values, Index count) {
  return std::all_of(values.begin(), values.end(), [&](Index k) { return k >= 0 && k < count; });
}

}  // namespace

void Encoding::validate() const {
  if (inputs.empty() || outputs.empty() || names.size() != outputs.size()) {
    fail("An encoding needs inputs, outputs, and a name for each output.");
  }
  std::unordered_set<std::string_view> seen;
  for (const Input& input : inputs) {
    if (!seen.insert(input.name).second) fail("Two columns are named '", input.name, "'.");
    const std::unordered_set<std::string_view> levels(input.levels.begin(), input.levels.end());
    if (levels.size() != input.levels.size()) fail("A level of '", input.name, "' is repeated.");
  }
  Index count = length(inputs);
  for (const Step& step : steps) {
    if (!is_consistent(step) || !all_below(step.arguments, count)) {
      fail("The encoding's step '", name_of(step.operation), "' is inconsistent.");
    }
    if ((count += step.width) > most_values) fail("An encoding has over ", most_values, " values.");
  }
  if (!all_below(outputs, count)) fail("An output of the encoding is out of range.");
}

std::vector<bool> Encoding::sources(const std::vector<Index>& values) const {
  Index end = length(inputs);
  for (const Step& step : steps) end += step.width;
  std::vector<bool> needed(end);
  for (const Index value : values) needed.at(value) = true;
  for (auto step = steps.rbegin(); step != steps.rend(); end -= step->width, ++step) {
    const auto last = needed.begin() + end;
    if (std::find(last - step->width, last, true) == last) continue;
    for (const Index argument : step->arguments) needed[argument] = true;
  }
  needed.resize(inputs.size());
  return needed;
}

std::string_view name_of(Encoding::Kind kind) { return kinds[static_cast<std::size_t>(kind)]; }

std::string_view name_of(Operation operation) {
  return signatures[static_cast<std::size_t>(operation)].name;
}

void from_name(std::string_view name, Encoding::Kind& kind) {
  const auto found = std::find(std::begin(kinds), std::end(kinds), name);
  if (found == std::end(kinds)) fail("An input of the encoding has an unknown kind.");
  kind = static_cast<Encoding::Kind>(found - kinds);
}

void from_name(std::string_view name, Operation& operation) {
  const auto found = std::find_if(std::begin(signatures), std::end(signatures),
                                  [&](const Signature& each) { return each.name == name; });
  if (found == std::end(signatures)) fail("A step of the encoding has an unknown operation.");
  operation = static_cast<Operation>(found - signatures);
}

}  // namespace suffice
