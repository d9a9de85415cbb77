#include "engines/monomials.hpp"

#include <map>

namespace suffice {

Monomials::Monomials(Index variables, Index degree) : variables_(variables) {
  for (Index k = 1, begin = -1, end = 0; k <= degree; ++k, begin = end, end = size()) {
    for (Index parent = begin; parent < end; ++parent) {
      for (Index v = parent < 0 ? 0 : terms_[parent].variable; v < variables; ++v) {
        terms_.push_back({parent, v});
      }
      if (size() > 2000) {
        fail("A polynomial of degree ", degree, " in ", counted(variables, "variable", "variables"),
             " has more than 2000 terms. Lower the degree.");
      }
    }
  }
}

void Monomials::evaluate(const double* u, double* values) const {
  for (const Term& term : terms_) {
    values[&term - terms_.data()] = u[term.variable] * (term.parent < 0 ? 1 : values[term.parent]);
  }
}

void Monomials::evaluate(const Matrix& u, MatrixRef values) const {
  for (Index m = 0; m < size(); ++m) {
    const auto [parent, variable] = terms_[m];
    if (parent < 0) {
      values.row(m) = u.row(variable);
    } else {
      values.row(m) = u.row(variable).cwiseProduct(values.row(parent));
    }
  }
}

void Monomials::pull_back(const Matrix& u, const ConstMatrixRef& values, MatrixRef slopes,
                          Matrix& gradient) const {
  for (Index m = size() - 1; m >= 0; --m) {
    const auto [parent, variable] = terms_[m];
    if (parent < 0) {
      gradient.row(variable) += slopes.row(m);
    } else {
      gradient.row(variable) += slopes.row(m).cwiseProduct(values.row(parent));
      slopes.row(parent) += slopes.row(m).cwiseProduct(u.row(variable));
    }
  }
}

Matrix Monomials::after_affine_map(const Vector& scale, const Vector& shift) const {
  std::vector<std::vector<int>> exponents{std::vector<int>(variables_)};  // the constant first
  std::map<std::vector<int>, Index> column{{exponents[0], 0}};
  for (const Term& term : terms_) {
    std::vector<int> next = exponents[term.parent + 1];
    ++next[term.variable];
    column.emplace(next, length(exponents));
    exponents.push_back(std::move(next));
  }
  Matrix rows = Matrix::Identity(size() + 1, size() + 1);
  for (Index m = 0; m < size(); ++m) {
    const auto [parent, v] = terms_[m];
    rows.row(m + 1) = shift(v) * rows.row(parent + 1);
    for (Index t = 0; t <= parent + 1; ++t) {
      if (rows(parent + 1, t) == 0) continue;
      std::vector<int> raised = exponents[t];
      ++raised[v];
      rows(m + 1, column.at(raised)) += scale(v) * rows(parent + 1, t);
    }
  }
  return rows.bottomRows(size());
}

}  // namespace suffice
