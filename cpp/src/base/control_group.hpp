// The memory that Linux lets a process use.
#pragma once

#include <string>

namespace suffice {

// In bytes, or infinity: the least limit of the control groups, of version 1 or 2, that the file
// `membership` lists and that are mounted under `root`.
double control_group_limit(const std::string& membership, const std::string& root);

}  // namespace suffice
