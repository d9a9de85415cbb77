"""The inputs of the sweep, and a call of every public estimator and function on them."""

import re
import tempfile
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.base import clone

import suffice as sf

RESAMPLES = 50
_NAMED = {"columns": ", 1,000 columns", "classes": ", 1,000 classes", "raw": ", raw"}


class Inputs:
    """Correlated, heavy-tailed columns in mixed units, and responses of two rotated indices."""

    def __init__(self, n, p, seed):
        rng = np.random.default_rng(seed)
        z = rng.standard_t(9, (n, p))
        z[:, 1:] += 0.4 * z[:, :-1]
        basis = np.zeros((2, p))
        basis[:, rng.choice(p, 4, replace=False)] = [[0.6, 0.6, 0, 0], [0, 0, 0.6, -0.6]]
        u, e, units = basis @ z.T, rng.standard_normal((3, n)), rng.uniform(0.5, 20, p)
        self.X, self.basis = z * units + 3, basis / units
        self.y = 2 * np.tanh(u[0]) + u[1] * (1 + 0.4 * u[0]) + 0.4 * e[0]
        self.labels = np.digitize(self.y, np.quantile(self.y, [0.3, 0.6, 0.85]))
        self.vector = np.c_[self.y, u[1] + 0.5 * e[1], u[0] + e[2]]
        self.survival = np.c_[np.exp(self.y / 2), e[1] > -0.5]
        self.binary = (self.y > 0).astype(float)
        self.counts = rng.poisson(np.exp(np.tanh(u[0])))
        self.scores = np.ascontiguousarray(u.T)

    @cached_property
    def positive(self):
        return np.exp((self.X - 3) / self.X.std(axis=0) / 2)

    @cached_property
    def grouped(self):
        return np.c_[self.y, np.arange(len(self.y)) % 3]

    @cached_property
    def groups(self):
        return np.arange(len(self.y)) // 7

    @cached_property
    def sample_weight(self):
        return np.random.default_rng(0).uniform(0.2, 2, len(self.y))

    @cached_property
    def offset(self):
        return 0.2 * self.scores[:, 1]

    @cached_property
    def gradients(self):
        """Of the mean of y."""
        first, second = self.scores.T
        return np.c_[2 / np.cosh(first) ** 2 + 0.4 * second, 1 + 0.4 * first] @ self.basis

    @cached_property
    def frame(self):
        return pd.DataFrame(self.X).add_prefix("x").assign(y=self.y)

    @cached_property
    def classes(self):
        """1,000 of them, which differ along two directions."""
        noisy = self.scores + 0.3 * np.random.default_rng(0).standard_normal(self.scores.shape)
        across, down = (np.argsort(np.argsort(each)) for each in noisy.T)
        codes = 40 * across // len(across) * 25 + 25 * down // len(down)
        return np.random.default_rng(0).permutation(1000).astype(str)[codes]

    @cached_property
    def raw(self):
        """Numbers with gaps, text of few and of many levels, dates and booleans."""
        rng, z = np.random.default_rng(0), (self.X - 3) / self.X.std(axis=0)
        kinds = [
            lambda x: np.where(rng.random(len(x)) < 0.04, np.nan, x),
            lambda x: np.char.add("level ", np.digitize(x, [-1, -0.3, 0.4, 1.2]).astype(str)),
            np.exp,
            lambda x: np.char.add("code ", (x * len(x) ** 0.5).round().astype(str)),
            lambda x: pd.Timestamp("2020-01-01") + pd.to_timedelta((400 * x).round(), "D"),
            lambda x: x > 0.5,
        ]
        return pd.DataFrame({f"v{j}": kinds[j % 6](x) for j, x in enumerate(z.T)})

    @cached_property
    def folder(self):
        self._folder = tempfile.TemporaryDirectory()
        return Path(self._folder.name)


