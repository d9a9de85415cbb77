// The exceptions that the library throws.
#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace suffice {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// An option or an input is wrong.
struct InvalidArgument : Error {
  using Error::Error;
};

// The rows are valid but do not determine the estimate: too few, or too uniform. More might.
struct InsufficientData : InvalidArgument {
  using InvalidArgument::InvalidArgument;
};

// The job needs more memory than the machine has. Thrown before allocating.
struct TooLarge : Error {
  using Error::Error;
};

// A model file is truncated, altered, oversized, or newer than this library.
struct FormatError : Error {
  using Error::Error;
};

// A file could not be read or written.
struct FileError : Error {
  FileError(const std::string& text, std::error_code cause) : Error(text), code(cause) {}
  std::error_code code;
};

// Context::monitor asked to stop.
struct Cancelled : Error {
  Cancelled() : Error("The computation was cancelled.") {}
};

}  // namespace suffice
