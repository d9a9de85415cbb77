// A model as JSON text, and back. Reading trusts nothing.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/message.hpp"
#include "scoring/link_layout.hpp"
#include "scoring/size_limit.hpp"

namespace suffice {
namespace {

using Json = nlohmann::json;

constexpr const char* format_name = "suffice-model";
constexpr int deepest = 48;
constexpr std::array<std::string_view, 4> link_names = {"identity", "logistic", "exponential",
                                                        "mixture"};

// The one description of the layout. `field(name, value)` writes or reads a member; a third
// argument is the format version that added it.
template <class Field>
void describe(Field field, Array& array) {
  field("rows", array.rows);
  field("cols", array.cols);
  field("values", array.values);
}

template <class Field>
void describe(Field field, Reduction& reduction) {
  field("mean", reduction.mean);
  field("scale", reduction.scale);
  field("components", reduction.components);
  field("reconstruction", reduction.reconstruction);
  field("eigenvalues", reduction.eigenvalues);
  field("dimension", reduction.dimension);
  field("rank", reduction.rank);
  field("converged", reduction.status.converged);
  field("iterations", reduction.status.iterations);
  field("score_scale", reduction.score_scale, 3);
}

template <class Field>
void describe(Field field, LinearPredictor& predictor) {
  field("link", predictor.link);
  field("centre", predictor.centre);
  field("coefficients", predictor.coefficients);
  field("intercepts", predictor.intercepts);
  field("loadings", predictor.loadings);
  field("values", predictor.values);
}

template <class Field>
void describe(Field field, Encoding::Input& input) {
  field("name", input.name);
  field("kind", input.kind);
  field("levels", input.levels);
  field("numeric_levels", input.numeric_levels);
  field("closed", input.closed);
  field("missing", input.missing);
}

template <class Field>
void describe(Field field, Encoding::Step& step) {
  field("operation", step.operation);
  field("arguments", step.arguments);
  field("parameters", step.parameters);
  field("width", step.width);
}

template <class Field>
void describe(Field field, Encoding& encoding) {
  field("inputs", encoding.inputs);
  field("steps", encoding.steps);
  field("outputs", encoding.outputs);
  field("names", encoding.names);
}

template <class Field>
void describe(Field field, StreamState& state) {
  field("numbers", state.numbers);
  field("classes", state.classes);
}

template <class Field>
void describe(Field field, Model& model) {
  field("reduction", model.reduction);
  field("feature_names", model.feature_names);
  field("regression", model.regression);
  field("probabilities", model.probabilities);
  field("survival", model.survival, 3);
  field("region", model.region, 3);
  field("classes", model.classes);
  field("stream", model.stream);
  field("linear", model.linear, 2);
  field("encoding", model.encoding, 3);
}

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
constexpr bool has_name =
    std::is_same_v<T, Encoding::Kind> || std::is_same_v<T, Encoding::Operation>;

template <class T>
Json encode(T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string> || is_a<T, std::map>) {
    return value;
  } else if constexpr (std::is_same_v<T, Link>) {
    return std::string(link_names.at(static_cast<std::size_t>(value)));
  } else if constexpr (has_name<T>) {
    return std::string(name_of(value));
  } else if constexpr (is_a<T, std::optional>) {
    return value ? encode(*value) : Json();
  } else if constexpr (std::is_same_v<T, Label>) {
    // A number names its type, and an integer is text: other JSON libraries keep only doubles.
    if (const auto* whole = std::get_if<std::int64_t>(&value))
      return {{"integer", message(*whole)}};
    if (const auto* real = std::get_if<double>(&value)) return {{"float", *real}};
    return std::visit([](auto& held) { return Json(held); }, value);
  } else if constexpr (std::is_enum_v<T>) {
    return std::string(names_of(value).at(static_cast<std::size_t>(value)));
  } else if constexpr (is_a<T, std::variant>) {
    Json object;
    std::visit([&](auto& held) { object[function_names[value.index()]] = encode(held); }, value);
    return object;
  } else if constexpr (is_a<T, std::vector>) {
    Json list = Json::array();
    for (auto& item : value) list.push_back(encode(item));
    return list;
  } else {
    Json object;
    describe([&](const char* name, auto& member, int = 1) { object[name] = encode(member); },
             value);
    return object;
  }
}

std::int64_t integer_of(const std::string& text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) fail("A label is no integer.");
  return value;
}

