// Tests of dimension, resampling and the lasso path.
#include "base/memory.hpp"
#include "bindings.hpp"
#include "engines/agreement.hpp"
#include "engines/lars.hpp"
#include "methods/inverse/analysis.hpp"
#include "suffice/validation.hpp"

namespace suffice::bindings {
namespace {

py::array_t<double> as_numpy(const Matrix& matrix) {
  return py::array_t<double>({matrix.rows(), matrix.cols()}, matrix.data());
}

py::array_t<double> as_numpy(const Eigen::ArrayXd& vector) {
  return py::array_t<double>(vector.size(), vector.data());
}

// Runs a function of the core's inner layers without the GIL, answering Ctrl-C.
template <class Function>
auto run(Function function, py::handle progress = py::none()) {
  const Context context = interruptible(progress);
  return without_gil([&] {
    const ContextScope scope(context);
    return function();
  });
}

void bind_analysis(py::module_& module) {
  py::class_<TailEvidence>(module, "TailEvidence")
      .def_property_readonly("statistic",
                             [](const TailEvidence& t) { return as_numpy(t.statistic()); })
      .def_property_readonly("tested", [](const TailEvidence& t) { return as_numpy(t.tested()); })
      .def_property_readonly("freedom", [](const TailEvidence& t) { return as_numpy(t.freedom()); })
      .def_property_readonly("axes", [](const TailEvidence& t) { return as_numpy(t.axes()); });

  const auto method = [](const Analysis& a) -> const Method& { return a.problem().method(); };
  py::class_<Analysis>(module, "Analysis")
      .def(py::init([](const MomentOptions& options, py::handle rows) {
             const Data data = data_of(rows);
             return run([&] { return std::make_unique<Analysis>(options, data); });
           }),
           py::keep_alive<1, 3>())
      .def_property_readonly("size", [](const Analysis& a) { return a.sample().mass.size(); })
      .def_property_readonly("rank", [](const Analysis& a) { return a.z().whitening.rank(); })
      .def_property_readonly("shrinkage",
                             [](const Analysis& a) { return a.z().whitening.shrinkage(); })
      .def_property_readonly("most_directions",
                             [](const Analysis& a) { return a.problem().most_directions(); })
      .def_property_readonly("kernel", [](const Analysis& a) { return a.z().options.kernel.name; })
      .def_property_readonly("alpha", [](const Analysis& a) { return a.z().options.alpha; })
      .def_property_readonly(
          "second_order", [=](const Analysis& a) { return method(a).evidence != Evidence::first; })
      .def_property_readonly("tests_means",
                             [=](const Analysis& a) { return tests_means(method(a)); })
      .def_property_readonly("contrasts", [](const Analysis& a) { return contrasts(a.z()); })
      .def_property_readonly("n_slices", [](const Analysis& a) { return a.z().slice_count(); })
      .def_property_readonly("slice_of",
                             [](const Analysis& a) {
                               const SliceIds& ids = *a.z().slice_of;
                               return py::array_t<std::int32_t>(ids.size(), ids.data());
                             })
      .def_property_readonly(
          "mean", [](const Analysis& a) { return to_numpy(to_std(a.z().whitening.mean())); })
      .def_property_readonly("whitener",
                             [](const Analysis& a) { return as_numpy(a.z().whitening.map()); })
      .def_property_readonly(
          "eigenvalues",
          [](const Analysis& a) { return to_numpy(to_std(a.estimate().spectrum.values())); })
      .def_property_readonly(
          "strengths",
          [=](const Analysis& a) {
            return to_numpy(to_std(strengths(a.z(), method(a), a.estimate().spectrum)));
          })
      .def("covariances", [](const Analysis& a) { return as_numpy(a.covariances()); })
      .def("blocks",
           [](const Analysis& a) {
             py::list blocks;
             for (const Matrix& block : a.estimate().second_order) blocks.append(as_numpy(block));
             return blocks;
           })
      .def("axes",
           [](const Analysis& a, Index count) {
             return as_numpy(run([&] { return a.estimate().spectrum.vectors(count); }));
           })
      .def("features",
           [](const Analysis& a) {
             return as_numpy(run([&] {
               const Features features = response_features(a.z());
               const Index count = features.count();
               require_memory(3.0 * static_cast<double>(count * count),
                              "A test with so many slices");
               return features.evaluate(Matrix::Identity(count, count));
             }));
           })
      .def(
          "tail_tests",
          [](const Analysis& a, Index count) { return run([&] { return tail_tests(a, count); }); },
          py::keep_alive<0, 1>())
      .def("tail_null",
           [](const Analysis& a, const TailEvidence& tests) {
             const NullMoments null =
                 run([&] { return tests.measured_null(thorough_pair_rows(a.sample())); });
             return py::make_tuple(as_numpy(null.mean), as_numpy(null.variance));
           })
      .def("reweighted",
           [](const Analysis& a, py::handle weights, Index count) {
             const Vector given = to_matrix(view_of(weights)).reshaped();
             if (given.size() != a.sample().rows()) fail("Each row needs a weight.");
             return as_numpy(run([&] { return reweighted_directions(a, given, count); }));
           })
      .def("permute",
           [](const Analysis& a, Index hypotheses, Index count, std::uint64_t seed,
              py::handle progress) {
             const PermutedTails tails =
                 run([&] { return permute_tails(a, hypotheses, {count, seed}); }, progress);
             return py::make_tuple(as_numpy(tails.sum), as_numpy(tails.largest));
           })
      .def("bootstrap", [](const Analysis& a, Index directions, Index count, std::uint64_t seed,
                           py::handle progress) {
        return as_numpy(
            run([&] { return bootstrap_directions(a, directions, {count, seed}); }, progress));
      });

  // For white scores, with features for each row.
  module.def("null_moments", [](py::handle scores, const Units& units, py::handle first,
                                py::handle second) {
    const MatrixView x = view_of(scores), y({x.column(0)}, x.rows());
    const std::vector<double> weights = units.merged_weights(),
                              labels(units.labels().begin(), units.labels().end());
    Sample sample({x, y, weights, {}, units.clustered() ? MatrixView(labels) : MatrixView()});
    sample.mass.squares = sample.mass.weight * (sample.mass.weight / units.size());
    if (units.frequencies()) sample.mass.squares = sample.mass.weight;
    const Vector mean = Vector::Zero(x.cols());
    const Matrix identity = Matrix::Identity(x.cols(), x.cols());
    const auto size = static_cast<double>(x.cols());
    NullProblem problem{sample, mean, identity, identity, 0, Matrix(0, x.cols()), {{size, size}}};
    const Matrix a = to_matrix(view_of(first)), c = to_matrix(view_of(second));
    if (a.size() > 0) problem.first = Features::of_rows(a, 1);
    if (c.size() > 0) problem.second = Features::of_rows(c, 1);
    problem.explained.resize(0, a.cols());
    const NullMoments moments =
        run([&] { return null_moments(problem, thorough_pair_rows(sample)); });
    return py::make_tuple(moments.mean(0), moments.variance(0));
  });
}

// The driver for estimators that are fitted through Python, which release the GIL as they work.
void bind_resampling(py::module_& module) {
  module.def("resample", [](Index count, std::uint64_t seed, py::handle task, py::handle progress) {
    const auto worker = [&](Index resample, Random& random) {
      return with_gil([&] { task(resample, random.bits()); });
    };
    run([&] { for_each_resample({count, seed}, [&] { return worker; }); }, progress);
  });
  module.def("nested_agreement", [](py::handle resampled, py::handle reference, py::handle metric) {
    const MatrixView a = view_of(resampled), b = view_of(reference), root = view_of(metric);
    const Agreement agreement =
        run([&] { return nested_agreement(to_matrix(a), to_matrix(b), to_matrix(root)); });
    return py::make_tuple(as_numpy(agreement.product), as_numpy(agreement.mean_square));
  });
}

void bind_lars(py::module_& module) {
  module.def("lars_path", [](py::handle x, py::handle y, py::handle penalties, bool lasso,
                             double alpha_min, Index max_steps) {
    const MatrixView design = view_of(x), response = view_of(y), weights = view_of(penalties);
    const LarsPath path = run([&] {
      if (response.cols() != 1) fail("y must have one column, but has ", response.cols(), ".");
      require_finite(design, "X");
      require_finite(response, "y");
      const LarsOptions options{lasso, to_matrix(weights).reshaped(), alpha_min, max_steps};
      return lars_path(to_matrix(design), to_matrix(response).reshaped(), options);
    });
    return py::make_tuple(to_numpy(path.alphas), path.entered, as_numpy(path.coefficients),
                          path.active);
  });
}

void bind_inference(py::module_& module) {
  bind_analysis(module);
  bind_resampling(module);
  bind_lars(module);
}

const Registration inference_registration(bind_inference);

}  // namespace
}  // namespace suffice::bindings
