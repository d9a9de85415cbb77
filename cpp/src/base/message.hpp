// Building the text of errors.
#pragma once

#include <memory>
#include <ostream>
#include <string>

#include "suffice/errors.hpp"
#include "suffice/view.hpp"

namespace suffice {

// A stream that ignores the host's locale, which could group digits. It is compiled once, and not
// into each of the several hundred messages.
class MessageStream {
 public:
  MessageStream();
  ~MessageStream();
  std::ostream& out();
  std::string text() const;

 private:
  std::unique_ptr<std::ostringstream> stream_;
};

template <class... Parts>
std::string message(const Parts&... parts) {
  MessageStream stream;
  (stream.out() << ... << parts);
  return stream.text();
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
