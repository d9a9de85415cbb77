#include <array>

#include "linalg/cholesky.hpp"
#include "linalg/panel.hpp"
#include "linalg/spectrum.hpp"
#include "linalg/thin_map.hpp"
#include "simd/rows.hpp"
#include "support.hpp"

namespace suffice {

TEST_CASE("products of every awkward shape equal the plain sum") {
  for (const Index rows : {1, 7, 9, 270}) {
    for (const Index cols : {1, 3, 8, 13, 16, 25, 131}) {
      for (const Index depth : {1, 5, 133}) {
        const Matrix a = normal_matrix(rows, depth, 1), b = normal_matrix(depth, cols, 2);
        const Matrix expected = a.lazyProduct(b), transposed = a.transpose();
        CHECK(largest_gap(product(a, b), expected) < 1e-12);
        CHECK(product(transposed.transpose(), b) == product(a, b));
        CHECK(largest_gap(gram(b), b.transpose().lazyProduct(b)) < 1e-12);
      }
    }
  }
}

TEST_CASE("thin products with rows of floats equal the plain sum, with the bits of single rows") {
  for (const Index rows : {1, 19}) {
    for (const Index cols : {3, 37, 301}) {
      for (const Index d : {1, 2, 5}) {
        const Eigen::Matrix<float, -1, -1, Eigen::RowMajor> z =
            normal_matrix(rows, cols).cast<float>();
        const Matrix map = normal_matrix(cols, d, 1), factors = normal_matrix(rows, d, 2);
        Matrix scores(rows, d), alone(rows, d), sums = Matrix::Zero(d, cols + 2);
        const ThinMap thin(map);
        thin.apply(z.data(), cols, rows, scores.data());
        for (Index i = 0; i < rows; ++i) thin.apply(&z(i, 0), cols, 1, &alone(i, 0));
        CHECK(scores == alone);
        CHECK(largest_gap(scores, z.cast<double>().lazyProduct(map)) < 1e-12);
        SUFFICE_DISPATCH(add_combinations)(
            {z.data(), rows, cols, factors.data(), d, sums.data(), sums.cols()});
        CHECK(largest_gap(sums.leftCols(cols), factors.transpose().lazyProduct(z.cast<double>())) <
              1e-12);
        CHECK(sums.rightCols(2).isZero(0));
      }
    }
  }
}

TEST_CASE("rows read the same from every layout") {
  for (const Index p : {1, 4, 8, 19}) {
    const Eigen::MatrixXf by_columns = normal_matrix(37, p).cast<float>();
    const Matrix by_rows = by_columns.cast<double>();
    const Eigen::Matrix<float, -1, -1, Eigen::RowMajor> single = by_columns;
    const Vector origin = normal_matrix(p, 1, 1);
    const Matrix expected = by_rows.rowwise() - origin.transpose();
    const std::vector<Index> index{36, 0, 5};
    for (const MatrixView& view :
         {MatrixView(by_columns), MatrixView(by_rows), MatrixView(single)}) {
      Matrix panel(37, p);
      RowReader(view, origin).read({0, 37}, panel);
      CHECK(panel == expected);
      RowReader(view, origin).read({1, 3}, panel, index.data());
      CHECK(panel.row(1) == expected.row(5));
    }
  }
}

TEST_CASE("the inverse Cholesky factor whitens, and leaves out what adds nothing") {
  for (const Index p : {5, 170}) {
    Matrix x = normal_matrix(400, p);
    x.col(1).setZero();
    x.col(3) = x.col(0) - 2 * x.col(2);
    const Matrix covariance = gram(x);
    const InverseCholesky factor = inverse_cholesky(covariance, Vector::Zero(p));
    CHECK(factor.doubtful == std::vector<Index>{3});
    CHECK(factor.residuals(0, 2) == doctest::Approx(2));
    CHECK(largest_gap(gram(product(x, factor.whitener)), Matrix::Identity(p - 2, p - 2)) < 1e-12);
  }
}

TEST_CASE("eigenvectors are right for distinct, repeated, clustered and zero eigenvalues") {
  for (const Index p : {1, 6, 25, 90}) {
    Matrix rotation = normal_matrix(p, p);
    orthonormalize_rows(rotation);
    for (int pattern = 0; pattern < 6; ++pattern) {
      Vector values(p);
      for (Index j = 0; j < p; ++j) {
        const double k = static_cast<double>(j);
        values(j) = std::array{(j % 2 ? -1 : 1) / (1 + k),
                               j < 3 ? 2.0 : 0.0,
                               1 - 1e-13 * k,
                               0.0,
                               std::pow(0.3, k),
                               1.0}[pattern];
      }
      const Matrix symmetric =
          product(rotation.transpose(), Matrix(values.asDiagonal() * rotation), {true});
      const Spectrum spectrum(symmetric);
      const Matrix vectors = spectrum.vectors(p);
      CAPTURE(p);
      CAPTURE(pattern);
      CHECK(largest_gap(spectrum.values(), values) < 1e-13);
      CHECK(largest_gap(gram(vectors), Matrix::Identity(p, p)) < 1e-12);
      CHECK(largest_gap(product(vectors, symmetric), spectrum.values().asDiagonal() * vectors) <
            1e-11);
    }
  }
}

}  // namespace suffice
