// Matrix products on the tuned kernel. Large ones use threads, with the same bits on any number.
#pragma once

#include "linalg/matrix.hpp"
#include "simd/product.hpp"

namespace suffice {

// Addresses of cache lines.
struct Lines {
  const void* const* data = nullptr;
  Index size = 0;
};

struct ProductShape {
  bool upper = false;              // only the upper triangle of the result is needed
  Index b_band = simd::unbounded;  // b(k, j) is known to be 0 for k > j + b_band
  Lines upcoming = {};             // fetched into the cache meanwhile
};

// c += scale * a b. The left factor is a view of doubles: any Eigen matrix, block or transpose.
void add_product(MatrixRef c, const MatrixView& a, const ConstMatrixRef& b, double scale = 1,
                 ProductShape shape = {});

// a b. With shape.upper the result is taken to be symmetric, and is completed from its upper half.
Matrix product(const MatrixView& a, const ConstMatrixRef& b, ProductShape shape = {});

// a'a: for a symmetric matrix, its square.
inline Matrix gram(const ConstMatrixRef& a) { return product(a.transpose(), a, {true}); }

}  // namespace suffice
