// The streams, and what lets them be saved, or gathered in pieces on several machines.
#include "bindings.hpp"
#include "suffice/model.hpp"
#include "suffice/moment_methods.hpp"
#include "suffice/response_stream.hpp"

namespace suffice::bindings {
namespace {

// The arguments of the options' constructors.
py::tuple fields_of(const MomentOptions& o) {
  return py::make_tuple(o.kernel.name, o.n_components, o.slicing.n_slices, o.slicing.rule,
                        o.slicing.edges, o.shrinkage, o.alpha, o.n_resamples, o.seed, o.bandwidth,
                        o.basis, o.degree, o.n_knots, o.errors, o.criterion);
}

py::tuple fields_of(const ResponseOptions& o) {
  return py::make_tuple(o.kind, fields_of(o.method), o.n_projections, o.seed);
}

void read_fields(const py::tuple& fields, MomentOptions& options) {
  options = py::type::of<MomentOptions>()(*fields).cast<MomentOptions>();
}

void read_fields(const py::tuple& fields, ResponseOptions& options) {
  options.kind = fields[0].cast<ResponseKind>();
  options.n_projections = fields[2].cast<Index>();
  options.seed = fields[3].cast<std::uint64_t>();
  read_fields(py::tuple(fields[1]), options.method);
}

// A Python stream never changes: each step returns a new one, so that threads may share it.
template <class Stream, class Options>
Class<Stream> bind_stream(py::module_& module, const char* name) {
  module.def("stream_state", [](const Stream& stream) { return stream.state(); });
  module.def("restore_stream", [](const Options& options, const StreamState& state) {
    return Stream(options, state);
  });
  const auto pickled = [](const Stream& stream) {
    const StreamState state = stream.state();
    py::dict numbers;
    for (const auto& [key, values] : state.numbers) numbers[py::str(key)] = to_numpy(values);
    return py::tuple(py::make_tuple(fields_of(stream.options()), numbers, state.classes));
  };
  const auto unpickled = [](const py::tuple& saved) {
    StreamState state{{}, py::cast<std::vector<std::string>>(saved[2])};
    for (const auto& [key, values] : py::dict(saved[1]))
      state.numbers[py::cast<std::string>(key)] = values_of(values);
    Options options;
    read_fields(py::tuple(saved[0]), options);
    return Stream(options, state);
  };
  return Class<Stream>(module, name)
      .def(py::init<Options>())
      .def("merged",
           [](Stream stream, const Options& options, const Stream& other) {
             stream.set_options(options);
             with_context([&](const Context& context) { stream.merge(other, context); });
             return stream;
           })
      .def("result",
           [](const Stream& stream) {
             return with_context([&](const Context& context) { return stream.result(context); });
           })
      .attribute("options", [](const Stream& stream) { return stream.options(); })
      .attribute("rows", &Stream::rows)
      .def(py::pickle(+pickled, +unpickled));
}

template <class Stream, class Options, class... More>
Stream added(Stream stream, const Options& options, py::handle rows, const More&... more) {
  const Data data = data_of(rows);
  stream.set_options(options);
  with_context([&](const Context& context) { stream.add(data, more..., context); });
  return stream;
}

void bind_streams(py::module_& module) {
  Class<StreamState>(module, "StreamState");
  py::native_enum<ResponseKind>(module, "ResponseKind", "enum.Enum")
      .value("projective", ResponseKind::projective)
      .value("pooled", ResponseKind::pooled)
      .value("random_splits", ResponseKind::random_splits)
      .value("kmeans", ResponseKind::kmeans)
      .value("hypercube", ResponseKind::hypercube)
      .value("censored", ResponseKind::censored)
      .value("partial", ResponseKind::partial)
      .finalize();
  Class<ResponseOptions>(module, "ResponseOptions")
      .def(py::init<ResponseKind, MomentOptions, Index, std::uint64_t>());

  bind_stream<MomentStream, MomentOptions>(module, "MomentStream")
      .def("added", &added<MomentStream, MomentOptions>);
  bind_stream<ResponseStream, ResponseOptions>(module, "ResponseStream")
      .def("added", [](const ResponseStream& stream, const ResponseOptions& options,
                       py::handle rows, py::handle levels, std::vector<std::string> names) {
        return added(stream, options, rows, Levels{view_of(levels), std::move(names)});
      });

  module.def("slice_edges", [](const MomentOptions& options, py::handle y, py::handle weights) {
    return to_numpy(slice_edges(options, view_of(y), view_of(weights)));
  });
}

const Registration streams_registration(bind_streams);

}  // namespace
}  // namespace suffice::bindings
