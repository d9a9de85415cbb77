#pragma once

#include "base/message.hpp"
#include "suffice/model.hpp"

namespace suffice {

inline void require_readable_size(std::uintmax_t bytes) {
  if (bytes <= most_model_bytes) return;
  fail<FormatError>("The model file has ", bytes, " bytes, more than the limit of ",
                    most_model_bytes >> 20, " MiB.");
}

}  // namespace suffice
