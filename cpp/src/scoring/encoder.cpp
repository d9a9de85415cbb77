// Fields to the values of an encoding's inputs, and the values of its outputs to rows.
#include "suffice/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "base/finite.hpp"
#include "base/message.hpp"
#include "scoring/encoding_steps.hpp"

namespace suffice {
namespace {

using Kind = Encoding::Kind;

constexpr double exact_integers = 0x1p53;  // doubles below this hold every whole number

template <class Number>
std::string shown(Number number) {
  return message(number);
}

std::string shown(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 40);
  while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) --end;  // inside a character
  return message('\'', text.substr(0, end), end < text.size() ? "...'" : "'");
}

// Reads the fields of one input, to its value; to nothing where the field is an error.
class FieldReader {
 public:
  explicit FieldReader(const Encoding::Input& input) : input_(input) {
    for (const std::string& text : input.missing) by_text_[text] = missing;
    for (Index k = 0; k < length(input.levels); ++k) {
      by_text_[input.levels[k]] = static_cast<double>(k);
      const std::optional<double> number = parse_number(input.levels[k]);
      if (!number || std::isnan(*number)) continue;
      // A number that two levels spell, such as "01" and "1", matches neither.
      const auto [entry, first] = by_number_.emplace(*number, static_cast<double>(k));
      if (!first) entry->second.reset();
    }
  }

  std::optional<double> read(const Field& field) const { return std::visit(*this, field.value); }

  std::optional<double> operator()(double number) const {
    if (input_.kind != Kind::category || std::isnan(number)) return number;
    const auto found = by_number_.find(number);
    if (found == by_number_.end()) return unseen();
    if (found->second) return found->second;
    const bool whole = std::abs(number) < exact_integers && number == std::floor(number);
    return whole ? spelled(std::to_string(static_cast<std::int64_t>(number))) : unseen();
  }

  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
  std::optional<double> operator()(Integer integer) const {
    const auto number = static_cast<double>(integer);
    const bool rounded = input_.kind == Kind::category && std::abs(number) >= exact_integers;
    return rounded ? spelled(std::to_string(integer)) : (*this)(number);
  }

  std::optional<double> operator()(std::string_view text) const {
    if (const auto found = by_text_.find(text); found != by_text_.end()) return found->second;
    if (text.empty()) return missing;
    if (input_.kind == Kind::time) return parse_time(text);
    if (input_.kind == Kind::number) return parse_number(text);
    const std::optional<double> number = input_.numeric_levels ? parse_number(text) : std::nullopt;
    return number && !(std::abs(*number) >= exact_integers) ? (*this)(*number) : unseen();
  }

  [[noreturn]] void refuse(const Field& field, Index row) const {
    const std::string cell = std::visit([](auto held) { return shown(held); }, field.value);
    if (input_.kind == Kind::category) {
      fail("The column '", input_.name, "' has the level ", cell, " in row ", row,
           ", which the fit did not see. Refit with every level listed, as in a categorical type, "
           "or with suffice.Encoder, which pools new levels.");
    }
    fail(
        "The column '", input_.name, "' holds ", cell, " in row ", row, ", which is not ",
        input_.kind == Kind::time ? "a date such as 2024-01-31 or 2024-01-31T09:30:00" : "a number",
        ". Correct it, or leave it empty if it is missing.");
  }

 private:
  std::optional<double> spelled(const std::string& text) const {
    const auto found = by_text_.find(text);
    return found == by_text_.end() ? unseen() : found->second;
  }

  std::optional<double> unseen() const {
    if (input_.closed) return {};
    return static_cast<double>(input_.levels.size());
  }

  const Encoding::Input& input_;
  std::unordered_map<std::string_view, double> by_text_;
  std::unordered_map<double, std::optional<double>> by_number_;
};

}  // namespace

struct Encoder::Program {
  explicit Program(Encoding given) : encoding(std::move(given)) {
    encoding.validate();
    used = encoding.sources(encoding.outputs);
    for (const Encoding::Input& input : encoding.inputs) {
      positions[input.name] = n_values++;
      readers.emplace_back(input);
    }
    for (const Encoding::Step& step : encoding.steps) n_values += step.width;
  }

  // Calls load(input, room for its values) for a block of rows that starts at `first`.
  template <class Load>
  void transform(Index first, Index rows, double* values, double* encoded, Load load) const {
    for (Index j = 0; j < length(readers); ++j) {
      if (used[j]) {
        load(j, values + j * rows);
      } else {
        std::fill_n(values + j * rows, rows, missing);
      }
    }
    run_steps(encoding, rows, values);
    const Index width = length(encoding.outputs);
    for (Index i = 0; i < rows; ++i, encoded += width) {
      for (Index k = 0; k < width; ++k) encoded[k] = values[encoding.outputs[k] * rows + i];
      if (!all_finite(encoded, width)) refuse(first + i, values + i, rows, encoded);
    }
  }

