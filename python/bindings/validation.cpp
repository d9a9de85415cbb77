#include <pybind11/functional.h>

#include "bindings.hpp"
#include "suffice/wide.hpp"

namespace suffice::bindings {
namespace {

using Indices = py::array_t<Index, py::array::c_style | py::array::forcecast>;

std::vector<Index> indices_of(py::handle values) {
  const auto array = values.cast<Indices>();
  return {array.data(), array.data() + array.size()};
}

Indices to_indices(const std::vector<Index>& values) {
  return Indices(static_cast<py::ssize_t>(values.size()), values.data());
}

// Binds a draw of weights, which runs without the GIL.
template <class... Arguments>
auto drawn(std::vector<double> (Units::*draw)(Arguments...) const) {
  return [draw](const Units& units, Arguments... arguments) {
    return to_numpy(without_gil([&] { return (units.*draw)(arguments...); }));
  };
}

void bind_units(py::module_& module) {
  Class<MeanEstimate>(module, "MeanEstimate")
      .attribute("mean", &MeanEstimate::mean)
      .attribute("standard_error", &MeanEstimate::standard_error)
      .attribute("freedom", &MeanEstimate::freedom)
      .def("positive", &MeanEstimate::positive);
  Class<Units>(module, "Units")
      .def(py::init([](py::handle weights, py::handle labels, bool frequencies) {
             return Units(values_of(weights),
                          labels.is_none() ? std::vector<Index>() : indices_of(labels),
                          frequencies);
           }),
           py::arg("weights"), py::arg("labels") = py::none(), py::arg("frequencies") = false)
      .attribute("labels", [](const Units& u) { return to_indices(u.labels()); })
      .attribute("weights", &Units::weights)
      .attribute("totals", &Units::totals)
      .attribute("count", &Units::count)
      .attribute("size", &Units::size)
      .attribute("frequencies", &Units::frequencies)
      .attribute("clustered", &Units::clustered)
      .def("merged_weights", drawn(&Units::merged_weights))
      .def("bootstrap", drawn(&Units::bootstrap))
      .def("perturbation", drawn(&Units::perturbation))
      .def("subsample", drawn(&Units::subsample))
      .def("take", [](const Units& u, py::handle rows) { return u.take(indices_of(rows)); })
      .def("reweighted", [](const Units& u, py::handle w) { return u.reweighted(values_of(w)); })
      .def("sums", [](const Units& u, py::handle v) { return to_numpy(u.sums(view_of(v))); })
      .def("mean", [](const Units& u, py::handle v) { return estimate_mean(u, values_of(v)); })
      .def("observations", [](const Units& u) { return to_indices(u.observations()); })
      .def("permutation",
           [](const Units& u, std::uint64_t seed) { return to_indices(u.permutation(seed)); });
  module.def("units", [](py::handle rows) {
    const WideData data = wide_data_of(rows);
    return without_gil([&] { return Units(data); });
  });
}

// For each fold, the training and the held-out weights.
py::list listed(const Folds& folds) {
  py::list result;
  for (Index k = 0; k < folds.size(); ++k) {
    const Fold fold = folds[k];
    result.append(py::make_tuple(to_numpy(fold.train), to_numpy(fold.test)));
  }
  return result;
}

void bind_validation(py::module_& module) {
  bind_units(module);
  module.def("folds", [](const Units& units, py::handle strata, py::handle cv, std::uint64_t seed) {
    return listed(Folds(units, view_of(strata), cv_of(cv), seed));
  });
  module.def("holdout",
             [](const Units& units, py::handle strata, double share, std::uint64_t seed) {
               return listed(Folds::holdout(units, view_of(strata), share, seed));
             });
  module.def("loss_responses", [](py::handle y, py::handle weights, bool classes, bool whole) {
    return to_numpy(loss_responses(view_of(y), view_of(weights), classes, whole));
  });
  module.def("dependence_p_value",
             [](py::handle rows, py::handle responses, const Units& units, std::uint64_t seed) {
               const WideData data = wide_data_of(rows);
               const MatrixView y = view_of(responses);
               return with_context([&](const Context& context) {
                 const auto test = [&](const auto& x) {
                   return dependence_p_value(x, y, units, seed, context);
                 };
                 return std::visit(test, data.x);
               });
             });
  module.def("dependent_rows_warning",
             [](py::handle rows) { return dependent_rows_warning(wide_data_of(rows)); });
  Class<DimensionRule>(module, "DimensionRule")
      .def(py::init<Units, std::function<double()>>(), py::arg("units"),
           py::arg("p_value") = py::none())
      .def("add", [](DimensionRule& rule, py::handle losses) { rule.add(values_of(losses)); })
      .attribute("dimension", &DimensionRule::dimension)
      .attribute("losses", &DimensionRule::losses)
      .def("settled", &DimensionRule::settled, py::arg("patience") = 1)
      .def("gain", &DimensionRule::gain);
}

const Registration validation_registration(bind_validation);

}  // namespace

CrossValidation cv_of(py::handle cv) {
  if (py::isinstance<py::int_>(cv)) return cv.cast<Index>();
  std::vector<Split> splits;
  for (const py::handle split : cv) {
    splits.push_back({indices_of(split[py::int_(0)]), indices_of(split[py::int_(1)])});
  }
  return splits;
}

}  // namespace suffice::bindings
