// What the strategies that average a kernel share between rows and streams.
#pragma once

#include <functional>

#include "methods/responses/cells.hpp"

namespace suffice {

// Throws InvalidArgument unless the method has a kernel to average over so many responses.
void require_kernel(const VectorOptions& options, Index responses);

// The method's kernel, for a scalar function of y that has these values.
using KernelOf = std::function<Matrix(const MomentOptions&, const Vector& values)>;

// Of `data`, only y and the weights are read.
Matrix mean_kernel(const VectorOptions& options, const Data& data, Index rank,
                   const KernelOf& kernel_of);

// `choose` is Problem::choose, for an automatic dimension.
Reduction from_kernel(const MomentOptions& method, const Whitening& whitening, const Matrix& kernel,
                      const std::function<Choice(const Proposal&)>& choose);

}  // namespace suffice
