// How raw fields become the numbers that a model takes, as plain data. suffice/encoder.hpp runs it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "suffice/view.hpp"

namespace suffice {

// A program without branches or loops, over numbered values. The first values are the inputs, and
// each step appends more. A missing value is NaN, and steps pass it on unless they say otherwise.
struct Encoding {
  enum class Kind {
    number,    // or text that spells one; true and false are 1 and 0; a duration is its seconds
    time,      // ISO 8601 text, or the seconds since 1970 in UTC
    category,  // its value is the position in `levels`, or levels.size() for any other level
  };

  struct Input {
    std::string name;
    Kind kind = Kind::number;
    // A number matches the level that spells it, so 1, 1.0, true and "1" are one level.
    std::vector<std::string> levels = {};
    bool numeric_levels = false;  // the levels came as numbers
    bool closed = false;          // a level that is not listed is an error
    // Text that stands for a missing number or time, beside the usual "?", "n/a" and the like.
    std::vector<std::string> missing = {};
  };

  // x, y and z are the arguments, and p the parameters.
  enum class Operation {
    constant,  // p[0]
    add,
    subtract,
    multiply,
    divide,
    power,
    minimum,
    maximum,
    less,  // this and the next two give 1 or 0
    less_equal,
    equal,
    abs,
    floor,
    sqrt,
    exp,
    expm1,
    log,
    log1p,
    log2,
    log10,
    sin,
    cos,
    tanh,
    arctan,
    where,       // y if x is not 0, else z
    is_missing,  // 1 or 0
    fill,        // p[0] if x is missing, else x
    clip,        // x, brought within [p[0], p[1]]
    rank,        // how many of the ascending p are at most x
    lookup,      // row x of the table p, which has `width` columns; missing if it has no such row
    indicators,  // for each k below `width`, whether x is k
    linear,      // the products of all the arguments with each of the `width` rows of p
  };

  struct Step {
    Operation operation = Operation::constant;
    std::vector<Index> arguments = {};  // earlier values
    std::vector<double> parameters = {};
    Index width = 1;  // how many values it appends
  };

  std::vector<Input> inputs;
  std::vector<Step> steps;
  std::vector<Index> outputs;      // the value that each encoded column takes
  std::vector<std::string> names;  // of the encoded columns

  // Throws InvalidArgument unless the parts fit together.
  void validate() const;

  // Whether each input has a part in any of these values.
  std::vector<bool> sources(const std::vector<Index>& values) const;
};

// The names by which the model file knows them. The inverses throw InvalidArgument.
std::string_view name_of(Encoding::Kind kind);
std::string_view name_of(Encoding::Operation operation);
void from_name(std::string_view name, Encoding::Kind& kind);
void from_name(std::string_view name, Encoding::Operation& operation);

// What text spells, whatever the locale: NaN for "", "?", "n/a" and the like, and nothing if it is
// not a number, or not a date or time in ISO 8601.
std::optional<double> parse_number(std::string_view text);
std::optional<double> parse_time(std::string_view text);

}  // namespace suffice