class Case(NamedTuple):
    """``prepare(inputs)`` gives the call to time, whose floor is taken ``repeats`` times."""

    name: str
    prepare: Callable
    floor: str = "fit"
    repeats: int = 1
    shape: str = "tall"


def fit(estimator, x="X", y="y", method="fit", given=None, **case):
    """``given`` names a further argument, which the inputs hold under that name."""

    def prepare(data):
        arguments = getattr(data, x), y and getattr(data, y)
        more = {given: getattr(data, given)} if given else {}
        return lambda: getattr(clone(estimator), method)(*arguments, **more)

    name = re.sub("n_components=|estimator=|reduction=", "", " ".join(repr(estimator).split()))
    name += f".{method}" * (method != "fit") + f", {given}" * bool(given)
    return Case(name + _NAMED.get(case.get("shape"), ""), prepare, **case)


def study(function, estimator, repeats=1, shape="tall", given=None, **options):
    def prepare(data):
        more = {given: getattr(data, given)} if given else {}
        fitted = clone(estimator).fit(data.X, data.y, **more)
        return lambda: function(fitted, data.X, data.y, **options, **more)

    shown = [f"{k}={v!r}" for k, v in options.items() if k in ("method", "criterion", "dimension")]
    name = f"{function.__qualname__}({', '.join([type(estimator).__name__, *shown])})"
    name += f", {given}" * bool(given)
    return Case(name + _NAMED.get(shape, ""), prepare, repeats=repeats, shape=shape)


def call(name, function, **case):
    return Case(name, lambda data: lambda: function(data), **case)


def use(estimator, method, y="y", *arguments, scorer=False, rows=slice(None), shape="tall"):
    def prepare(data):
        model = clone(estimator).fit(data.X[:20_000], getattr(data, y)[:20_000])
        if scorer:
            sf.save(model, path := data.folder / f"{type(estimator).__name__}.json")
            model = sf.Scorer(path)
        return partial(getattr(model, method), data.X[rows], *arguments)

    name, link = type(estimator).__name__, getattr(estimator, "link", "auto")
    name += f"(link={link!r})" * (link != "auto")
    name, one = f"Scorer({name})" if scorer else name, rows != slice(None)
    floor = "row" if one else "scores"
    return Case(f"{name}.{method}{', one row' * one}", prepare, floor, shape=shape)


def on_raw(name, function, repeats=1):
    """A use of the default regressor, which was fitted to a raw frame."""

    def prepare(data):
        if not hasattr(data, "model"):
            data.model = sf.ReducedRegressor().fit(data.raw[:3000], data.y[:3000])
            sf.save(data.model, data.folder / "raw.json")
            data.scorer = sf.Scorer(data.folder / "raw.json")
            sf.to_onnx(data.model)  # which imports a library
        return lambda: function(data)

    return Case(name + _NAMED["raw"], prepare, "raw", repeats, "raw")


def drawn(display, estimator=None, y="y"):
    def prepare(data):
        fitted = clone(estimator or SIR).fit(data.X, getattr(data, y))
        arguments = (fitted,) if display is sf.PathDisplay else (fitted, data.X, getattr(data, y))
        return lambda: render(display.from_estimator(*arguments).figure_)

    return Case(display.__name__, prepare, "plot")


def render(figure):
    figure.canvas.draw()
    plt.close(figure)


def files(name, function):
    def prepare(data):
        model = sf.ReducedRegressor(sf.SIR(2), n_folds=None).fit(data.X, data.y)
        sf.save(model, path := data.folder / "model.json")
        function(model, path)  # which may import a library
        return lambda: function(model, path)

    return Case(name, prepare, "file")


