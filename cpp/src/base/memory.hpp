// Refusing a job that cannot fit, before it allocates.
#pragma once

#include <string_view>

namespace suffice {

// Throws TooLarge, naming `job` and its need, if that many doubles exceed the memory of the
// machine or of its container.
void require_memory(double doubles, std::string_view job);

}  // namespace suffice
