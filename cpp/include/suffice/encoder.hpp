// Raw rows of numbers and text, and the replay of an Encoding on them. It needs no OpenMP.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "suffice/encoding.hpp"
#include "suffice/errors.hpp"

namespace suffice {

// One cell: a number, text in UTF-8 that it does not own, or nothing. Nothing, NaN and "" are
// missing.
struct Field {
  Field() : value(std::numeric_limits<double>::quiet_NaN()) {}
  Field(std::string_view text) : value(text) {}
  Field(const std::string& text) : value(std::string_view(text)) {}
  Field(const char* text) : value(std::string_view(text ? text : "")) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  Field(T number) {
    if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<double>(number);
    } else if constexpr (std::is_signed_v<T>) {
      value = static_cast<std::int64_t>(number);
    } else {
      value = static_cast<std::uint64_t>(number);
    }
  }

  std::variant<double, std::int64_t, std::uint64_t, std::string_view> value;
};

struct NamedField {
  std::string_view name;
  Field value;
};

// One raw row, with a field for each input, in order.
using Fields = std::vector<Field>;
// One raw row by name, in any order. Names that the model does not use are ignored.
using NamedFields = std::vector<NamedField>;

// Raw rows by column, with one for each input, in order. Those that are not used may stay empty.
struct Table {
  struct Cells {
    Column numbers = {};
    // Or else each row's position in `dictionary`, which is negative where the cell is missing.
    const std::int32_t* codes = nullptr;
    std::vector<Field> dictionary = {};
  };

  Index rows = 0;
  std::vector<Cells> columns = {};
};

// Immutable, so any number of threads may share one; copies are cheap. A row's numbers have the
// same bits alone and in any table. InvalidArgument names the column and the row of a field that
// cannot be read, or that leaves an encoded column without a finite value.
class Encoder {
 public:
  explicit Encoder(Encoding encoding);

  const Encoding& encoding() const;
  Index n_inputs() const { return static_cast<Index>(encoding().inputs.size()); }
  Index n_outputs() const { return static_cast<Index>(encoding().outputs.size()); }
  bool uses(Index input) const;

  // The row in the inputs' order. Every input that is used must be named, even if it is missing.
  Fields ordered(const NamedFields& row) const;

  // One row, to n_outputs() numbers.
  void transform(const Fields& row, double* encoded) const;

  class Reader;

 private:
  struct Program;
  std::shared_ptr<const Program> program_;
};

// A table whose dictionaries have been read. Threads may share it. The table must outlive it.
class Encoder::Reader {
 public:
  Reader(const Encoder& encoder, const Table& table);

  // Rows [begin, end), row-major from encoded[0] on.
  void transform(Index begin, Index end, double* encoded) const;

 private:
  void load(Index input, Index first, Index rows, double* values) const;

  std::shared_ptr<const Program> program_;
  const Table& table_;
  std::vector<std::vector<std::optional<double>>> dictionaries_;
};

}  // namespace suffice
