// The C++ half of sweep.py, which passes a folder of inputs, their rows, and the calls to time.
// Each call has the name of its Python counterpart.
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <suffice/suffice.hpp>
#include <vector>

#include "timing.hpp"

using namespace suffice;

int main(int count, char** arguments) {
  const std::filesystem::path folder = arguments[1];
  const Index n = std::stoll(arguments[2]);
  std::map<std::string, std::vector<double>> files;
  const auto read = [&](const std::string& name) {
    const auto bytes = static_cast<std::streamsize>(std::filesystem::file_size(folder / name));
    std::vector<double>& values = files[name] = std::vector<double>(bytes / 8);
    std::ifstream(folder / name, std::ios::binary)
        .read(reinterpret_cast<char*>(values.data()), bytes);
    return MatrixView(values.data(), n, bytes / 8 / n);
  };
  const MatrixView x = read("X"), y = read("y"), positive = read("positive");
  const Data data{x, y}, labels{x, read("labels")}, vector{x, read("vector")};
  const Data scores{read("scores"), y}, survival{x, read("survival")};
  const Data binary{x, read("binary")}, counts{x, read("counts")};
  const WideData wide{x, y};
  const ForwardOptions two{2};
  const SemiparametricOptions equations{two};
  const MomentOptions sir{Kernel::sir, 2};

  std::map<std::string, std::function<void()>> calls{
      {"SIR()", [&] { fit(MomentOptions{}, data); }},
      {"SAVE()", [&] { fit(MomentOptions{Kernel::save}, data); }},
      {"OLS()", [&] { fit(MomentOptions{Kernel::ols}, data); }},
      {"IRE(2)", [&] { fit(IreOptions{2}, data); }},
      {"QuadraticPHD(2)", [&] { fit(QuadraticPhdOptions{2}, data); }},
      {"ClusterOLS(2)", [&] { fit(ClusterOlsOptions{2}, data); }},
      {"ContourRegression(2)", [&] { fit(ContourOptions{2}, data); }},
      {"ContourRegression(kind='general', 2)", [&] { fit(ContourOptions{2, true}, data); }},
      {"Fourier(2)", [&] { fit(FourierOptions{2}, data); }},
      {"PairwiseDirectionalRegression(2)", [&] { fit(PairwiseDirectionalOptions{2}, data); }},
      {"CentralSolutionSpace(2)", [&] { fit(SolutionSpaceOptions{2}, data); }},
      {"ContourProjection(SIR(2))", [&] { fit(ContourProjectionOptions(sir), data); }},
      {"VectorResponse(SIR(2))",
       [&] { fit(VectorOptions{VectorStrategy::projective, sir}, vector); }},
      {"BoxCox()", [&] { fit_box_cox(positive); }},
      {"cook_nachtsheim_weights", [&] { cook_nachtsheim_weights(x); }},
      {"distance_correlation", [&] { distance_correlation(x, y); }},
      {"MAVE()", [&] { fit(MaveOptions{}, data); }},
      {"DMAVE()", [&] { fit(DmaveOptions{}, data); }},
      {"MAVE(2)", [&] { fit(MaveOptions{two}, data); }},
      {"DMAVE(2)", [&] { fit(DmaveOptions{two}, data); }},
      {"OPG(2)", [&] { fit(OpgOptions{two}, data); }},
      {"SlicedRegression(2)", [&] { fit(SlicedRegressionOptions{two}, data); }},
      {"AverageDerivative()", [&] { fit(AverageDerivativeOptions{}, data); }},
      {"StructureAdaptive(2)", [&] { fit(StructureAdaptiveOptions{two}, data); }},
      {"SemiparametricLeastSquares(2)", [&] { fit(SemiparametricLeastSquaresOptions{two}, data); }},
      {"KullbackLeibler(2)", [&] { fit(KullbackLeiblerOptions{two}, data); }},
      {"KernelDiscriminant(2)", [&] { fit(KernelDiscriminantOptions{two}, labels); }},
      {"Semiparametric(2)", [&] { fit(GmmOptions{equations}, data); }},
      {"EfficientScore(2)", [&] { fit(EfficientScoreOptions{equations}, data); }},
      {"smooth", [&] { smooth(scores); }},
      {"Krylov()", [&] { fit_krylov(wide); }},
      {"AlternatingInverseRegression()", [&] { fit_alternating_inverse_regression(wide); }},
      {"SparseSIR()", [&] { fit_sparse_sir(wide); }},
      {"SparseMAVE()", [&] { fit_sparse_mave(wide); }},
      {"SIS()", [&] { screen(wide, Screening::sis); }},
      {"SIRS()", [&] { screen(wide, Screening::sirs); }},
      {"DCSIS()", [&] { screen(wide, Screening::distance_correlation); }},
      {"ResponseEnvelope()", [&] { fit_envelope(vector); }},
      {"PredictorEnvelope()", [&] { fit_envelope(data, {EnvelopeModel::predictor}); }},
      {"LogisticEnvelope()", [&] { fit_envelope(binary, {EnvelopeModel::logistic}); }},
      {"PoissonEnvelope()", [&] { fit_envelope(counts, {EnvelopeModel::poisson}); }},
      {"CoxEnvelope()", [&] { fit_envelope(survival, {EnvelopeModel::cox}); }},
  };
  const std::map<std::string, Kernel> kernels{
      {"SIR", Kernel::sir},
      {"SAVE", Kernel::save},
      {"SIRII", Kernel::sir_ii},
      {"DirectionalRegression", Kernel::directional_regression},
      {"PHD", Kernel::phd},
      {"CumulativeSlicing", Kernel::cumulative_sir},
      {"KernelInverseRegression", Kernel::smoothed_sir},
      {"DiscretizationExpectation", Kernel::expected_sir},
      {"ParametricInverseRegression", Kernel::parametric},
      {"CovK", Kernel::cov_k},
      {"IHT", Kernel::iht},
      {"PFC", Kernel::pfc},
      {"LAD", Kernel::lad},
      {"CORE", Kernel::core},
  };
  for (const auto& named : kernels) {
    calls[named.first + "(2)"] = [&, kernel = named.second] {
      fit(MomentOptions{kernel, 2}, data);
    };
  }

  for (int k = 3; k < count; ++k) {
    const std::string name = arguments[k];
    const auto report = [&](const auto& call, int each = 1) {
      std::cout << name << '\t' << best_seconds(1000, call, 0.1) / each << std::endl;
    };
    if (calls.count(name)) report(calls[name]);
    if (name.rfind("Scorer(", 0) != 0) continue;
    const Scorer scorer(folder / (name.substr(7, name.find(')') - 7) + ".json"));
    std::vector<double> first(8 * n), second(n);
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    const auto score = [&](const MatrixView& rows, const Executor& executor) {
      if (has("transform")) return scorer.transform(rows, first.data(), executor);
      if (!has("interval")) return scorer.predict(rows, first.data(), executor);
      scorer.predict_interval(rows, 0.9, first.data(), second.data(), executor);
    };
    if (!has("one row")) {
      report([&] { score(x, threads()); });
      continue;
    }
    const auto many_rows = [&] {
      for (int call = 0; call < 100; ++call) score({files["X"].data(), 1, x.cols()}, {});
    };
    report(many_rows, 100);
  }
}
