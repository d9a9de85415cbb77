#include <locale>
#include <random>

#include "support.hpp"

namespace suffice {
namespace {

Model classifier() {
  const Matrix x = normal_matrix(120, 3);
  const Vector y = (x.col(0).array() > 0).cast<double>();
  MomentStream stream({Kernel::save, 2});
  Model model{stream.fit({x, y}), {"a", "b", "c"}};
  model.probabilities = fit_classification({transform(x, model.reduction), y, {}, {"no", "yes"}});
  model.classes = {std::string("no"), std::int64_t{7}};
  model.stream = stream.state();
  return model;
}

}  // namespace

TEST_CASE("scores equal their definition, with the same bits for one row and any layout") {
  for (const Index p : {1, 7, 8, 9, 16, 50, 70, 5000}) {
    for (const Index d : {1, 2, 3, 4, 7}) {
      const Eigen::MatrixXf by_columns = normal_matrix(21, p).cast<float>();
      const Matrix x = by_columns.cast<double>(), directions = normal_matrix(d, p, 1);
      const Vector mean = normal_matrix(p, 1, 2);
      const Scorer scorer(Model{
          {to_std(mean), to_array(directions), to_array(directions), to_std(mean), {}, d, p, {}}});
      Matrix scores(21, d), again(21, d);
      scorer.transform(x, scores.data());
      CHECK(
          largest_gap(scores,
                      Matrix(x.rowwise() - mean.transpose()).lazyProduct(directions.transpose())) <
          1e-11);
      scorer.transform(by_columns, again.data(), threads());
      scorer.transform(&x(20, 0), &again(20, 0));
      CHECK(again == scores);
    }
  }
}

TEST_CASE("a linear predictor is scored without a reduction, through each link") {
  const double row[] = {2, 5}, eta = 0.5 + 3 * (2 - 1) - (5 - 2);
  double out[2];
  const auto score = [&](const Model& model) {
    Scorer(from_json(to_json(model))).predict(row, out);
  };
  Model model;
  model.linear = LinearPredictor{Link::identity, {1, 2}, {1, 2, {3, -1}}, {0.5}};
  score(model);
  CHECK(out[0] == eta);
  CHECK_THROWS_AS(Scorer(model).transform(row, out), InvalidArgument);
  model.linear->link = Link::exponential;
  score(model);
  CHECK(std::abs(out[0] - std::exp(eta)) < 1e-15);
  model.linear->link = Link::logistic;
  CHECK_THROWS_AS(score(model), InvalidArgument);
  model.classes = {false, true};
  score(model);
  CHECK(std::abs(std::log(out[1] / out[0]) - eta) < 1e-15);
  CHECK(std::abs(out[0] + out[1] - 1) < 1e-15);
}

TEST_CASE("a model's text gives back the same model") {
  const Model model = classifier(), read = from_json(to_json(model));
  CHECK(read.reduction.components.values == model.reduction.components.values);
  const Matrix scores = normal_matrix(5, 2);
  CHECK(predict(*read.probabilities, scores).values ==
        predict(*model.probabilities, scores).values);
  CHECK((read.classes == model.classes));
  CHECK(read.stream->numbers == model.stream->numbers);
  CHECK(to_json(read) == to_json(model));
}

TEST_CASE("the host's global locale changes neither a file nor a message") {
  struct Grouped : std::numpunct<char> {
    char do_thousands_sep() const override { return '.'; }
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
  };
  struct Restore {
    std::locale old;
    ~Restore() { std::locale::global(old); }
  };
  Model model;
  model.linear = LinearPredictor{Link::logistic, {1234.5}, {1, 1, {0.25}}, {-9876.5}};
  model.classes = {std::int64_t{1000}, std::int64_t{2000000}};
  const std::string text = to_json(model);
  const auto path = std::filesystem::temp_directory_path() /
                    message("suffice-locale-", std::random_device()(), ".json");

  const Restore restore{std::locale::global(std::locale(std::locale::classic(), new Grouped))};
  CHECK(to_json(model) == text);
  save(model, path);
  CHECK(to_json(load(path)) == text);
  std::filesystem::remove(path);
  model.feature_names.resize(1200);
  CHECK_THROWS_WITH(model.validate(), doctest::Contains("1200 feature names"));
}

TEST_CASE("damaged text is refused, or means the same") {
  const std::string good = to_json(classifier());
  Random random(0);
  for (int trial = 0; trial < 200; ++trial) {
    std::string text = good;
    const Index place = random.below(length(text) - 1);
    if (trial % 4 == 0) text.resize(place);
    if (trial % 4 == 1) text.erase(place, 1 + random.below(9));
    if (trial % 4 == 2) text[place] = static_cast<char>(random.bits());
    if (trial % 4 == 3) text.insert(place, good, random.below(length(good)), 1 + random.below(9));
    try {
      text = to_json(from_json(text));
    } catch (const FormatError&) {
      continue;
    }
    CHECK(text == good);
  }
}

TEST_CASE("a model without a reduction cannot claim components") {
  Model model;
  model.linear = LinearPredictor{Link::identity, {0}, {1, 1, {1}}, {0}};
  CHECK(Scorer(model).n_components() == 0);
  for (const Index rows : {Index{-1}, Index{1} << 40}) {
    model.reduction.components.rows = rows;
    CHECK_THROWS_AS(model.validate(), InvalidArgument);
  }
}

TEST_CASE("inconsistent models and calls throw") {
  Model model = classifier();
  const Scorer scorer(model);
  const double row[3] = {0, std::nan(""), 0};
  double out[2];
  CHECK_THROWS_AS(scorer.transform(row, out), InvalidArgument);
  CHECK_THROWS_AS(scorer.predict(MatrixView(row, 1, 1), out), InvalidArgument);
  CHECK_THROWS_AS(scorer.predict_interval(MatrixView(row, 0, 3), 0.9, out, out), InvalidArgument);
  CHECK_THROWS_AS(load("no such file"), FileError);
  CHECK_THROWS_AS(Scorer(Model{}), InvalidArgument);
  model.reduction.components.values.pop_back();
  CHECK_THROWS_AS(to_json(model), InvalidArgument);
}

}  // namespace suffice
