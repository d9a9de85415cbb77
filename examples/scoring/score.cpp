// Scores the rows that train.py wrote, and fails unless it agrees with Python. Usage: score FOLDER
#include <filesystem>
#include <fstream>
#include <iostream>
#include <suffice/scorer.hpp>
#include <vector>

int main(int count, char** arguments) {
  const std::filesystem::path folder = count > 1 ? arguments[1] : ".";
  const suffice::Scorer scorer(folder / "model.json");

  std::ifstream file(folder / "rows.txt");
  std::vector<double> row(scorer.n_features());
  for (double from_python, predicted, lower, upper;;) {
    for (double& value : row) file >> value;
    if (!(file >> from_python)) return file.eof() ? 0 : 1;

    scorer.predict(row.data(), &predicted);
    scorer.predict_interval({row.data(), 1, scorer.n_features()}, 0.9, &lower, &upper);
    std::cout << predicted << " (" << lower << " to " << upper << ")\n";
    if (predicted != from_python) return 1;
  }
}
