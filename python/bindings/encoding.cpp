// Encodings, their replay, and the reading of text.
#include "fields.hpp"
#include "suffice/scorer.hpp"

namespace suffice::bindings {
namespace {

// As suffice.encoding's Input and Step hold them.
using Texts = std::vector<std::string>;
using InputParts = std::tuple<std::string, std::string, Texts, bool, bool, Texts>;
using StepParts = std::tuple<std::string, std::vector<Index>, std::vector<double>, Index>;
using Parts =
    std::tuple<std::vector<InputParts>, std::vector<StepParts>, std::vector<Index>, Texts>;

Encoding encoding_of(const Parts& parts) {
  Encoding encoding{{}, {}, std::get<2>(parts), std::get<3>(parts)};
  for (const auto& [name, kind, levels, numeric, closed, missing] : std::get<0>(parts)) {
    encoding.inputs.push_back({name, {}, levels, numeric, closed, missing});
    from_name(kind, encoding.inputs.back().kind);
  }
  for (const auto& [operation, arguments, parameters, width] : std::get<1>(parts)) {
    encoding.steps.push_back({{}, arguments, parameters, width});
    from_name(operation, encoding.steps.back().operation);
  }
  return encoding;
}

std::vector<InputParts> inputs_of(const Encoder& encoder) {
  std::vector<InputParts> inputs;
  for (const auto& [name, kind, levels, numeric, closed, missing] : encoder.encoding().inputs) {
    inputs.emplace_back(name, name_of(kind), levels, numeric, closed, missing);
  }
  return inputs;
}

Parts parts_of(const Encoder& encoder) {
  const Encoding& encoding = encoder.encoding();
  Parts parts{inputs_of(encoder), {}, encoding.outputs, encoding.names};
  for (const auto& [operation, arguments, parameters, width] : encoding.steps) {
    std::get<1>(parts).emplace_back(name_of(operation), arguments, parameters, width);
  }
  return parts;
}

std::optional<Field> plain_field(PyObject* value) {
  if (value == Py_None) return Field();
  if (PyFloat_Check(value)) return PyFloat_AS_DOUBLE(value);
  if (PyUnicode_Check(value)) {
    Py_ssize_t size = 0;
    if (const char* text = PyUnicode_AsUTF8AndSize(value, &size)) {
      return std::string_view(text, static_cast<std::size_t>(size));
    }
    PyErr_Clear();
  } else if (PyIndex_Check(value)) {
    const long long integer = PyLong_AsLongLong(value);
    if (integer != -1 || !PyErr_Occurred()) return integer;
    PyErr_Clear();
  }
  return {};
}

// Each text's value, and whether it has one.
py::tuple parse_all(const std::vector<std::string_view>& texts,
                    std::optional<double> (*parse)(std::string_view)) {
  const auto count = static_cast<py::ssize_t>(texts.size());
  py::array_t<double> values(count);
  py::array_t<bool> valid(count);
  for (py::ssize_t k = 0; k < count; ++k) {
    const std::optional<double> value = parse(texts[k]);
    values.mutable_data()[k] = value.value_or(std::numeric_limits<double>::quiet_NaN());
    valid.mutable_data()[k] = value.has_value();
  }
  return py::make_tuple(values, valid);
}

py::array_t<double> transform_table(const Encoder& encoder, py::handle parts) {
  const TableView view(parts);
  const Index rows = view.table.rows, width = encoder.n_outputs();
  py::array_t<double> encoded({rows, width});
  double* const out = encoded.mutable_data();
  const Executor executor = threads(interruptible());
  without_gil([&] {
    const Encoder::Reader reader(encoder, view.table);
    executor(rows, 1 + 100'000 / width,
             [&](Index begin, Index end) { reader.transform(begin, end, out + begin * width); });
  });
  return encoded;
}

void bind_encoding(py::module_& module) {
  const auto make = [](const Parts& parts) { return Encoder(encoding_of(parts)); };
  py::class_<Encoder>(module, "Encoder")
      .def(py::init(make))
      .def_property_readonly("parts", &parts_of)
      .def_property_readonly("inputs", &inputs_of)
      .def_property_readonly("names", [](const Encoder& each) { return each.encoding().names; })
      .def("uses", &Encoder::uses)
      .def("transform", &transform_table)
      .def(py::pickle(&parts_of, make));
  using Views = std::vector<std::string_view>;
  module.def("parse_numbers", [](const Views& texts) { return parse_all(texts, parse_number); });
  module.def("parse_times", [](const Views& texts) { return parse_all(texts, parse_time); });
}

const Registration encoding_registration(bind_encoding);

}  // namespace

Field field_of(py::handle value, std::vector<py::object>& alive) {
  alive.push_back(py::reinterpret_borrow<py::object>(value));
  if (const std::optional<Field> field = plain_field(value.ptr())) return *field;
  alive.push_back(py::module_::import("suffice._data.cells").attr("as_field")(value));
  return plain_field(alive.back().ptr()).value();
}

TableView::TableView(py::handle parts) {
  table.rows = parts[py::int_(0)].cast<Index>();
  for (const py::handle column : py::list(parts[py::int_(1)])) {
    Table::Cells& cells = table.columns.emplace_back();
    if (column.is_none()) continue;
    Index rows = 0;
    if (py::isinstance<py::tuple>(column)) {
      const auto pair = py::reinterpret_borrow<py::tuple>(column);
      const auto codes = pair[0].cast<py::array_t<std::int32_t, py::array::c_style>>();
      alive_.push_back(codes);
      cells.codes = codes.data();
      rows = codes.size();
      for (const py::handle label : pair[1]) cells.dictionary.push_back(field_of(label, alive_));
    } else {
      const MatrixView numbers = view_of(column);
      cells.numbers = numbers.column(0);
      rows = numbers.rows();
    }
    if (rows != table.rows) throw py::value_error("The columns of a table must be of one length.");
  }
}

}  // namespace suffice::bindings
