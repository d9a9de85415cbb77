#include "suffice/semiparametric.hpp"

#include "bindings.hpp"

namespace suffice::bindings {
namespace {

py::array_t<double> copy_of(const MatrixView& view) {
  py::array_t<double> copy({view.rows(), view.cols()});
  auto entries = copy.mutable_unchecked<2>();
  for (Index j = 0; j < view.cols(); ++j) {
    const Column column = view.column(j);
    for (Index i = 0; i < view.rows(); ++i) entries(i, j) = column[i];
  }
  return copy;
}

// The function must outlive the result.
IndexFunction function_of(py::handle function) {
  if (function.is_none()) return {};
  return [function](const MatrixView& y, const MatrixView& u) {
    return with_gil([&] { return array_of(function(copy_of(y), copy_of(u))); });
  };
}

// From the tuple (equation, g, a, centring).
EquationOptions equation_of(const py::tuple& parts) {
  return {parts[0].cast<Equation>(), function_of(parts[1]), view_of(parts[2]),
          parts[3].cast<Centring>()};
}

// From the tuple (target, working model, score, variances).
ScoreOptions score_of(const py::tuple& parts) {
  return {parts[0].cast<Target>(), parts[1].cast<WorkingModel>(), function_of(parts[2]),
          view_of(parts[3])};
}

// Binds `name` to the fit, and `name`_likelihood to the empirical likelihood.
template <class Options, class Choice>
void bind_equations(py::module_& module, const std::string& name,
                    Choice (*read)(const py::tuple&)) {
  module.def(
      ("fit_" + name).c_str(),
      [read](py::handle rows, const ForwardOptions& forward, py::handle start, py::handle progress,
             std::vector<Index> pivots, Index n_starts, const py::tuple& parts) {
        Options options{{forward, std::move(pivots), n_starts}, read(parts)};
        options.start = view_of(start);
        const Data data = data_of(rows);
        return with_context([&](const Context& context) { return fit(options, data, context); },
                            progress);
      });
  module.def((name + "_likelihood").c_str(),
             [read](py::handle rows, py::handle directions, const ForwardOptions& forward,
                    std::vector<Index> pivots, Index n_starts, const py::tuple& parts) {
               const SemiparametricOptions options{forward, std::move(pivots), n_starts};
               const Data data = data_of(rows);
               const MatrixView tested = view_of(directions);
               const Choice choice = read(parts);
               return to_numpy(with_context([&](const Context& context) {
                 return empirical_likelihood(data, tested, options, choice, context);
               }));
             });
}

void bind_semiparametric(py::module_& module) {
  py::native_enum<Equation>(module, "Equation", "enum.Enum")
      .value("sir", Equation::sir)
      .value("save", Equation::save)
      .value("dr", Equation::dr)
      .value("phd", Equation::phd)
      .finalize();
  py::native_enum<Centring>(module, "Centring", "enum.Enum")
      .value("both", Centring::both)
      .value("g", Centring::g)
      .value("a", Centring::a)
      .finalize();
  py::native_enum<WorkingModel>(module, "WorkingModel", "enum.Enum")
      .value("auto", WorkingModel::estimated)
      .value("homoscedastic", WorkingModel::homoscedastic)
      .value("heteroscedastic", WorkingModel::heteroscedastic)
      .finalize();
  py::native_enum<RootStatus>(module, "RootStatus", "enum.Enum")
      .value("solved", RootStatus::solved)
      .value("not_converged", RootStatus::not_converged)
      .value("singular", RootStatus::singular)
      .value("wrong_root", RootStatus::wrong_root)
      .finalize();
  Class<Loadings>(module, "Loadings")
      .attribute("pivots", &Loadings::pivots)
      .attribute("estimate", &Loadings::estimate)
      .attribute("covariance", &Loadings::covariance);
  Class<SemiparametricFit>(module, "SemiparametricFit")
      .attribute("forward", [](const SemiparametricFit& f) { return ForwardFit(f); })
      .attribute("loadings", &SemiparametricFit::loadings)
      .attribute("root", &SemiparametricFit::root)
      .attribute("starts", &SemiparametricFit::starts);

  bind_equations<GmmOptions>(module, "semiparametric", equation_of);
  bind_equations<EfficientScoreOptions>(module, "efficient_score", score_of);
  module.def("mave_loadings",
             [](py::handle rows, py::handle components, const std::vector<double>& bandwidth) {
               const Data data = data_of(rows);
               const MatrixView view = view_of(components);
               return with_context([&](const Context& context) {
                 return mave_loadings(data, view, bandwidth, {}, context);
               });
             });
}

const Registration semiparametric_registration(bind_semiparametric);

}  // namespace
}  // namespace suffice::bindings
