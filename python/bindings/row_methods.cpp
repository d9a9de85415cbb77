// The inverse regression methods that read the rows: pairwise, other responses, non-elliptical X.
#include "suffice/row_methods.hpp"
#include "bindings.hpp"
#include "suffice/nonelliptical.hpp"
#include "suffice/pairwise.hpp"
#include "suffice/responses.hpp"

namespace suffice::bindings {
namespace {

using Seed = std::uint64_t;

template <class Options>
auto fit_rows(const Options& options, py::handle rows) {
  const Data data = data_of(rows);
  return with_context([&](const Context& context) { return fit(options, data, context); });
}

py::tuple as_tuple(const Cells& cells) {
  return py::make_tuple(to_numpy(cells.codes), cells.classes.size());
}

py::array_t<double> as_table(const std::vector<ChiSquare>& tests) {
  Array table{3, static_cast<Index>(tests.size())};
  for (const ChiSquare& test : tests) table.values.push_back(test.statistic);
  for (const ChiSquare& test : tests) table.values.push_back(test.freedom);
  for (const ChiSquare& test : tests) table.values.push_back(test.corrected);
  return to_numpy(table);
}

void bind_methods(py::module_& module) {
  Class<TestedReduction, Reduction>(module, "TestedReduction")
      .attribute("tests", [](const TestedReduction& r) { return as_table(r.tests); });
  module.def("iht_tests", [](py::handle rows, const MomentOptions& options, Index count) {
    const Data data = data_of(rows);
    return as_table(with_context(
        [&](const Context& context) { return iht_tests(options, data, count, context); }));
  });
  module.def("fit_ire", [](py::handle rows, Index d, const SlicingParts& slices, Index n_tests) {
    return fit_rows(IreOptions{d, slicing_of(slices), n_tests}, rows);
  });
  module.def("ire_coordinate_test", [](py::handle rows, Index d, const SlicingParts& slices,
                                       const std::vector<Index>& kept) {
    const Data data = data_of(rows);
    const ChiSquare test = with_context([&](const Context& context) {
      return coordinate_test({d, slicing_of(slices)}, data, kept, context);
    });
    return py::make_tuple(test.statistic, test.freedom, test.corrected);
  });
  module.def("fit_quadratic_phd",
             [](py::handle rows, Index d) { return fit_rows(QuadraticPhdOptions{d}, rows); });
  module.def("fit_cluster_ols",
             [](py::handle rows, Index d, Index clusters, Seed seed, Index n_tests) {
               return fit_rows(ClusterOlsOptions{d, clusters, seed, n_tests}, rows);
             });
}

void bind_pairwise(py::module_& module) {
  module.def("fit_contours",
             [](py::handle rows, Index d, bool general, double share, Index tube_rows, Seed seed) {
               return fit_rows(ContourOptions{d, general, share, tube_rows, seed}, rows);
             });
  module.def("fit_fourier", [](py::handle rows, Index d, bool mean_only, double s, double t,
                               Index group_rows, Seed seed) {
    return fit_rows(FourierOptions{d, mean_only, s, t, group_rows, seed}, rows);
  });
  module.def("fit_directional_pairs", [](py::handle rows, Index d, const SlicingParts& slices) {
    return fit_rows(PairwiseDirectionalOptions{d, slicing_of(slices)}, rows);
  });
  module.def("distance_correlation", [](py::handle x, py::handle y, Seed seed) {
    const MatrixView left = view_of(x), right = view_of(y);
    return with_context(
        [&](const Context& context) { return distance_correlation(left, right, seed, context); });
  });
}

void bind_responses(py::module_& module) {
  py::native_enum<VectorStrategy>(module, "VectorStrategy", "enum.Enum")
      .value("projective", VectorStrategy::projective)
      .value("pooled", VectorStrategy::pooled)
      .value("random_splits", VectorStrategy::random_splits)
      .value("nearest_neighbour", VectorStrategy::nearest_neighbour)
      .value("most_predictable", VectorStrategy::most_predictable)
      .finalize();
  module.def("fit_vector", [](py::handle rows, const MomentOptions& method, VectorStrategy strategy,
                              Index projections, Seed seed) {
    const VectorResult result = fit_rows(VectorOptions{strategy, method, projections, seed}, rows);
    return py::make_tuple(Reduction(result), to_numpy(result.variates));
  });
  module.def("cells",
             [](py::handle rows, const MomentOptions& method, const std::string& kind, Seed seed) {
               const Data data = data_of(rows);
               return as_tuple(with_context([&](const Context& context) {
                 return kind == "kmeans"     ? kmeans_cells(method, data, seed, context)
                        : kind == "censored" ? censored_cells(method, data, context)
                                             : hypercube_cells(method, data, context);
               }));
             });
  module.def("fit_partial",
             [](py::handle rows, const MomentOptions& method, py::handle groups, Index n_tests) {
               const Data data = data_of(rows);
               const MatrixView levels = view_of(groups);
               return with_context([&](const Context& context) {
                 return fit(PartialOptions{levels, method, n_tests}, data, context);
               });
             });
  module.def("partial_rows", [](py::handle rows, const MomentOptions& method, py::handle groups) {
    const Data data = data_of(rows);
    const MatrixView levels = view_of(groups);
    const PartialRows result = with_context(
        [&](const Context& context) { return partial_rows(method, data, levels, context); });
    return py::make_tuple(to_numpy(result.x), as_tuple(result.cells));
  });
}

void bind_nonelliptical(py::module_& module) {
  module.def("fit_solution_space", [](py::handle rows, const std::string& kernel, Index d,
                                      const SlicingParts& slices, Index degree, Seed seed,
                                      Index n_tests) {
    return fit_rows(
        SolutionSpaceOptions{d, kernel.c_str(), slicing_of(slices), degree, seed, n_tests}, rows);
  });
  module.def("contour_projected_rows", [](py::handle rows) {
    const Data data = data_of(rows);
    return to_numpy(with_context(
        [&](const Context& context) { return contour_projected_rows(data, context); }));
  });
  module.def("fit_contour_projection", [](py::handle rows, const MomentOptions& method) {
    return fit_rows(ContourProjectionOptions(method), rows);
  });
  module.def("fit_box_cox", [](py::handle x, py::handle sample_weight) {
    const MatrixView values = view_of(x), weights = view_of(sample_weight);
    const BoxCox model =
        with_context([&](const Context& context) { return fit_box_cox(values, weights, context); });
    return py::make_tuple(to_numpy(model.powers), to_numpy(model.centres), model.status.converged,
                          model.status.iterations);
  });
  module.def("box_cox", [](py::handle x, std::vector<double> powers, std::vector<double> centres,
                           bool inverse) {
    const MatrixView values = view_of(x);
    const BoxCox model{std::move(powers), std::move(centres), {}};
    return to_numpy(with_context([&](const Context& context) {
      return inverse ? inverse_transform(values, model, context)
                     : transform(values, model, context);
    }));
  });
  module.def("cook_nachtsheim_weights", [](py::handle x, double spread, Index draws, Seed seed) {
    const MatrixView values = view_of(x);
    return to_numpy(with_context([&](const Context& context) {
      return cook_nachtsheim_weights(values, {spread, draws, seed}, context);
    }));
  });
}

void bind_row_methods(py::module_& module) {
  bind_methods(module);
  bind_pairwise(module);
  bind_responses(module);
  bind_nonelliptical(module);
}

const Registration row_methods_registration(bind_row_methods);

}  // namespace
}  // namespace suffice::bindings
