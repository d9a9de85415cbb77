#include "suffice/wide.hpp"
#include "bindings.hpp"
#include "suffice/directions.hpp"
#include "suffice/sparse.hpp"

namespace suffice::bindings {
namespace {

// Binds fit(data, arguments..., context) as name(rows, arguments...).
template <class... Arguments, class Function>
void bind_fit(py::module_& module, const char* name, Function fit) {
  module.def(name, [fit](py::handle rows, const Arguments&... arguments) {
    const WideData data = wide_rows_of(rows);
    return with_context([&](const Context& context) { return fit(data, arguments..., context); });
  });
}

void bind_krylov(py::module_& module) {
  py::native_enum<KrylovSeed>(module, "KrylovSeed", "enum.Enum")
      .value("covariance", KrylovSeed::covariance)
      .value("slices", KrylovSeed::slices)
      .value("ranks", KrylovSeed::ranks)
      .finalize();
  Class<KrylovOptions>(module, "KrylovOptions")
      .def(py::init([](Index n_components, Index steps, Index most, bool scale, py::handle cv) {
        return KrylovOptions{n_components, steps, most, scale, cv_of(cv)};
      }));
  Class<KrylovFit, Reduction>(module, "KrylovFit")
      .attribute("n_steps", &KrylovFit::n_steps)
      .def("take_region", [](KrylovFit& f) { return std::move(f.region); })
      .attribute("losses", &KrylovFit::losses)
      .attribute("x_shares", &KrylovFit::x_shares)
      .attribute("y_shares", &KrylovFit::y_shares)
      .attribute("importance", &KrylovFit::importance)
      .attribute("coefficients", &KrylovFit::coefficients)
      .attribute("intercepts", &KrylovFit::intercepts);
  bind_fit<KrylovOptions, KrylovSeed, SlicingParts>(
      module, "fit_krylov",
      [](const WideData& data, KrylovOptions options, KrylovSeed seed, const SlicingParts& slicing,
         const Context& context) {
        options.seed_matrix = seed;
        options.slicing = slicing_of(slicing);
        return fit(options, data, context);
      });
  bind_fit<KrylovOptions, Index, Index, double>(
      module, "fit_alternating_inverse_regression",
      [](const WideData& data, const KrylovOptions& options, Index knots, Index iterations,
         double tolerance, const Context& context) {
        return fit(AlternationOptions{options, knots, iterations, tolerance}, data, context);
      });
}

// `solver` must outlive the result, which may be copied and destroyed without the GIL.
DantzigSolver dantzig_solver(py::handle solver) {
  return [solver](const Array& gram, const Array& cross, const std::vector<double>& weights,
                  double alpha) {
    return with_gil([&] {
      const py::tuple result = solver(to_numpy(gram), to_numpy(cross), to_numpy(weights), alpha);
      return DantzigSolution{array_of(result[0]), array_of(result[1])};
    });
  };
}

void bind_sparse(py::module_& module) {
  py::native_enum<Penalty>(module, "Penalty", "enum.Enum")
      .value("lasso", Penalty::lasso)
      .value("adaptive_lasso", Penalty::adaptive_lasso)
      .value("scad", Penalty::scad)
      .value("dantzig", Penalty::dantzig)
      .finalize();
  Class<SparseOptions>(module, "SparseOptions")
      .def(py::init([](Index n_components, Penalty penalty, double alpha, std::vector<Index> forced,
                       double level, Index max_features, py::handle solver) {
             return SparseOptions{n_components,          penalty, alpha,
                                  std::move(forced),     level,   max_features,
                                  dantzig_solver(solver)};
           }),
           py::keep_alive<1, 8>());
  Class<SparseFit, Reduction>(module, "SparseFit")
      .attribute("selected", &SparseFit::selected)
      .attribute("alpha", &SparseFit::alpha)
      .attribute("path", [](const SparseFit& f) {
        return py::make_tuple(to_numpy(f.path.alphas), to_numpy(f.path.criteria), f.path.features,
                              f.path.responses, to_numpy(f.path.coefficients));
      });
  bind_fit<SparseOptions, SlicingParts>(module, "fit_sparse_sir",
                                        [](const WideData& data, const SparseOptions& options,
                                           const SlicingParts& slicing, const Context& context) {
                                          return fit(SparseSirOptions{options, slicing_of(slicing)},
                                                     data, context);
                                        });
  bind_fit<SparseOptions, Target, std::uint64_t>(
      module, "fit_sparse_mave",
      [](const WideData& data, const SparseOptions& options, Target target, std::uint64_t seed,
         const Context& context) {
        return fit(SparseMaveOptions{options, target, seed}, data, context);
      });

  module.def("fit_sparse", [](py::handle refit, py::handle rows, const SparseOptions& options,
                              std::uint64_t seed) {
    const Refitter method = [refit](const std::vector<Index>& columns,
                                    const std::vector<double>& moved, Index n_components) {
      return with_gil([&] {
        const py::object fit = refit(columns, to_numpy(moved), n_components);
        Reduction result;
        result.components = array_of(fit.attr("components"));
        result.eigenvalues = values_of(fit.attr("eigenvalues"));
        result.dimension = fit.attr("dimension").cast<Index>();
        result.rank = fit.attr("rank").cast<Index>();
        return result;
      });
    };
    const Data data = data_of(rows);
    return with_context([&](const Context& context) {
      return fit(SparseRefitOptions{method, options, seed}, data, context);
    });
  });

  // `select` returns None for a subsample that cannot be fitted.
  module.def(
      "selection_frequencies", [](py::handle select, const Units& units, Index cols, Index count,
                                  double fraction, std::uint64_t seed, py::handle progress) {
        const Selector method = [select](const std::vector<double>& kept) {
          return with_gil([&] {
            const py::object selected = select(to_numpy(kept));
            if (selected.is_none()) throw InsufficientData("The subsample cannot be fitted.");
            return selected.cast<std::vector<Index>>();
          });
        };
        return to_numpy(with_context(
            [&](const Context& context) {
              return selection_frequencies(method, units, cols, {count, fraction, seed}, context);
            },
            progress));
      });
}

void bind_wide(py::module_& module) {
  bind_krylov(module);
  bind_sparse(module);
  py::native_enum<Screening>(module, "Screening", "enum.Enum")
      .value("sis", Screening::sis)
      .value("sirs", Screening::sirs)
      .value("distance_correlation", Screening::distance_correlation)
      .finalize();
  Class<Screened>(module, "Screened")
      .attribute("scores", &Screened::scores)
      .attribute("size", &Screened::size);
  bind_fit<Screening>(module, "screen", screen);
  module.def("reduction_onto",
             [](py::handle rows, py::handle directions, py::handle eigenvalues, Index dimension) {
               const WideData data = wide_rows_of(rows);
               const MatrixView basis = view_of(directions), strengths = view_of(eigenvalues);
               return with_context([&](const Context& context) {
                 return reduction_onto(data, basis, strengths, dimension, context);
               });
             });
  module.def("transform_sparse", [](py::handle x, py::handle mean, py::handle components) {
    const SparseView rows = sparse_view_of(x);
    const MatrixView centre = view_of(mean), basis = view_of(components);
    return to_numpy(with_context(
        [&](const Context& context) { return transform(rows, centre, basis, context); }));
  });
}

const Registration wide_registration(bind_wide);

}  // namespace
}  // namespace suffice::bindings
