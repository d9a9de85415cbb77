#include "base/message.hpp"

#include <locale>
#include <sstream>

namespace suffice {

MessageStream::MessageStream() : stream_(std::make_unique<std::ostringstream>()) {
  stream_->imbue(std::locale::classic());
}

MessageStream::~MessageStream() = default;

std::ostream& MessageStream::out() { return *stream_; }

std::string MessageStream::text() const { return stream_->str(); }

}  // namespace suffice
