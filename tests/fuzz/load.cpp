// A libFuzzer target for the model file: `.ci/platforms fuzz` builds and runs it.
//
// Any text must be refused with FormatError, or give a model that saves, loads again and scores
// without a fault. The build skips the comparison of checksums, which no mutation would pass.
#include <cstdint>
#include <cstdlib>
#include <suffice/scorer.hpp>

namespace {

using namespace suffice;

// A model may lack the part that a call needs, or refuse a row.
template <class Call>
void attempt(Call call) {
  try {
    call();
  } catch (const InvalidArgument&) {
  }
}

template <class Rows>
void score(const Scorer& scorer, const Rows& rows, Index count) {
  const std::vector<double> times{0, 1, 1e300};
  const auto room = [&](Index width) { return std::vector<double>(count * width); };
  attempt([&] { scorer.transform(rows, room(scorer.n_components()).data()); });
  attempt([&] { scorer.predict(rows, room(scorer.n_outputs()).data()); });
  attempt([&] {
    scorer.predict_interval(rows, 0.5, room(scorer.n_outputs()).data(),
                            room(scorer.n_outputs()).data());
  });
  attempt([&] { scorer.predict_survival(rows, times, room(3).data()); });
  attempt([&] { scorer.distance(rows, room(1).data()); });
}

void score(const Scorer& scorer) {
  const Index p = scorer.n_features();
  for (const double value : {0.0, 1.0, -3e300}) {
    const std::vector<double> values(5 * p, value);
    score(scorer, MatrixView(values.data(), 5, p), 5);
  }
  for (const Field& field : {Field(), Field("2024-05-17"), Field("a")}) {
    const Fields row(p, field);
    score(scorer, RawRows(row), 1);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Model model;
  try {
    model = from_json({reinterpret_cast<const char*>(data), size});
  } catch (const FormatError&) {
    return 0;
  }
  const std::string text = to_json(model);
  if (to_json(from_json(text)) != text) std::abort();
  attempt([&] { score(Scorer(std::move(model))); });
  return 0;
}