TWO = [
    *(sf.SIR, sf.SAVE, sf.SIRII, sf.DirectionalRegression, sf.PHD, sf.CumulativeSlicing),
    *(sf.KernelInverseRegression, sf.DiscretizationExpectation, sf.ParametricInverseRegression),
    *(sf.CANCOR, sf.CovK, sf.IHT, sf.PFC, sf.LAD, sf.CORE, sf.IRE, sf.QuadraticPHD, sf.ClusterOLS),
    *(sf.ContourRegression, sf.Fourier, sf.CentralSolutionSpace, sf.MAVE, sf.DMAVE, sf.OPG),
    *(sf.SlicedRegression, sf.StructureAdaptive, sf.SemiparametricLeastSquares, sf.KullbackLeibler),
]
SIR, SAVE, MAVE = sf.SIR(2), sf.SAVE(2), sf.MAVE(2)
SOME = {"n_resamples": RESAMPLES, "random_state": 0}
PREDICTORS = [
    (SIR, "transform", "y"),
    (sf.ReducedRegressor(SIR), "predict", "y"),
    (sf.ReducedRegressor(SIR), "predict_interval", "y"),
    (sf.ReducedClassifier(SIR), "predict_proba", "labels"),
    (sf.ReducedRegressor(SIR), "distance", "y"),
    (sf.ReducedSurvival(sf.Censored(SIR)), "predict", "survival"),
    (sf.ReducedSurvival(sf.Censored(SIR)), "predict_survival_function", "survival", [0.5, 1, 2]),
    *((sf.ReducedRegressor(SIR, link=link), "predict", "y") for link in ("network", "kernel")),
    (sf.PFC(2), "predict", "y"),
    (sf.PredictorEnvelope(), "predict", "y"),
]

