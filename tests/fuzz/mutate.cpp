// Most changes of bytes only break the syntax. So three mutations in four change the parsed tree.
#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using Json = nlohmann::json;

// A walk from the root, so a count is as likely to be met as a whole list of numbers.
Json& some_node(Json& root, std::minstd_rand& random) {
  Json* node = &root;
  while (node->is_structured() && !node->empty() && (node == &root || random() % 6 != 0))
    node = &*std::next(node->begin(), random() % node->size());
  return *node;
}

void mutate(Json& root, std::minstd_rand& random) {
  static const Json extremes = Json::parse(
      R"([null, true, -1, 0, 1, 2, 65, 257, 2147483647, 4294967296, 4611686018427387904,
          9223372036854775807, -9223372036854775808, 5e-324, 1e308, -1e308, "", [], {}])");
  Json& node = some_node(root, random);
  const auto choice = random() % 4;
  if (choice == 0) {
    node = extremes[random() % extremes.size()];
  } else if (node.is_number_integer()) {
    node = node.get<std::int16_t>() + (choice == 1 ? 1 : -1);
  } else if (node.is_structured() && !node.empty() && choice == 1) {
    node.erase(std::next(node.begin(), random() % node.size()));
  } else if (node.is_array() && !node.empty() && choice == 2) {
    node.push_back(Json(node[random() % node.size()]));
  } else {
    node = Json(some_node(root, random));
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);
  Json file = Json::parse(data, data + size, nullptr, false);
  if (!file.contains("model")) return LLVMFuzzerMutate(data, size, most);
  for (auto count = 1 + random() % 2; count > 0; --count) mutate(file["model"], random);
  const std::string text = file.dump();
  if (text.size() > most) return size;
  std::copy(text.begin(), text.end(), data);
  return text.size();
}