  [[noreturn]] void refuse(Index row, const double* values, Index stride,
                           const double* encoded) const {
    Index k = 0;
    while (std::isfinite(encoded[k])) ++k;
    const std::vector<bool> sources = encoding.sources({encoding.outputs[k]});
    for (Index j = 0; j < length(sources); ++j) {
      if (!sources[j] || !std::isnan(values[j * stride])) continue;
      fail("The column '", encoding.inputs[j].name, "' contains NaN (a missing value), first in ",
           "row ", row, ". Drop or fill such rows first, as suffice.Encoder does.");
    }
    fail("The term ", encoding.names[k], " is ", std::isnan(encoded[k]) ? "NaN" : "infinite",
         ", first in row ", row, ": it has no value there.");
  }

  Encoding encoding;
  Index n_values = 0;
  std::vector<bool> used;
  std::vector<FieldReader> readers;
  std::unordered_map<std::string_view, Index> positions;
};

Encoder::Encoder(Encoding encoding) : program_(std::make_shared<Program>(std::move(encoding))) {}

const Encoding& Encoder::encoding() const { return program_->encoding; }

bool Encoder::uses(Index input) const { return program_->used.at(input); }

Fields Encoder::ordered(const NamedFields& row) const {
  Fields fields(n_inputs());
  std::vector<bool> given(n_inputs());
  for (const NamedField& field : row) {
    const auto found = program_->positions.find(field.name);
    if (found == program_->positions.end()) continue;
    if (given[found->second]) fail("The row has two fields named '", field.name, "'.");
    given[found->second] = true;
    fields[found->second] = field.value;
  }
  for (Index j = 0; j < n_inputs(); ++j) {
    if (given[j] || !uses(j)) continue;
    fail("The row has no field named '", encoding().inputs[j].name,
         "'. If its value is missing, give it an empty one.");
  }
  return fields;
}

void Encoder::transform(const Fields& row, double* encoded) const {
  if (length(row) != n_inputs()) {
    fail("The row has ", row.size(), " fields, but the model takes ", n_inputs(), ".");
  }
  if (!encoded) fail("The pointer to the encoded row is null.");
  const std::unique_ptr<double[]> values(new double[program_->n_values]);
  program_->transform(0, 1, values.get(), encoded, [&](Index j, double* value) {
    const std::optional<double> read = program_->readers[j].read(row[j]);
    if (!read) program_->readers[j].refuse(row[j], 0);
    *value = *read;
  });
}

Encoder::Reader::Reader(const Encoder& encoder, const Table& table)
    : program_(encoder.program_), table_(table), dictionaries_(table.columns.size()) {
  if (length(table.columns) != encoder.n_inputs()) {
    fail("X has ", table.columns.size(), " columns, but the model takes ", encoder.n_inputs(), ".");
  }
  for (Index j = 0; j < encoder.n_inputs(); ++j) {
    const Table::Cells& cells = table.columns[j];
    if (!encoder.uses(j)) continue;
    if (!cells.codes && !cells.numbers.data && table.rows > 0) {
      fail("The column '", encoder.encoding().inputs[j].name, "' has neither numbers nor codes.");
    }
    for (const Field& field : cells.dictionary) {
      dictionaries_[j].push_back(program_->readers[j].read(field));
    }
  }
}

void Encoder::Reader::load(Index input, Index first, Index rows, double* values) const {
  const Table::Cells& cells = table_.columns[input];
  const FieldReader& reader = program_->readers[input];
  if (cells.codes) {
    const std::vector<std::optional<double>>& dictionary = dictionaries_[input];
    for (Index i = 0; i < rows; ++i) {
      const Index code = cells.codes[first + i];
      if (code >= length(dictionary)) fail("A code in row ", first + i, " is out of range.");
      if (code >= 0 && !dictionary[code]) reader.refuse(cells.dictionary[code], first + i);
      values[i] = code < 0 ? missing : *dictionary[code];
    }
    return;
  }
  for (Index i = 0; i < rows; ++i) values[i] = cells.numbers[first + i];
  if (program_->encoding.inputs[input].kind != Kind::category) return;
  for (Index i = 0; i < rows; ++i) {
    const std::optional<double> level = reader(values[i]);
    if (!level) reader.refuse(values[i], first + i);
    values[i] = *level;
  }
}

void Encoder::Reader::transform(Index begin, Index end, double* encoded) const {
  if (begin < 0 || begin > end || end > table_.rows) fail("The rows are not in the table.");
  if (!encoded && begin < end) fail("The pointer to the encoded rows is null.");
  // A block's values stay in the second-level cache. Its odd number of cache lines spreads the
  // values of one row over the sets of the first level.
  const Index block = std::min(end - begin, std::clamp<Index>(65536 / program_->n_values, 1, 56));
  const std::unique_ptr<double[]> values(new double[program_->n_values * block]);
  const Index width = length(program_->encoding.outputs);
  for (Index first = begin; first < end; first += block) {
    const Index rows = std::min(block, end - first);
    program_->transform(first, rows, values.get(), encoded + (first - begin) * width,
                        [&](Index j, double* room) { load(j, first, rows, room); });
  }
}

}  // namespace suffice