CASES = [
    *(fit(each(2)) for each in TWO),
    *(fit(each()) for each in (sf.SIR, sf.SAVE, sf.OLS, sf.AverageDerivative, sf.MAVE, sf.DMAVE)),
    fit(sf.CumulativeSlicing(2, kind="dr")),
    fit(sf.ContourRegression(2, kind="general")),
    fit(sf.CentralSolutionSpace(2, kind="save")),
    fit(sf.PairwiseDirectionalRegression(2), shape="pairs"),
    fit(sf.Hybrid(2, **SOME), repeats=RESAMPLES),
    fit(sf.SIRAlpha(2, alpha="auto", **SOME), repeats=RESAMPLES),
    fit(sf.ContourProjection(SIR)),
    fit(sf.KernelDiscriminant(2), y="labels"),
    fit(sf.MultivariateOLS(2), y="vector"),
    fit(sf.VectorResponse(SIR), y="vector", repeats=100),
    fit(sf.VectorResponse(SIR, strategy="kmeans"), y="vector"),
    fit(sf.VectorResponse(SIR, strategy="nearest_neighbour"), y="vector"),
    fit(sf.Censored(SIR), y="survival"),
    fit(sf.Partial(SIR), y="grouped"),
    fit(sf.Encoder()),
    fit(sf.BoxCox(), x="positive", y=None),
    fit(sf.ReducedRegressor(SIR), repeats=2),
    fit(sf.ReducedClassifier(SIR), y="labels"),
    fit(sf.ReducedSurvival(sf.Censored(SIR)), y="survival"),
    fit(sf.NetworkReduction(), repeats=20),
    fit(sf.AutoReduction(), repeats=20),
    fit(sf.ReducedRegressor(), repeats=20),
    fit(sf.ReducedClassifier(), y="labels", repeats=20),
    fit(sf.ReducedSurvival(), y="survival", repeats=20),
    *(
        fit(sf.ReducedRegressor(SIR, link=link), repeats=2)
        for link in ("linear", "surface", "network", "kernel")
    ),
    fit(sf.ReducedRegressor(), given="gradients", repeats=20),
    fit(sf.ReducedRegressor(), given="groups", repeats=20),
    fit(sf.ReducedRegressor(SIR), y="counts", given="offset", repeats=2),
    *(
        fit(each, given=given)
        for each in (sf.SIR(), sf.SAVE(), sf.MAVE(), sf.EfficientScore(2), sf.PredictorEnvelope())
        for given in ("groups", "sample_weight")
    ),
    *(fit(each, method="partial_fit") for each in (SIR, sf.SAVE(), sf.PHD(2))),
    fit(sf.MAVE(2, shrinkage="auto"), repeats=10),
    fit(sf.DMAVE(2, shrinkage="auto"), repeats=10),
    fit(sf.OPG(2, target="central")),
    fit(sf.MAVE(1, target="variance")),
    *(fit(sf.Semiparametric(2, equation=name)) for name in ("sir", "save", "dr", "phd")),
    *(fit(sf.EfficientScore(2, target=name)) for name in ("central", "mean")),
    fit(sf.Sparse(SIR)),
    *(
        fit(each(), shape="wide")
        for each in (sf.SparseSIR, sf.SparseMAVE, sf.SIS, sf.SIRS, sf.DCSIS)
    ),
    *(
        fit(each(), shape="wide", repeats=10)
        for each in (sf.Krylov, sf.AlternatingInverseRegression)
    ),
    fit(sf.AutoReduction(max_components=3), shape="wide", repeats=100),
    study(sf.selection_frequencies, sf.SparseSIR(), RESAMPLES, "wide", **SOME),
    fit(sf.ResponseEnvelope(), y="vector"),
    fit(sf.PartialEnvelope(features=[0, 1]), y="vector"),
    fit(sf.PredictorEnvelope()),
    fit(sf.LogisticEnvelope(), y="binary", repeats=5),
    fit(sf.PoissonEnvelope(), y="counts", repeats=5),
    fit(sf.CoxEnvelope(), y="survival", repeats=5),
    call("Formula", lambda d: sf.Formula("y ~ . + log(x0 ** 2)", SIR).fit(d.frame)),
    call("compare", lambda d: sf.compare([SIR, SAVE], d.X, d.y), repeats=2),
    call("smooth", lambda d: sf.smooth(d.scores, d.y)),
    call("cook_nachtsheim_weights", lambda d: sf.cook_nachtsheim_weights(d.X), repeats=10),
    call("distance_correlation", lambda d: sf.distance_correlation(d.X, d.y)),
    call("lars_path", lambda d: sf.lars_path(d.X, d.y)),
    study(sf.dimension_test, SIR),
    study(sf.dimension_test, SAVE),
    study(sf.dimension_test, SIR, method="bura_yang_weighted"),
    study(sf.dimension_test, SIR, 3 * RESAMPLES, method="permutation", max_dimension=2, **SOME),
    study(sf.select_dimension, SIR, criterion="bic"),
    study(sf.select_dimension, SIR, RESAMPLES, criterion="ladle", **SOME),
    study(sf.select_dimension, SIR, 5, criterion="cv"),
    study(sf.coordinate_test, SIR, features=[0]),
    study(sf.coordinate_test, SAVE, features=[0]),
    study(sf.backward_elimination, SIR, 5),
    study(sf.infer, SIR),
    *(study(each, SIR, given="groups") for each in (sf.infer, sf.dimension_test)),
    study(sf.infer, SAVE, **SOME),
    study(sf.infer, MAVE, **SOME),
    study(sf.infer, MAVE, method="score"),
    study(sf.importance, MAVE, 3),
    call("contributions", lambda d: sf.contributions(clone(SIR).fit(d.X, d.y), d.X)),
    study(sf.structure_test, sf.PFC(2)),
    study(sf.check_conditions, SIR),
    study(sf.sufficiency_test, SIR),
    study(sf.influential_cases, SIR),
    study(sf.slice_sensitivity, SIR, 5),
    study(sf.empirical_likelihood, sf.EfficientScore(1)),
    *(drawn(each) for each in (sf.SummaryDisplay, sf.SpectrumDisplay, sf.LoadingsDisplay)),
    drawn(sf.ScatterMatrixDisplay),
    drawn(sf.ImportanceDisplay),
    drawn(sf.SurvivalDisplay, sf.Censored(SIR), "survival"),
    drawn(sf.PathDisplay, sf.SparseSIR()),
    *(use(*each) for each in PREDICTORS),
    *(use(*each, scorer=True) for each in PREDICTORS),
    *(use(*each, scorer=True, rows=0) for each in PREDICTORS),
    use(SIR, "transform", rows=slice(1)),
    use(sf.ReducedRegressor(SIR), "out_of_range"),
    use(sf.ReducedClassifier(SIR), "distance", "labels"),
    *(use(sf.Krylov(), method, shape="wide") for method in ("predict", "distance")),
    use(sf.SIS(), "transform", shape="wide"),
    files("save", sf.save),
    files("load", lambda _, path: sf.load(path)),
    call("subspace_distance", lambda d: sf.subspace_distance(d.basis, d.X[:2]), floor="row"),
    call("principal_angles", lambda d: sf.principal_angles(d.basis, d.X[:2]), floor="row"),
    call("weighted_chi2_sf", lambda d: sf.weighted_chi2_sf(9.0, d.X[0] ** 2), floor="file"),
    call("rank_test", lambda d: sf.rank_test(d.X[:6, :5], np.eye(30)), floor="file"),
    files("to_onnx", lambda model, _: sf.to_onnx(model.reduction_)),
    *(
        fit(each, shape="columns")
        for each in (
            *(SIR, sf.SIR(), SAVE, sf.DirectionalRegression(2), sf.PHD(2), sf.PFC(2), sf.OLS()),
            *(MAVE, sf.AverageDerivative(), sf.SparseSIR(), sf.Krylov(), sf.Encoder()),
        )
    ),
    fit(sf.NetworkReduction(), shape="columns", repeats=20),
    fit(sf.ReducedRegressor(), shape="columns", repeats=20),
    study(sf.dimension_test, SIR, shape="columns"),
    study(sf.coordinate_test, SIR, shape="columns", features=[0]),
    study(sf.check_conditions, SIR, shape="columns"),
    study(sf.influential_cases, SIR, shape="columns"),
    *(
        fit(each, y="classes", shape="classes")
        for each in (
            *(SIR, sf.SIR(), SAVE, sf.DirectionalRegression(2), sf.PFC(2), sf.IRE(2)),
            *(sf.DMAVE(2), sf.SparseSIR(2), sf.Encoder(), sf.ReducedClassifier(SIR)),
        )
    ),
    fit(sf.NetworkReduction(), y="classes", shape="classes", repeats=20),
    fit(sf.ReducedClassifier(), y="classes", shape="classes", repeats=20),
    fit(sf.Encoder(), x="raw", floor="raw", shape="raw"),
    fit(sf.Encoder(), x="raw", method="fit_transform", floor="raw", shape="raw"),
    fit(sf.ReducedRegressor(), x="raw", floor="raw", shape="raw", repeats=20),
    fit(sf.ReducedClassifier(SIR), x="raw", y="labels", floor="raw", shape="raw"),
    on_raw("ReducedRegressor.predict", lambda d: d.model.predict(d.raw)),
    on_raw("Scorer.predict", lambda d: d.scorer.predict(d.raw)),
    on_raw("importance", lambda d: sf.importance(d.model, d.raw, d.y), 20),
    on_raw("contributions", lambda d: sf.contributions(d.model, d.raw), 20),
    on_raw("Encoder.transform", lambda d: d.model.encoder_.transform(d.raw)),
    on_raw("ReducedRegressor.summary", lambda d: str(d.model.summary())),
    on_raw("save", lambda d: sf.save(d.model, d.folder / "again.json")),
    on_raw("load", lambda d: sf.load(d.folder / "raw.json")),
    on_raw("to_onnx", lambda d: sf.to_onnx(d.model)),
]
