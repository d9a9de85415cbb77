"""The displays: what they draw, and that hard inputs leave them readable."""

import subprocess
import sys
import warnings

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.text import Text
from scipy import sparse, stats
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA, FactorAnalysis, FastICA, TruncatedSVD
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from estimators import linear_sample
from suffice import (
    SIR,
    LoadingsDisplay,
    PathDisplay,
    ScatterMatrixDisplay,
    SpectrumDisplay,
    SummaryDisplay,
)

matplotlib.use("Agg")

DISPLAYS = [SummaryDisplay, SpectrumDisplay, LoadingsDisplay, ScatterMatrixDisplay]
ODD = ["$x_1$", "<script>", "_hidden", r"$\frac{$", "a $ b"]


def texts(display):
    """Draw it, check that no text is typeset or cut off, and return the texts."""
    figure = display.figure_
    figure.canvas.draw()
    box, page = figure.get_tightbbox(), figure.get_size_inches()
    assert min(*box.min, *(page - box.max)) > -0.02
    shown = [each for each in figure.findobj(Text) if each.get_visible()]
    assert not any(each.get_parse_math() for each in shown if "$" in each.get_text())
    return {each.get_text() for each in shown}


def test_summary_shows_the_scores_and_follows_the_mean():
    X, y = linear_sample(2000)
    fit = SIR(2).fit(X, y := y**3)
    display = SummaryDisplay.from_estimator(
        fit, X, pl.Series("cube", y), components=0, lw=1, color="k"
    )
    np.testing.assert_array_equal(display.points_.get_offsets(), np.c_[fit.transform(X)[:, 0], y])
    u, fitted = display.smooth_.get_data()
    assert np.abs(fitted - 8**0.5 * u**3)[np.abs(u) < 1.5].max() < 1.5
    assert {"cube", "Direction 1"} <= texts(display)
    both = SummaryDisplay.from_estimator(fit, X, y, components=[1, 0])
    assert (both.ax_.get_xlabel(), len(both.smooth_.levels) > 2) == ("Direction 2", True)
    assert both.plot(smooth=False).smooth_ is None


@pytest.mark.parametrize("d", [1, 2])
def test_many_rows_make_an_image_that_a_wild_row_does_not_squash(d):
    X, y = linear_sample(200_000)
    fit = SIR(2).fit(X, y)
    X[5, 0] = 1e6
    display = SummaryDisplay.from_estimator(fit, X, y, components=range(d))
    assert display.points_ in display.ax_.images
    assert display.ax_.get_xlim()[1] < 15
    assert any("200,000 rows; 1 beyond the axes" in text for text in texts(display))
    if d == 1:
        assert np.exp(display.points_.get_array()).sum() == pytest.approx(199_999)


def test_many_classes():
    X, y = linear_sample(9000)
    labels = [f"_{'long ' * 9}{k} {'name ' * 9}" for k in np.argsort(np.argsort(y)) // 30]
    shown = texts(SummaryDisplay.from_estimator(SIR(1), X, labels))
    assert "276 others" in shown
    assert sum("name" in text for text in shown) == 24

    display = SummaryDisplay.from_estimator(SIR(2), X, labels)
    names = display.ax_.texts
    assert any(f"{len(names)} of 300 classes named" in text for text in texts(display))
    boxes = [name.get_window_extent() for name in names]
    assert len(boxes) > 3
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_survival_curves_follow_the_predicted_risk():
    pytest.importorskip("scipy", "1.11")  # for its Kaplan-Meier estimate
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 2))
    life, end = rng.exponential(np.exp(-(X[:, 0] ** 2))), rng.exponential(3, 600)
    y = pd.DataFrame({"years": np.minimum(life, end), "died": life <= end})
    model = suffice.ReducedSurvival(suffice.Censored(suffice.SAVE(1))).fit(X, y)
    display = suffice.SurvivalDisplay.from_estimator(model, X, y, n_curves=1)
    np.testing.assert_allclose(display.score, model.predict(X))
    assert {"Predicted risk", "years"} <= texts(display)

    band, ticks = display.ax_.collections
    assert len(ticks.get_offsets()) == np.sum(life > end)
    curve = stats.ecdf(stats.CensoredData.right_censored(y.years, ~y.died)).sf
    np.testing.assert_allclose(display.lines_[0].get_ydata()[1:], curve.probabilities)
    times, heights = band.get_paths()[0].vertices.T
    time = np.sort(np.unique(times))[100]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # that it has no bounds where S is 0 or 1
        bounds = curve.confidence_interval(method="log-log")
    for bound in bounds.low, bounds.high:
        assert np.abs(heights[times == time] - bound.evaluate(time)).min() < 1e-4


