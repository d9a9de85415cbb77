// Notes the size of an allocation that failed, which std::bad_alloc does not carry. On Linux the
// linker sends the module's calls of malloc and operator new through here. Nothing else in the
// process is affected.
#include "allocation.hpp"

#include <atomic>
#include <new>

namespace suffice::bindings {
namespace {

std::atomic<std::size_t> refused_bytes{0};

}  // namespace

std::size_t take_refused_bytes() { return refused_bytes.exchange(0); }

#ifdef SUFFICE_WRAP_ALLOCATION
extern "C" {

void* __real_malloc(std::size_t bytes);
void* __real__Znwm(std::size_t bytes);  // operator new

void* __wrap_malloc(std::size_t bytes) {
  void* const memory = __real_malloc(bytes);
  if (!memory) refused_bytes = bytes;
  return memory;
}

void* __wrap__Znwm(std::size_t bytes) {
  try {
    return __real__Znwm(bytes);
  } catch (const std::bad_alloc&) {
    refused_bytes = bytes;
    throw;
  }
}
}
#endif

}  // namespace suffice::bindings
