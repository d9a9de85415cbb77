#include "support.hpp"

namespace suffice {
namespace {

using Kind = Encoding::Kind;
using Operation = Encoding::Operation;

// age, filled with 40; and one value for each city, for a new one and for a missing one.
Encoding people() {
  return {{{"id"}, {"age"}, {"city", Kind::category, {"Oslo", "7", "9007199254740993"}}},
          {{Operation::fill, {1}, {40}},
           {Operation::fill, {2}, {4}},
           {Operation::lookup, {4}, {10, 20, 30, 40, 50}}},
          {3, 5},
          {"age", "city"}};
}

// Its score is the sum of those two.
Model summing() {
  const Array ones{1, 2, {1, 1}};
  Model model{{{0, 0}, ones, ones, {1, 1}, {}, 1, 2, {}}};
  model.encoding = people();
  return model;
}

double score_of(const Scorer& scorer, const RawRows& row) {
  double score = 0;
  scorer.transform(row, &score);
  return score;
}

}  // namespace

TEST_CASE("numbers and times are read from text") {
  CHECK(parse_number(" -1.5e3 ") == -1500);
  CHECK(parse_number("+.25") == 0.25);
  CHECK(parse_number("0.1") == 0.1);
  CHECK(parse_number("TRUE") == 1);
  for (const char* text : {"", " ", "?", "N/A", "-", "."}) CHECK(std::isnan(*parse_number(text)));
  for (const char* text : {"1,5", "1 2", "--1", "0x10", "1e", "..", "ten"})
    CHECK(!parse_number(text));

  CHECK(parse_time("1970-01-01") == 0);
  CHECK(parse_time("2024-02-29T12:00:00.5Z") == 1709208000.5);
  CHECK(parse_time("2024-02-29 13:30+01:30") == 1709208000);
  CHECK(parse_time("1900-03-01") == -2203891200.0);
  for (const char* text : {"2023-02-29", "2024-13-01", "01/02/2024", "2024-01-01T25:00", "2024"})
    CHECK(!parse_time(text));
}

TEST_CASE("raw rows score the same by position, by name, in a table and from a file") {
  const Scorer scorer(from_json(to_json(summing())));
  CHECK(scorer.n_features() == 3);
  CHECK(score_of(scorer, Fields{"anything", 1, "Oslo"}) == 11);
  CHECK(score_of(scorer, Fields{{}, "?", 7.0}) == 60);
  CHECK(score_of(scorer, Fields{{}, "2.5", std::int64_t{9007199254740993}}) == 32.5);
  CHECK(score_of(scorer, Fields{{}, true, std::int64_t{9007199254740994}}) == 41);
  CHECK(score_of(scorer, NamedFields{{"city", ""}, {"more", 1}, {"age", 3.0f}}) == 53);

  const std::vector<float> ages(1000, 5);
  std::vector<std::int32_t> cities(1000);
  for (int i = 0; i < 1000; ++i) cities[i] = i % 3 - 1;
  const Table table{1000,
                    {{}, {MatrixView(ages).column(0)}, {{}, cities.data(), {"Oslo", "Rome"}}}};
  std::vector<float> scores(1000);
  scorer.transform(table, scores.data(), threads());
  for (int i = 0; i < 1000; ++i) REQUIRE(scores[i] == std::vector<float>{55, 15, 45}[i % 3]);

  const double numbers[] = {0, 1, 7};
  double score = 0;
  scorer.transform(numbers, &score);
  CHECK(score == 21);

  const auto refused = [&](const RawRows& row, const char* text) {
    std::vector<double> out(1000);
    CHECK_THROWS_WITH_AS(scorer.transform(row, out.data()), doctest::Contains(text),
                         InvalidArgument);
  };
  refused(Fields{1, 2}, "2 fields");
  refused(Fields{1, "old", "Oslo"}, "'age' holds 'old'");
  refused(Fields{1, HUGE_VAL, "Oslo"}, "age is infinite");
  refused(NamedFields{{"age", 1}}, "no field named 'city'");
  refused(NamedFields{{"age", 1}, {"age", 2}}, "two fields");
  refused(Table{1, {{}, {}, {}}}, "neither numbers nor codes");
  cities[700] = 2;
  refused(table, "row 700");
}

TEST_CASE("an encoding must fit together, and fit its model") {
  Model model = summing();
  model.encoding->steps[0].arguments = {3};
  CHECK_THROWS_AS(model.validate(), InvalidArgument);
  model = summing();
  model.encoding->outputs.push_back(0);
  model.encoding->names.push_back("id");
  CHECK_THROWS_WITH(model.validate(), doctest::Contains("gives 3 columns"));
}

}  // namespace suffice