def test_wavelengths_with_a_unit_place_the_curve():
    names = [f"nm{k}" for k in range(900, 1000, 2)]
    display = LoadingsDisplay(np.arange(50), feature_names=names).plot(curve=True)
    assert display.ax_.lines[-1].get_xdata().tolist() == list(range(900, 1000, 2))


def test_a_rare_class_is_drawn_and_whole_numbers_are_classes():
    X, y = linear_sample(100_000)
    display = SummaryDisplay.from_estimator(PCA(2), X, np.arange(len(y)) < 3)
    assert display.classes == ["0", "1"]
    drawn = display.points_.get_offsets()
    assert len(drawn) < 6000
    assert np.isin(display.scores[:3, 0], drawn[:, 0]).all()
    assert SummaryDisplay.from_estimator(SIR(1), X, y > 0, classes=False).classes == []


def test_spectrum_and_criteria():
    data = suffice.datasets.make_dataset("rational", 600, random_state=0)
    fit = SIR().fit(data.X, data.y)
    alone = SpectrumDisplay.from_estimator(fit)
    np.testing.assert_array_equal([bar.get_height() for bar in alone.ax_.patches], fit.eigenvalues_)
    ladle = suffice.select_dimension(fit, data.X, data.y, criterion="ladle", random_state=0)
    display = SpectrumDisplay.from_estimator(fit, data.X, data.y)
    np.testing.assert_allclose(display.axes_[1].lines[0].get_ydata(), ladle.scores)
    assert "BIC" in texts(SpectrumDisplay.from_estimator(fit, data.X, data.y, criterion="bic"))
    assert "Held-out loss" in texts(SpectrumDisplay.from_estimator(suffice.MAVE(), data.X, data.y))


def test_loadings_are_those_of_infer():
    X, y = linear_sample(20_000)
    X *= [1, 10, 100, 1, 1]
    ci = suffice.infer(SIR(1), X, y, pivots=[0])
    raw = LoadingsDisplay.from_estimator(SIR(1), X, y, pivots=["x0"], standardize=False)
    segments = np.array(raw.ax_.collections[0].get_segments())[..., 0]
    np.testing.assert_allclose(segments, np.c_[ci.lower[0], ci.upper[0]])
    scaled = LoadingsDisplay.from_estimator(SIR(1), X, y, pivots=[0])
    np.testing.assert_allclose(scaled.loadings, [[1, 1, 0, 0, 0]], atol=0.03)
    sampled = LoadingsDisplay.from_estimator(SIR(1), X, y, pivots=[0], max_rows=2000)
    np.testing.assert_allclose(sampled.loadings, scaled.loadings)
    np.testing.assert_allclose(
        sampled.upper - sampled.lower, scaled.upper - scaled.lower, rtol=0.15
    )


def test_thousands_of_columns():
    X, y = linear_sample(300, 3000)
    fit = PLSRegression(2).fit(X, y)
    display = LoadingsDisplay.from_estimator(fit, X, y)
    assert {"x0", "x1", "the largest 25 of 3,000 columns"} <= texts(display)
    assert ScatterMatrixDisplay.from_estimator(fit, X, y).names[:2] == ["x0", "x1"]
    svd, thin = TruncatedSVD(2, random_state=0), sparse.coo_matrix(X * (X > 2))
    assert all(texts(each.from_estimator(svd, thin, y)) for each in DISPLAYS)


