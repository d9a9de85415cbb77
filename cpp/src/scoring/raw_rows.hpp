// What lets numbers be scored as raw rows, and raw rows by a model that takes numbers.
#pragma once

#include "suffice/scorer.hpp"

namespace suffice {

// The same columns, which are not copied.
Table table_of(const MatrixView& x);

// Takes the model's columns as numbers, under their names or as x0, x1 and so on.
Encoding identity_encoding(const Model& model);

}  // namespace suffice
