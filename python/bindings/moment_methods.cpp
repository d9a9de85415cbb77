#include "suffice/moment_methods.hpp"
#include "bindings.hpp"

namespace suffice::bindings {
namespace {

MomentOptions make_options(const std::string& kernel, Index n_components, Index n_slices,
                           SlicingRule rule, std::vector<double> edges, double shrinkage,
                           double alpha, Index n_resamples, std::uint64_t seed, double bandwidth,
                           Basis basis, Index degree, Index n_knots, ErrorStructure errors,
                           Criterion criterion) {
  return {kernel.c_str(), n_components, {n_slices, rule, std::move(edges)},
          shrinkage,      alpha,        n_resamples,
          seed,           bandwidth,    basis,
          degree,         n_knots,      errors,
          criterion};
}

void bind_likelihood(py::module_& module) {
  module.def("likelihoods", [](const MomentOptions& options, py::handle rows, Index count) {
    const Data data = data_of(rows);
    std::vector<std::pair<double, double>> path;
    for (const Likelihood& at : with_context(
             [&](const Context& context) { return likelihoods(options, data, count, context); }))
      path.emplace_back(at.value, at.parameters);
    return path;
  });
  module.def("inverse_predictor", [](const py::list& parts, py::handle mean) {
    return linear_predictor(
        {array_of(parts[0]), array_of(parts[1]), values_of(parts[2]), values_of(parts[3])},
        view_of(mean));
  });
}

void bind_moment_methods(py::module_& module) {
  py::native_enum<Basis>(module, "Basis", "enum.Enum")
      .value("polynomial", Basis::polynomial)
      .value("spline", Basis::spline)
      .value("slices", Basis::slices)
      .finalize();
  py::native_enum<ErrorStructure>(module, "ErrorStructure", "enum.Enum")
      .value("isotropic", ErrorStructure::isotropic)
      .value("diagonal", ErrorStructure::diagonal)
      .value("unstructured", ErrorStructure::unstructured)
      .finalize();
  py::native_enum<Criterion>(module, "Criterion", "enum.Enum")
      .value("moments", Criterion::moments)
      .value("bic", Criterion::bic)
      .value("aic", Criterion::aic)
      .value("likelihood_ratio", Criterion::likelihood_ratio)
      .finalize();

  py::native_enum<SlicingRule>(module, "SlicingRule", "enum.Enum")
      .value("balanced", SlicingRule::balanced)
      .value("dr", SlicingRule::dr)
      .finalize();
  using namespace py::literals;
  const MomentOptions usual;
  Class<MomentOptions>(module, "MomentOptions")
      .def(py::init(&make_options), "kernel"_a, "n_components"_a, "n_slices"_a, "rule"_a, "edges"_a,
           "shrinkage"_a, "alpha"_a = usual.alpha, "n_resamples"_a = usual.n_resamples,
           "seed"_a = usual.seed, "bandwidth"_a = usual.bandwidth, "basis"_a = usual.basis,
           "degree"_a = usual.degree, "n_knots"_a = usual.n_knots, "errors"_a = usual.errors,
           "criterion"_a = usual.criterion);

  Class<MomentResult, Reduction>(module, "MomentResult")
      .attribute("slice_edges", &MomentResult::slice_edges)
      .attribute("slice_sizes", &MomentResult::slice_sizes)
      .attribute("shrinkage", &MomentResult::shrinkage)
      .attribute("alpha", &MomentResult::alpha)
      .attribute("likelihood",
                 [](const MomentResult& r) {
                   const Likelihood& at = r.likelihood;
                   return py::make_tuple(at.value, at.parameters, at.aic(), at.bic());
                 })
      .attribute("inverse_model",
                 [](const MomentResult& r) {
                   const InverseModel& m = r.inverse_model;
                   return py::make_tuple(to_numpy(m.directions), to_numpy(m.centres),
                                         to_numpy(m.shares), to_numpy(m.values));
                 })
      .attribute("unbalanced", &MomentResult::unbalanced);

  module.def("fit_moments", [](const MomentOptions& options, py::handle rows) {
    const Data data = data_of(rows);
    MomentStream stream(options);
    MomentResult result =
        with_context([&](const Context& context) { return stream.fit(data, context); });
    return std::make_pair(std::move(stream), std::move(result));
  });
  bind_likelihood(module);
}

const Registration moment_methods_registration(bind_moment_methods);

}  // namespace
}  // namespace suffice::bindings
