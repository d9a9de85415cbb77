#pragma once

#include <cstddef>

namespace suffice::bindings {

// The size of the last allocation that failed, which is then forgotten. 0 if it is not known.
std::size_t take_refused_bytes();

}  // namespace suffice::bindings
