// n_components = automatic for the moment methods.
//
// For k = 0, 1, ... the rule asks whether the moments in the directions after the k-th are larger
// than noise, and stops at the first k where they are not. A method that sees both kinds of moments
// first counts the directions that slice means show, as that test is by far the sharper, and then
// those that second moments add. Tests that could each add a direction share the level equally.
#pragma once

#include "methods/inverse/evidence.hpp"
#include "methods/inverse/kept_rows.hpp"

namespace suffice {

class SequentialRule {
 public:
  // Noise is measured on the kept rows or, if it has groups, on z.sample. The arguments must
  // outlive the rule.
  SequentialRule(const Standardized& z, const KeptRows& kept);

  Index dimension() const { return found_.rows(); }
  // The directions that earned the count, as orthonormal rows in z.
  const Matrix& directions() const { return found_; }
  // That many more, as strong in the second moments as any outside these orthonormal rows.
  Matrix next_directions(const Matrix& taken, Index count) const;

  // Whether other directions lose a tenth of the evidence that these explain, and more than noise.
  bool is_missed_by(const Matrix& others) const;

 private:
  // One kind of evidence. Noise alone gives its squares this mean, and seldom exceeds `limit`.
  struct Stage {
    FeatureMoments moments;
    double mean = 0, limit = 0;
    bool counted = false;  // it added a direction
  };

  template <class Axes>
  Index count(Stage& stage, Index from, Index most, Axes axes) const;
  Matrix extend(Stage& stage, const Matrix& taken, Index most) const;
  void run(Stage& stage, Index most);
  void count_spread();
  NullMoments null_of(const TailEvidence& evidence) const;

  const KeptView kept_;
  const Standardized& z_;
  double design_effect_ = 1;
  bool tests_trend_;
  std::optional<Stage> means_, spread_;
  Matrix found_;
};

}  // namespace suffice
