// The caller's Data after validation: what every engine reads.
#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "base/finite.hpp"

namespace suffice {

// The rows of positive weight in some set, and their weight.
struct Mass {
  Index count = 0;
  double weight = 0;
  // The sum of the squared weights of the independent units. Each row is taken for one, until
  // count_units() has looked for copies, frequencies and groups.
  double squares = 0;
  bool whole = true;  // every weight is a whole number

  void add(double row_weight) {
    count += row_weight > 0;
    weight += row_weight;
    squares += row_weight * row_weight;
    whole &=
        row_weight >= 0x1p53 || row_weight == static_cast<double>(static_cast<Index>(row_weight));
  }
  Mass& operator+=(const Mass& other) {
    count += other.count;
    weight += other.weight;
    squares += other.squares;
    whole &= other.whole;
    return *this;
  }
  // The sample size for inference: Kish's, which for frequencies is their sum.
  double size() const { return frequencies() ? weight : weight * weight / squares; }
  // Whether each unit of weight is an independent observation.
  bool frequencies() const { return whole && squares == weight; }
  // The number of rows represented.
  double rows() const { return whole ? weight : static_cast<double>(count); }
};

// Cheap to copy. X is not checked for finite values here, as the first pass over it does that.
class Sample {
 public:
  // Throws InvalidArgument for wrong shapes, weights or values of y.
  explicit Sample(const Data& data);

  MatrixView x;
  const double* y = nullptr;        // rows x responses, contiguous and row-major
  const double* weights = nullptr;  // null when all are 1
  const double* groups = nullptr;   // null when none were given
  Index responses = 1;
  std::vector<std::string> classes;  // empty unless y is categorical
  Mass mass;
  bool derived = false;  // as in Data

  Index rows() const { return x.rows(); }
  Index cols() const { return x.cols(); }
  double weight(Index row) const { return weights ? weights[row] : 1.0; }

 private:
  std::shared_ptr<const std::vector<double>> y_copy_, weights_copy_, groups_copy_;
};

// Throws InvalidArgument unless y is a column of times and one of 0s and 1s.
void require_times_and_events(const MatrixView& y);
// The same for the sample's y, which must not hold labels either.
void require_censored(const Sample& sample);

}  // namespace suffice
