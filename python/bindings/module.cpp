// The module, its exceptions, and the types and functions that belong to no one method.
#include "allocation.hpp"
#include "bindings.hpp"
#include "suffice/subspace.hpp"

namespace suffice::bindings {
namespace {

std::vector<void (*)(py::module_&)>& registrations() {
  static std::vector<void (*)(py::module_&)> list;
  return list;
}

void raise_out_of_memory() {
  const double megabytes = static_cast<double>(take_refused_bytes()) / 1e6;
  const py::str need = megabytes >= 0.05 ? py::str("{:,.1f} MB more memory").format(megabytes)
                                         : py::str("more memory");
  py::set_error(PyExc_MemoryError,
                py::str("A step of this job needs {}, which the system refused. Free some, raise "
                        "the process's limit, or use fewer rows or columns.")
                    .format(need));
}

void bind_errors(py::module_& module) {
  py::register_local_exception_translator([](std::exception_ptr error) {
    try {
      if (error) std::rethrow_exception(error);
    } catch (const InvalidArgument& invalid) {
      py::set_error(PyExc_ValueError, invalid.what());
    } catch (const FormatError& damaged) {
      py::set_error(PyExc_ValueError, damaged.what());
    } catch (const FileError& failure) {
      const auto text =
          py::reinterpret_steal<py::object>(PyUnicode_DecodeFSDefault(failure.what()));
      // OSError picks a subclass by the code. Python 3.10 catches by the class that is set here.
      const auto raised =
          py::handle(PyExc_OSError)(failure.code.default_error_condition().value(), text);
      py::set_error(py::type::handle_of(raised), raised);
    } catch (const TooLarge& large) {
      py::set_error(PyExc_MemoryError, large.what());
    } catch (const std::bad_alloc&) {
      raise_out_of_memory();
    }
  });
  py::register_local_exception<InsufficientData>(module, "InsufficientDataError", PyExc_ValueError);
}

void bind_reduction(py::module_& module) {
  Class<Reduction>(module, "Reduction")
      .attribute("mean", &Reduction::mean)
      .attribute("scale", &Reduction::scale)
      .attribute("components", &Reduction::components)
      .attribute("reconstruction", &Reduction::reconstruction)
      .attribute("eigenvalues", &Reduction::eigenvalues)
      .attribute("score_scale", &Reduction::score_scale)
      .attribute("dimension", &Reduction::dimension)
      .attribute("rank", &Reduction::rank)
      .attribute("converged", [](const Reduction& r) { return r.status.converged; })
      .attribute("iterations", [](const Reduction& r) { return r.status.iterations; });

  module.def("transform", [](py::handle x, py::handle mean, py::handle components) {
    const MatrixView rows = view_of(x), centre = view_of(mean), basis = view_of(components);
    py::array_t<double> scores({rows.rows(), basis.rows()});
    double* const out = scores.mutable_data();
    with_context([&](const Context& context) { transform(rows, centre, basis, out, context); });
    return scores;
  });
}

void bind_subspaces(py::module_& module) {
  py::native_enum<Distance>(module, "Distance", "enum.Enum")
      .value("frobenius", Distance::frobenius)
      .value("spectral", Distance::spectral)
      .value("trace", Distance::trace)
      .value("vector", Distance::vector)
      .value("angle", Distance::angle)
      .finalize();
  module.def("principal_angles", [](py::handle a, py::handle b) {
    return to_numpy(principal_angles(view_of(a), view_of(b)));
  });
  module.def("subspace_distance", [](py::handle a, py::handle b, Distance distance) {
    return subspace_distance(view_of(a), view_of(b), distance);
  });
}

// Pickle's protocols 0 and 1 would abort the interpreter on a pybind11 object.
void pickle_with_any_protocol(py::module_& module) {
  const py::handle metaclass = py::type::handle_of(py::type::of<Reduction>());
  for (const auto& entry : py::dict(module.attr("__dict__"))) {
    if (!py::isinstance(entry.second, metaclass)) continue;
    const auto reduce = [](py::handle self, int protocol) {
      const py::handle object(reinterpret_cast<PyObject*>(&PyBaseObject_Type));
      return object.attr("__reduce_ex__")(self, std::max(protocol, 2));
    };
    entry.second.attr("__reduce_ex__") = py::cpp_function(reduce, py::is_method(entry.second));
  }
}

}  // namespace

Registration::Registration(void (*bind)(py::module_&)) { registrations().push_back(bind); }

void add_attribute(py::handle type, const char* name, std::function<py::object(py::handle)> get) {
  const py::handle property(reinterpret_cast<PyObject*>(&PyProperty_Type));
  type.attr(name) = property(py::cpp_function(std::move(get)));
}

}  // namespace suffice::bindings

PYBIND11_MODULE(_core, module) {
  using namespace suffice::bindings;
  module.attr("__version__") = SUFFICE_VERSION;
  module.attr("AUTOMATIC") = suffice::automatic;
  module.def("instruction_set", suffice::instruction_set,
             "The vector instructions in use: 'baseline', 'avx2' or 'avx512'.");
  bind_errors(module);
  bind_reduction(module);
  bind_subspaces(module);
  for (const auto bind : registrations()) bind(module);
  pickle_with_any_protocol(module);
}