def test_matrix():
    X, y = linear_sample()
    fit = SIR(2).fit(X, y)
    display = ScatterMatrixDisplay.from_estimator(fit, X, y, features=[4], components=[0])
    assert display.names == ["x4", "Direction 1", "y"]
    np.testing.assert_array_equal(display.ax_.collections[0].get_offsets(), np.c_[X[:, 4], y])
    assert ScatterMatrixDisplay.from_estimator(fit, X).axes_.shape == (5, 5)
    flat = ScatterMatrixDisplay(np.c_[np.ones(300), y > 0, 1e9 + y], names=list("abc")).plot()
    assert set("abc") <= texts(flat)


def test_path_names_the_largest_and_keeps_their_names():
    alphas = np.linspace(1, 0, 30)
    paths = np.maximum(np.linspace(1, 0.01, 400) - alphas[:, None], 0)
    names = [*ODD, *map(str, range(395))]
    display = PathDisplay(
        alphas, paths, feature_names=names, alpha=0.9, selected=paths[3] > 0
    ).plot()
    assert {*ODD, "Largest 12"} <= texts(display)
    np.testing.assert_array_equal(display.lines_[1].get_ydata(), paths[:-1, 1])
    with pytest.raises(TypeError, match="no sparse path"):
        PathDisplay.from_estimator(SIR(1), *linear_sample())


def test_sparse_fit():
    X, y = linear_sample(200, 2000)
    X = pd.DataFrame(X, columns=[*ODD, *map(str, range(1995))])
    fit = suffice.SparseSIR().fit(X, y)
    display = PathDisplay.from_estimator(fit)
    assert {"$x_1$", "<script>", "Kept"} <= texts(display)
    assert len(display.lines_) == fit.support_.sum()
    assert display.ax_.xaxis_inverted()
    assert LoadingsDisplay.from_estimator(fit, X, y).features_ == [0, 1]


