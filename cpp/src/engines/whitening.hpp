// From X to uncorrelated coordinates z of unit variance, and from directions in z to a Reduction.
#pragma once

#include <optional>
#include <string_view>

#include "engines/accumulate.hpp"
#include "linalg/cholesky.hpp"

namespace suffice {

// What becomes of a column with wild cells (see WildColumn).
enum class WildCells {
  refuse,          // if its other values are related to y, with an error that names the cell
  leave_out_idle,  // that, and an idle one is left out: for a method that fits the other rows
                   // apart, whose loading on it would then swamp the scores
  tolerate,        // only the latter, for a method that is robust to such cells
};

// Moments whose covariance can be factored accurately, with that factor where it was needed.
struct Conditioned {
  Moments moments;
  std::optional<InverseCholesky> factor;
};

// Accumulates the sample, and adds it to `earlier`, if given, which has the same slices. Where
// columns are so nearly collinear that the Gram matrix cannot be trusted, the pass is repeated on
// their residuals. Shrinkage makes that needless.
Conditioned condition(const Sample& sample, const Slices* slices, const MomentNeeds& needs,
                      double shrinkage, std::optional<Moments> earlier = {},
                      WildCells wild = WildCells::refuse);

class Whitening {
 public:
  // `shrinkage` is as in MomentOptions. `method` names the caller in errors: InsufficientData if
  // no column varies or, without shrinkage, if there are too few rows.
  Whitening(const Moments& moments, double shrinkage, std::string_view method,
            std::optional<InverseCholesky> factor = {});

  Index rank() const { return whitener_.cols(); }
  double shrinkage() const { return shrinkage_; }
  const Vector& mean() const { return mean_; }
  // The covariance of z: the identity, unless there is shrinkage.
  const Matrix& covariance() const { return covariance_; }

  // The p x rank matrix with z = (x - mean) map. Entry (k, j) is 0 for k > j + band().
  const Matrix& map() const { return frame_.substitutions.empty() ? whitener_ : map_; }
  Index band() const { return whitener_.rows() - rank(); }

  // Of the covariance, as shrunk, of the columns that are not left out.
  double log_determinant() const;

  // For differences of means (rows) and for scatters, as they are held in Moments: those of z.
  Matrix of_rows(const ConstMatrixRef& differences) const;
  Matrix of_scatter(const ConstMatrixRef& scatter) const;
  // A linear function of z, as a function of the coordinates in which Moments are held.
  Vector in_frame(const Vector& function) const { return whitener_ * function; }

  // The reduction onto the rows of `directions`, which are in z. `eigenvalues` is padded with zeros
  // to p values.
  Reduction reduction(const ConstMatrixRef& directions, const Vector& eigenvalues,
                      Index dimension) const;

 private:
  void adopt(InverseCholesky factor);

  Frame frame_;
  Matrix frame_covariance_, whitener_, map_, covariance_;
  Vector mean_, scale_;
  double shrinkage_;
};

// The whitening of a sample's X, for methods that need no other moments.
Whitening whiten(const Sample& sample, std::string_view method, double shrinkage = 0,
                 WildCells wild = WildCells::refuse);

// Throws InsufficientData unless `rows` can determine the covariance of `cols` columns.
void require_more_rows(Index rows, Index cols, double shrinkage, std::string_view method);

}  // namespace suffice
