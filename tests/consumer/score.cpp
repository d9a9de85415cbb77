// Scores one row with a model of y = x1 + x2^2, without OpenMP.
#include <cmath>
#include <iostream>
#include <suffice/scorer.hpp>

int main(int, char** arguments) {
  const suffice::Scorer scorer(arguments[1]);
  const float row[6] = {0.5F, -1, 0, 0, 0, 0};
  double predicted = 0;
  scorer.predict(row, &predicted);
  std::cout << predicted << '\n';
  return std::abs(predicted - 1.5) < 0.2 ? 0 : 1;
}
