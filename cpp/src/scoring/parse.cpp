// Numbers and times from text.
#include <algorithm>
#include <charconv>
#include <limits>
#include <locale>
#include <sstream>

#include "scoring/encoding_steps.hpp"

namespace suffice {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view trimmed(std::string_view text) {
  constexpr const char* blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// `word` is in lower case.
bool spells(std::string_view text, std::string_view word) {
  return std::equal(text.begin(), text.end(), word.begin(), word.end(), [](char c, char lower) {
    return (c >= 'A' && c <= 'Z' ? c + 32 : c) == lower;
  });
}

// What R, pandas, SQL, Stata, spreadsheets and the UCI repository write for no value.
bool means_missing(std::string_view text) {
  for (const char* word : {"", "?", "-", "--", ".", "na", "n/a", "n.a.", "#n/a", "<na>", "nan",
                           "nat", "null", "\\n", "none", "missing"}) {
    if (spells(text, word)) return true;
  }
  return false;
}

// Text that starts with a digit or a point.
std::optional<double> parse_magnitude(std::string_view text) {
  double value = 0;
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return {};
#else  // libc++ has no from_chars for doubles before version 20
  if (text.find_first_not_of("0123456789.eE+-") != text.npos) return {};
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  if (!(stream >> value) || !stream.eof()) return {};
#endif
  return value;
}

// Takes pieces off the front of text, and remembers whether any was wrong.
struct Cursor {
  std::string_view rest;
  bool valid = true;

  bool at_digit() const { return !rest.empty() && is_digit(rest[0]); }

  bool skip(std::string_view any_of) {
    const bool found = !rest.empty() && any_of.find(rest[0]) != any_of.npos;
    rest.remove_prefix(found);
    return found;
  }

  Index digits(int count, Index least, Index most) {
    Index value = 0;
    for (; count > 0 && at_digit(); --count, rest.remove_prefix(1)) {
      value = 10 * value + (rest[0] - '0');
    }
    valid = valid && count == 0 && value >= least && value <= most;
    return value;
  }
};

// Counting years from March puts the leap day last; five months from March have 153 days.
Index days_since_1970(Index year, Index month, Index day) {
  const Index y = year - (month < 3), m = (month + 9) % 12;
  return 365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + day - 719469;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  Cursor cursor{text};
  const double sign = cursor.skip("+-") && text[0] == '-' ? -1 : 1;
  const std::string_view rest = cursor.rest;
  if (cursor.at_digit() || (rest.size() > 1 && rest[0] == '.')) {
    const std::optional<double> magnitude = parse_magnitude(rest);
    return magnitude ? sign * *magnitude : magnitude;
  }
  if (means_missing(text)) return missing;
  if (spells(text, "true")) return 1.0;
  if (spells(text, "false")) return 0.0;
  if (spells(rest, "inf") || spells(rest, "infinity")) return sign * infinity;
  return {};
}

std::optional<double> parse_time(std::string_view text) {
  Cursor cursor{trimmed(text)};
  if (!cursor.at_digit()) return means_missing(cursor.rest) ? missing : std::optional<double>();
  const Index year = cursor.digits(4, 1, 9999);
  if (!cursor.skip("-/")) return {};
  const Index month = cursor.digits(2, 1, 12);
  if (!cursor.skip("-/")) return {};
  const Index days = days_since_1970(year, month, cursor.digits(2, 1, 31));
  if (days >= days_since_1970(year + month / 12, month % 12 + 1, 1)) return {};

  Index seconds = 86400 * days, nanoseconds = 0;
  if (cursor.skip("T ")) {
    seconds += 3600 * cursor.digits(2, 0, 23);
    if (!cursor.skip(":")) return {};
    seconds += 60 * cursor.digits(2, 0, 59);
    if (cursor.skip(":")) seconds += cursor.digits(2, 0, 60);
    if (cursor.skip(".")) {
      for (Index unit = 100'000'000; cursor.at_digit(); unit /= 10) {
        nanoseconds += unit * cursor.digits(1, 0, 9);
      }
    }
    if (const bool east = cursor.skip("+"); east || cursor.skip("-")) {
      Index offset = 3600 * cursor.digits(2, 0, 23);
      if (cursor.skip(":") || cursor.at_digit()) offset += 60 * cursor.digits(2, 0, 59);
      seconds += east ? -offset : offset;
    } else {
      cursor.skip("Z");
    }
  }
  if (!cursor.valid || !cursor.rest.empty()) return {};
  // As the Python package rounds a typed time, so that both give the same bits.
  return static_cast<double>(seconds) + static_cast<double>(nanoseconds) / 1e9;
}

}  // namespace suffice