template <class T>
void decode(const Json& json, T& value, Index version) {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    if (!json.is_number_integer()) fail("Expected an integer, but found ", json.type_name(), ".");
    value = json.get<T>();
    if (static_cast<double>(value) != json.get<double>()) fail("An integer is out of range.");
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string> ||
                       is_a<T, std::map>) {
    json.get_to(value);
  } else if constexpr (std::is_same_v<T, Link>) {
    const auto name = std::find(link_names.begin(), link_names.end(), json.get<std::string>());
    if (name == link_names.end()) fail("Its link is unknown.");
    value = static_cast<Link>(name - link_names.begin());
  } else if constexpr (has_name<T>) {
    from_name(json.get<std::string>(), value);
  } else if constexpr (is_a<T, std::optional>) {
    if (!json.is_null()) decode(json, value.emplace(), version);
  } else if constexpr (std::is_same_v<T, Label>) {
    if (json.contains("integer")) return void(value = integer_of(json["integer"]));
    if (json.contains("float")) return void(value = json["float"].get<double>());
    if (json.is_boolean()) return void(value = json.get<bool>());
    if (json.is_number_integer()) return decode(json, value.template emplace<Index>(), version);
    if (json.is_number()) return void(value = json.get<double>());
    value = json.get<std::string>();
  } else if constexpr (std::is_enum_v<T>) {
    const auto names = names_of(value);
    const auto name = std::find(names.begin(), names.end(), json.get<std::string>());
    if (name == names.end()) fail("A part of its link is unknown.");
    value = static_cast<T>(name - names.begin());
  } else if constexpr (is_a<T, std::variant>) {
    if (json.contains(function_names[1])) value.template emplace<1>();
    if (json.contains(function_names[2])) value.template emplace<2>();
    if (json.contains(function_names[3])) value.template emplace<3>();
    const Json& held = json.at(function_names[value.index()]);
    std::visit([&](auto& function) { decode(held, function, version); }, value);
  } else if constexpr (is_a<T, std::vector>) {
    for (const Json& item : json.get_ref<const Json::array_t&>())
      decode(item, value.emplace_back(), version);
  } else {
    if constexpr (std::is_same_v<T, FittedLink>) {
      if (Surface surface; version < 3) {  // the only link there was
        decode(json, surface, version);
        return void(value = std::move(surface));
      }
    }
    const auto field = [&](const char* name, auto& member, int since = 1) {
      const bool optional = is_a<std::decay_t<decltype(member)>, std::optional>;
      if (version < since || (optional && !json.contains(name))) return;
      decode(json.at(name), member, version);
    };
    describe(field, value);
  }
}

// FNV-1a over the values and not their text, so that reformatting a file does not alter it.
class Checksum {
 public:
  Checksum(const Json& json, Index version) : typed_(version < 3) { add(json); }
  std::string text() const { return message(std::hex, hash_); }

 private:
  void add_byte(std::uint64_t byte) { hash_ = (hash_ ^ (byte & 0xff)) * 0x100000001b3; }

  void add_word(char tag, std::uint64_t word) {
    add_byte(tag);
    for (int shift = 0; shift < 64; shift += 8) add_byte(word >> shift);
  }

  void add_text(const std::string& text) {
    add_word('s', text.size());
    for (const unsigned char byte : text) add_byte(byte);
  }

  void add(const Json& json) {
    if (json.is_number_float() || (json.is_number() && !typed_)) {
      const double value = typed_ ? json.get<double>() : json.get<double>() + 0.0;  // -0 is 0
      if (!std::isfinite(value)) fail("It holds a number that is not finite.");
      std::uint64_t bits;
      std::memcpy(&bits, &value, sizeof bits);
      add_word('f', bits);
    } else if (json.is_number()) {
      add_word('i', json.get<std::uint64_t>());
    } else if (json.is_string()) {
      add_text(json.get_ref<const std::string&>());
    } else if (json.is_structured()) {
      add_word(json.is_object() ? 'o' : 'a', json.size());
      for (auto item = json.begin(); item != json.end(); ++item) {
        if (json.is_object()) add_text(item.key());
        add(*item);
      }
    } else {
      add_byte(json.is_null() ? 'n' : json.get<bool>() ? 'T' : 'F');
    }
  }

