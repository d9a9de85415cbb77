// A fitted model, and the file that holds it. docs/model-file.md describes the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "suffice/encoding.hpp"
#include "suffice/linear_predictor.hpp"
#include "suffice/link.hpp"
#include "suffice/reduction.hpp"
#include "suffice/training_region.hpp"

namespace suffice {

// The version that save() writes. load() reads every one up to it.
inline constexpr int model_format_version = 3;
inline constexpr Index most_model_bytes = Index{1} << 28;

// A MomentStream's whole state, without its options, as named lists of numbers. It holds no rows,
// though the mean of a slice with one row is that row.
struct StreamState {
  std::map<std::string, std::vector<double>> numbers;
  std::vector<std::string> classes;
};

using Label = std::variant<bool, std::int64_t, double, std::string>;

struct Model {
  Reduction reduction;
  std::vector<std::string> feature_names = {};  // none, or one for each column

  // At most one predictor: one of these two or `survival`, on the scores, or else `linear`.
  std::optional<Regression> regression = {};
  std::optional<FittedLink> probabilities = {};
  std::vector<Label> classes = {};  // one for each probability

  std::optional<StreamState> stream = {};
  // JSON text, or empty. The Python package keeps here what it needs to rebuild an estimator.
  std::string python = {};

  // It works on the row itself, so the reduction may be empty.
  std::optional<LinearPredictor> linear = {};
  std::optional<Survival> survival = {};
  std::optional<TrainingRegion> region = {};

  // From raw fields to the columns that the parts above take, and that feature_names names.
  std::optional<Encoding> encoding = {};

  Index n_features() const;  // those columns

  const FittedLink* link() const;  // of the predictor on the scores, or null

  // Throws InvalidArgument unless the parts fit together and every number is finite.
  void validate() const;
};

// Replaces the file in one step: a failure, or a reader at the same moment, finds the old file
// whole. Throws InvalidArgument for an inconsistent or oversized model, and FileError.
void save(const Model& model, const std::filesystem::path& path);

// Throws FileError, or FormatError for a file that is truncated, altered, oversized or newer.
Model load(const std::filesystem::path& path);

// The same for the file's text.
std::string to_json(const Model& model);
Model from_json(std::string_view text);

}  // namespace suffice
