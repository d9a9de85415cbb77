// What lets a MomentStream be saved, or gathered in pieces on several machines.
#include "base/sample.hpp"
#include "bindings.hpp"

namespace suffice::bindings {
namespace {

void bind(py::module_& module) {
  py::class_<StreamState>(module, "StreamState");
  module.def("stream_state", [](const MomentStream& stream) { return stream.state(); });
  module.def("restore_stream", [](const MomentOptions& options, const StreamState& state) {
    return MomentStream(options, state);
  });

  module.def("check_rows", [](py::handle rows) { static_cast<void>(Sample(data_of(rows))); });
  module.def("slice_edges", [](const MomentOptions& options, py::handle y, py::handle weights) {
    return to_numpy(slice_edges(options, view_of(y), view_of(weights)));
  });
}

const Registration registration(bind);

}  // namespace
}  // namespace suffice::bindings
