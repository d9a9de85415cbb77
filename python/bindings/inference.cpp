// Tests of dimension, resampling and the lasso path.
#include "suffice/inference.hpp"

#include "bindings.hpp"
#include "suffice/lars.hpp"

namespace suffice::bindings {
namespace {

void bind_analysis(py::module_& module) {
  Class<DimensionStatistics>(module, "TailEvidence")
      .attribute("statistic", &DimensionStatistics::statistic)
      .attribute("tested", &DimensionStatistics::tested)
      .attribute("freedom", &DimensionStatistics::freedom)
      .attribute("axes", &DimensionStatistics::axes);

  using Fit = MomentAnalysis;
  Class<Fit>(module, "Analysis")
      .def(py::init([](const MomentOptions& options, py::handle rows) {
             const Data data = data_of(rows);
             return with_context(
                 [&](const Context& context) { return Fit(options, data, context); });
           }),
           py::keep_alive<1, 3>())
      .attribute("size", &Fit::size)
      .attribute("rank", &Fit::rank)
      .attribute("shrinkage", &Fit::shrinkage)
      .attribute("most_directions", &Fit::most_directions)
      .attribute("kernel", [](const Fit& a) { return a.options().kernel.name; })
      .attribute("alpha", [](const Fit& a) { return a.options().alpha; })
      .attribute("second_order", &Fit::second_order)
      .attribute("tests_means", &Fit::tests_means)
      .attribute("contrasts", &Fit::contrasts)
      .attribute("n_slices", &Fit::n_slices)
      .attribute("slice_of",
                 [](const Fit& a) {
                   const std::vector<std::int32_t> slices = a.slice_of();
                   return py::array_t<std::int32_t>(slices.size(), slices.data());
                 })
      .attribute("mean", &Fit::mean)
      .attribute("whitener", &Fit::whitener)
      .attribute("eigenvalues", &Fit::eigenvalues)
      .attribute("strengths", &Fit::strengths)
      .def("covariances", [](const Fit& a) { return to_numpy(a.covariances()); })
      .def("blocks",
           [](const Fit& a) {
             py::list blocks;
             for (const Array& block : a.blocks()) blocks.append(to_numpy(block));
             return blocks;
           })
      .def("axes",
           [](const Fit& a, Index count) {
             return to_numpy(
                 with_context([&](const Context& context) { return a.axes(count, context); }));
           })
      .def("features",
           [](const Fit& a) {
             return to_numpy(
                 with_context([&](const Context& context) { return a.features(context); }));
           })
      .def(
          "tail_tests",
          [](const Fit& a, Index count) {
            return with_context(
                [&](const Context& context) { return a.statistics(count, context); });
          },
          py::keep_alive<0, 1>())
      .def("tail_null",
           [](const Fit& a, const DimensionStatistics& tests) {
             const NullDistribution null = with_context(
                 [&](const Context& context) { return a.null_distribution(tests, context); });
             return py::make_tuple(to_numpy(null.mean), to_numpy(null.variance));
           })
      .def("reweighted",
           [](const Fit& a, py::handle weights, Index count) {
             const MatrixView given = view_of(weights);
             return to_numpy(with_context(
                 [&](const Context& context) { return a.reweighted(given, count, context); }));
           })
      .def(
          "permute",
          [](const Fit& a, Index hypotheses, Index count, std::uint64_t seed, py::handle progress) {
            const PermutedStatistics tails = with_context(
                [&](const Context& context) { return a.permute(hypotheses, count, seed, context); },
                progress);
            return py::make_tuple(to_numpy(tails.sum), to_numpy(tails.largest));
          })
      .def("bootstrap", [](const Fit& a, Index directions, Index count, std::uint64_t seed,
                           py::handle progress) {
        return to_numpy(with_context(
            [&](const Context& context) { return a.bootstrap(directions, count, seed, context); },
            progress));
      });

  module.def("null_moments",
             [](py::handle scores, const Units& units, py::handle first, py::handle second) {
               const MatrixView z = view_of(scores), a = view_of(first), c = view_of(second);
               const NullDistribution null = with_context([&](const Context& context) {
                 return null_distribution(z, units, a, c, context);
               });
               return py::make_tuple(null.mean[0], null.variance[0]);
             });
}

// The driver for estimators that are fitted through Python, which release the GIL as they work.
void bind_resampling(py::module_& module) {
  module.def("resample", [](Index count, std::uint64_t seed, py::handle task, py::handle progress) {
    const auto in_python = [&](Index resample, std::uint64_t own_seed) {
      with_gil([&] { task(resample, own_seed); });
    };
    with_context([&](const Context& context) { run_resamples(count, seed, in_python, context); },
                 progress);
  });
  module.def("nested_agreement", [](py::handle resampled, py::handle reference, py::handle metric) {
    const MatrixView a = view_of(resampled), b = view_of(reference), root = view_of(metric);
    const Agreement agreement =
        with_context([&](const Context& context) { return nested_agreement(a, b, root, context); });
    return py::make_tuple(to_numpy(agreement.product), to_numpy(agreement.mean_square));
  });
}

void bind_lars(py::module_& module) {
  module.def("lars_path", [](py::handle x, py::handle y, py::handle penalties, bool lasso,
                             double alpha_min, Index max_steps) {
    const MatrixView design = view_of(x), response = view_of(y);
    const LarsOptions options{lasso, view_of(penalties), alpha_min, max_steps};
    const LarsPath path = with_context(
        [&](const Context& context) { return lars_path(design, response, options, context); });
    return py::make_tuple(to_numpy(path.alphas), path.entered, to_numpy(path.coefficients),
                          path.active);
  });
}

const Registration inference_registration([](py::module_& module) {
  bind_analysis(module);
  bind_resampling(module);
  bind_lars(module);
});

}  // namespace
}  // namespace suffice::bindings
