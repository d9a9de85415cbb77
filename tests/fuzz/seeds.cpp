// Writes a tiny model of every kind into a folder, as the fuzzer's seeds. Fitted models would be
// mostly digits, where a mutation changes little.
#include <suffice/model.hpp>

using namespace suffice;

namespace {

using Values = std::vector<double>;

Array filled(Index rows, Index cols) { return {rows, cols, Values(rows * cols, 0.5)}; }

// Each function takes two scores to q outputs.
Surface small_surface(Index q) {
  return {{-1, -1},
          {1, 1},
          {0, 0},
          Values(q, 0.1),
          Values(q, 1),
          q > 1,
          {{0, 1, 0, 0.5}, {-1, 0, 0, 0}, {-1, 1, 0, 0}},
          Values(6 * q, 0.5)};
}

Network small_network(Index q) {
  const auto layer = [](Index inputs, Index outputs) {
    return Network::Layer{inputs, outputs, std::vector<float>((inputs + 1) * 16)};
  };
  const Index features = Network::curve_channels + 1;
  const Network::Member member{std::vector<float>(2 * Network::curve_channels, 1),
                               {layer(features, 16), layer(16 + features, q)}};
  return {{-1, -1}, {1, 1},   filled(2, 3), {{-1, 1}, {-1, 1}},
          1,        {member}, Values(q, 0), Values(q, 1)};
}

FittedLink small_link(LinkMember member, Index q) {
  FittedLink link(small_surface(q));
  if (q > 1) {
    member.transform = OutputTransform::shares;
    member.biases = link.doubt = Values(q, 0.1);
  }
  link.members = {std::move(member)};
  return link;
}

std::vector<FittedLink> small_links(Index q) {
  return {small_link({LinearLink{filled(q, 1), Values(q)}, filled(1, 2)}, q),
          small_link({small_surface(q)}, q), small_link({small_network(q)}, q),
          small_link({KernelLink{Smoothness::smooth, filled(2, 3), filled(q, 3), Values(q)}}, q)};
}

Encoding small_encoding() {
  using Kind = Encoding::Kind;
  using Operation = Encoding::Operation;
  return {{{"area", Kind::number, {}, false, false, {"none"}},
           {"sold", Kind::time},
           {"town", Kind::category, {"a", "1"}}},
          {{Operation::fill, {0}, {1}},
           {Operation::rank, {1}, {0, 1}},
           {Operation::lookup, {2}, {1, 2, 3, 4, 5, 6}, 2},
           {Operation::indicators, {4}, {}, 2},
           {Operation::where, {7, 5, 6}},
           {Operation::clip, {9}, {0, 1}},
           {Operation::linear, {3, 10}, {1, 2}}},
          {3, 11},
          {"first", "second"}};
}

std::vector<Model> small_models() {
  const Model plain{{{0, 0}, filled(2, 2), filled(2, 2), {1, 1}, {2, 1}, 2, 2, {}, {1, 2}}};
  std::vector<Model> models;
  const auto another = [&]() -> Model& { return models.emplace_back(plain); };
  for (const FittedLink& link : small_links(1))
    another().regression = Regression{link, small_links(1)[0], filled(5, 1), {0}};
  for (const FittedLink& link : small_links(2)) {
    another().probabilities = link;
    models.back().classes = {std::int64_t{1}, std::string("b")};
  }
  Survival::Period period;
  period.times = period.hazards = {0.5, 1};
  another().survival = Survival{small_links(1)[0], {period, period}};
  another().region = TrainingRegion{{0, 0}, {1, 1}, filled(1, 2), {1}};
  another().linear =
      LinearPredictor{Link::mixture, {0, 0}, filled(1, 2), {0, 1}, filled(2, 1), {1, 2}};
  another().encoding = small_encoding();
  another().stream = StreamState{{{"sums", {1, 2}}}, {"a"}};
  another().python = R"({"schema": 3})";
  return models;
}

}  // namespace

int main(int, char** arguments) {
  int number = 0;
  for (const Model& model : small_models())
    save(model, std::filesystem::path(arguments[1]) / ("seed_" + std::to_string(number++)));
}