@pytest.mark.parametrize("labelled", [False, True])
def test_names_stay_text(labelled):
    X, y = linear_sample()
    X = pd.DataFrame(X, columns=ODD)
    y = pd.Series(np.array(ODD)[np.argsort(np.argsort(y)) // 60] if labelled else y, name="$y^$")
    fit, expected = SIR(2).fit(X, y), {"$y^$", *ODD[: 5 * labelled]}
    for components in ([0], [0, 1]):
        assert expected <= texts(SummaryDisplay.from_estimator(fit, X, y, components=components))
    assert set(ODD) <= texts(LoadingsDisplay.from_estimator(fit, X, y))
    assert {*expected, *ODD} <= texts(ScatterMatrixDisplay.from_estimator(fit, X, y))


@pytest.mark.parametrize(
    "model",
    [
        PCA(2),
        FactorAnalysis(2),
        FastICA(2, random_state=0, tol=0.1),
        PLSRegression(2),
        make_pipeline(StandardScaler(), SIR(1), LinearRegression()),
        suffice.ReducedRegressor(SIR(1), n_folds=None),
        suffice.AutoReduction(random_state=0),
    ],
    ids=lambda model: type(model).__name__,
)
def test_any_model_with_a_reduction(model):
    X, y = linear_sample(200, 3)
    X = pd.DataFrame(X, columns=["a", "b", "c"])
    model.fit(X, y)
    assert "Direction 1" in texts(SummaryDisplay.from_estimator(model, X, y))
    assert SpectrumDisplay.from_estimator(model, X, y).eigenvalues[0] > 0
    assert LoadingsDisplay.from_estimator(model).feature_names == ["a", "b", "c"]
    assert LoadingsDisplay.from_estimator(model, X, y).feature_names == ["a", "b", "c"]
    assert ScatterMatrixDisplay.from_estimator(model, X, y).names == ["a", "b", "c", "y"]


def test_formula_and_weights():
    X, y = linear_sample()
    frame = pl.DataFrame({"a": np.exp(X[:, 0]), "b": X[:, 1], "y": np.exp(y)})
    fit = suffice.Formula("log(y) ~ log(a) + b").fit(frame)
    display = SummaryDisplay.from_estimator(fit, frame, sample_weight=np.arange(300) % 3)
    assert (display.ax_.get_ylabel(), len(display.y)) == ("log(y)", 200)
    assert "Ladle" in texts(SpectrumDisplay.from_estimator(fit, frame))
    assert LoadingsDisplay.from_estimator(fit).feature_names == ["log(a)", "b"]
    assert ScatterMatrixDisplay.from_estimator(fit, frame).names == ["log(a)", "b", "log(y)"]


@pytest.mark.parametrize("kind", DISPLAYS)
def test_draws_within_a_given_subplot(kind):
    figure, (first, second) = plt.subplots(1, 2)
    display = kind.from_estimator(SIR(2), *linear_sample(), ax=second)
    assert display.figure_ is figure
    assert display.ax_.get_position().x0 > first.get_position().x1
    assert plt.get_fignums() == [figure.number]


def test_bad_input_opens_no_figure():
    X, y = linear_sample()
    fit = SIR(2).fit(X, y)
    for options, message in [
        ({"components": [2]}, "positions from 0 to 1"),
        ({"response": 1}, "1 column"),
        ({"y": y[1:]}, "299"),
        ({"y": None}, "y is required"),
        ({"X": X + np.nan}, "NaN"),
        ({"estimator": LinearRegression()}, "holds no reduction"),
        ({"estimator": np.eye(5)}, "must be a reduction"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            SummaryDisplay.from_estimator(**{"estimator": fit, "X": X, "y": y, **options})
    with pytest.raises(NotFittedError):
        LoadingsDisplay.from_estimator(SIR())
    with pytest.raises(ValueError, match="need X and y"):
        LoadingsDisplay.from_estimator(fit, intervals=True)
    assert plt.get_fignums() == []


def test_the_extras_are_imported_on_use():
    code = """
import sys
import warnings
sys.modules["matplotlib"] = sys.modules["formulaic"] = None
import pandas, suffice
frame = pandas.DataFrame({"x": [1, 2], "y": [1, 2]})
for use in (suffice.SpectrumDisplay([1], 1).plot, lambda: suffice.Formula("y ~ x").fit(frame)):
    try:
        use()
    except ImportError as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "suffice[plot]" in done.stdout, done.stderr
    assert "suffice[formula]" in done.stdout


def test_a_search_whose_winner_selects_columns_gets_no_intervals():
    X, y = linear_sample(90, 40)
    auto = suffice.AutoReduction().fit(X, y)
    assert hasattr(auto.best_estimator_, "support_")
    assert LoadingsDisplay.from_estimator(auto, X, y).lower is None


def test_the_rows_of_a_fit_get_cross_fitted_scores():
    X, y = linear_sample(100, 40)[0], linear_sample(100, seed=1)[1]
    fit = suffice.OLS(1).fit(X, y)  # to noise
    honest, own = (SummaryDisplay.from_estimator(fit, X, y, cross_fit=k) for k in ("auto", False))
    assert (
        abs(np.corrcoef(honest.scores[:, 0], y)[0, 1])
        < 0.3
        < abs(np.corrcoef(own.scores.T, y)[0, 1])
    )
    assert np.corrcoef(honest.scores[:, 0], own.scores[:, 0])[0, 1] > 0.4
    assert "cross-fitted scores" in texts(honest)
    other = SummaryDisplay.from_estimator(fit, X[:50], y[:50])
    np.testing.assert_array_equal(other.scores, fit.transform(X[:50]))


def test_the_band_holds_the_mean():
    held, rng, ax = [], np.random.default_rng(0), plt.subplots()[1]
    for _ in range(40):
        u = rng.uniform(-2, 2, 300)
        display = SummaryDisplay(u, u + rng.normal(size=300) * (1 + np.abs(u))).plot(ax)
        across, heights = display.smooth_.get_data()
        lower = display.band_.get_paths()[0].vertices[1 : len(across) + 1, 1]
        held.append(np.mean(np.abs(heights - across) <= heights - lower))
    assert 0.88 <= np.mean(held) <= 0.99


def test_wild_rows_among_few_do_not_squash_the_rest_but_a_rare_class_stays():
    u = np.r_[1e4, -1e5, np.linspace(-1, 1, 298)]
    display = SummaryDisplay(u, np.sin(u)).plot()
    assert np.ptp(display.ax_.get_xlim()) < 2.5
    assert "2 beyond the axes" in texts(display)
    assert SummaryDisplay(u, u == 1e4, classes=["usual", "rare"]).plot().ax_.get_xlim()[1] > 1e4


def test_censored_rows_are_marked_and_survival_curves_follow_the_score():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 3))
    life, end = rng.exponential(np.where(X[:, 0] > 0, 1, 4)), rng.exponential(4, 4000)
    y = np.c_[np.minimum(life, end), life <= end]
    display = SummaryDisplay.from_estimator(suffice.Censored(n_components=1), X, y)
    assert (len(display.points_.get_offsets()), display.smooth_) == (y[:, 1].sum(), None)
    assert {"censored", "Time"} <= texts(display)
    curves = suffice.SurvivalDisplay(X[:, 0] > 0, *y.T).plot(n_curves=2)
    for line, mean in zip(curves.lines_, (4, 1), strict=True):
        assert np.interp(1, *line.get_data()) == pytest.approx(np.exp(-1 / mean), abs=0.03)
    with pytest.raises(ValueError, match="a time"):
        suffice.SurvivalDisplay.from_estimator(SIR(1), X, life)


def test_each_level_of_partial_has_its_own_smooth():
    X, y = linear_sample(600)
    sex = np.where(np.arange(600) % 2, "f", "m")
    display = SummaryDisplay.from_estimator(
        suffice.Partial(n_components=1), X, np.where(sex == "f", y, -y), groups=sex
    )
    assert [np.sign(np.polyfit(*line.get_data(), 1)[0]) for line in display.smooth_] == [1, -1]
    assert {"f", "m"} <= texts(display)


def test_a_spectrum_has_a_curve_of_loadings():
    X = np.random.default_rng(0).normal(size=(60, 200)).cumsum(axis=1)
    frame = pd.DataFrame(X, columns=[str(900 + 2 * j) for j in range(200)])
    by_name = LoadingsDisplay.from_estimator(PLSRegression(1).fit(frame, X[:, 50]))
    assert by_name.ax_.lines[-1].get_xdata()[[0, -1]].tolist() == [900, 1298]
    assert len(LoadingsDisplay.from_estimator(PLSRegression(1), X, X[:, 50]).features_) == 200


def test_a_pivot_does_not_turn_a_direction_round():
    X, _ = linear_sample()
    y = 2 * X[:, 0] - X[:, 1] + X[:, 4] * X[:, 3] / 10
    assert LoadingsDisplay.from_estimator(SIR(1), X, y, pivots=[1]).loadings[0, 0] > 0


def test_importance_is_drawn_from_the_largest():
    X, y = linear_sample()
    frame = pd.DataFrame(X, columns=ODD)
    display = suffice.ImportanceDisplay.from_estimator(SIR(1), frame, y + X[:, 1], max_features=3)
    assert display.variables_[:2] == [1, 0]
    assert {"<script>", "the largest 3 of 5 variables"} <= texts(display)
