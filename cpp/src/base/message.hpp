// Building the text of errors.
#pragma once

#include <locale>
#include <sstream>
#include <string>

#include "suffice/errors.hpp"
#include "suffice/view.hpp"

namespace suffice {

template <class... Parts>
std::string message(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());  // the host's locale could group digits
  (text << ... << parts);
  return text.str();
}

// "1 direction", "2 directions".
inline std::string counted(Index count, const char* one, const char* many) {
  return message(count, ' ', count == 1 ? one : many);
}

template <class Exception = InvalidArgument, class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Exception(message(parts...));
}

inline void require_between(const char* name, Index value, Index least, Index most) {
  if (value >= least && value <= most) return;
  fail(name, " must be between ", least, " and ", most, ", but is ", value, ".");
}

// The size of a container as a signed number.
template <class Container>
Index length(const Container& container) {
  return static_cast<Index>(container.size());
}

}  // namespace suffice
