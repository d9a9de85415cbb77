// Scores the raw rows that train_raw.py wrote, and fails unless it agrees with Python.
// Usage: score_raw FOLDER
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <suffice/scorer.hpp>

int main(int count, char** arguments) {
  const std::filesystem::path folder = count > 1 ? arguments[1] : ".";
  const suffice::Scorer scorer(folder / "homes.json");

  // By name, in any order. An empty field is missing.
  double price = 0;
  const suffice::NamedFields home{{"town", "Oslo"}, {"area", 80.0}, {"garden", true}, {"sold", {}}};
  scorer.predict(suffice::RawRows(home), &price);
  std::cout << "80 square metres in Oslo: " << price << "\n";

  // By position. Text is read as the column's kind: a number, a level or a date.
  std::ifstream file(folder / "homes.csv");
  int rows = 0;
  for (std::string line, area, town, garden, sold; std::getline(file, line); ++rows) {
    std::istringstream cells(line);
    for (std::string* cell : {&area, &town, &garden, &sold}) std::getline(cells, *cell, ',');
    double from_python = 0;
    cells >> from_python;

    const suffice::Fields row{area, town, garden, sold};
    scorer.predict(suffice::RawRows(row), &price);
    std::cout << line << " -> " << price << "\n";
    if (price != from_python) return 1;
  }
  return rows > 0 ? 0 : 1;
}