  bool typed_;  // whether 1 and 1.0 differ, as they do before version 3
  std::uint64_t hash_ = 0xcbf29ce484222325;
};

// Parsed, the text `{},` takes 80 bytes. A model is mostly numbers and takes a few times its text,
// so text that would take far more is refused unparsed. So is deep nesting, on which the
// checksum would overflow the stack.
void require_compact(std::string_view text) {
  constexpr std::size_t value = 16, container = 64, string = 48, member = 64;  // about their bytes
  constexpr std::size_t allowance = 1 << 25, most_ratio = 12;
  std::uint64_t bytes = 0;
  Index depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    bytes += c == ',' ? value : c == '[' || c == '{' ? container : c == ':' ? member - string : 0;
    depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
    if (depth > deepest) fail("It is nested more than ", deepest, " levels deep.");
    if (c != '"') continue;
    bytes += string;
    for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\';
  }
  if (bytes > allowance + most_ratio * std::uint64_t{text.size()})
    fail("It has far more small lists, objects and strings than a model of its size.");
}

bool checksum_matches([[maybe_unused]] const std::string& computed,
                      [[maybe_unused]] const Json& file) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  return true;
#else
  return computed == file.at("checksum").get_ref<const std::string&>();
#endif
}

Model read_model(const Json& file) {
  if (!file.is_object() || !file.contains("format") || !file["format"].is_string() ||
      file["format"] != format_name) {
    fail<FormatError>("This is not a suffice model file.");
  }
  Index version = 0;
  decode(file.at("version"), version, 1);
  if (version > model_format_version) {
    fail<FormatError>("This model file has format version ", version,
                      ", but this suffice reads up to ", model_format_version,
                      ". Upgrade suffice.");
  }
  if (version < 1) fail("Its version is ", version, ".");
  const Json& body = file.at("model");
  if (!checksum_matches(Checksum(body, version).text(), file)) {
    fail("Its checksum does not match, so it was altered after saving.");
  }
  Model model;
  decode(body, model, version);
  if (!body.at("python").is_null()) model.python = body["python"].dump();
  model.validate();
  return model;
}

// The parser quotes its input, which may be long and need not be text.
std::string printable(std::string text) {
  text.resize(std::min<std::size_t>(text.size(), 200));
  for (char& c : text) c = c >= ' ' && c <= '~' ? c : '?';
  return text;
}

}  // namespace

std::string to_json(const Model& model) {
  model.validate();
  try {
    Json file{{"format", format_name}, {"version", model_format_version}};
    Model& source = const_cast<Model&>(model);  // encode only reads
    Json& body = file["model"] = encode(source);
    require_compact(model.python);
    body["python"] = model.python.empty() ? Json() : Json::parse(model.python);
    file["checksum"] = Checksum(body, model_format_version).text();
    std::string text = file.dump() + "\n";
    if (length(text) > most_model_bytes) {
      fail("It would take ", text.size() >> 20, " MiB, but the limit is ", most_model_bytes >> 20,
           ".");
    }
    require_compact(text);
    return text;
  } catch (const Json::exception& error) {
    fail("The model cannot be saved. ", printable(error.what()));
  } catch (const InvalidArgument& error) {
    fail("The model cannot be saved. ", error.what());
  }
}

Model from_json(std::string_view text) {
  require_readable_size(text.size());
  if (text.find(format_name) == text.npos)
    fail<FormatError>("This is not a suffice model file, or it is truncated.");
  try {
    require_compact(text);
    return read_model(Json::parse(text));
  } catch (const Json::parse_error& error) {
    fail<FormatError>(
        "This is not a suffice model file, or it is truncated: its JSON breaks off at byte ",
        error.byte, ".");
  } catch (const Json::exception& error) {
    fail<FormatError>("The model file is damaged. ", printable(error.what()));
  } catch (const InvalidArgument& error) {
    fail<FormatError>("The model file is damaged. ", error.what());
  }
}

}  // namespace suffice
