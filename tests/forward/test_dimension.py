"""n_components="auto" for the forward methods."""

import numpy as np
import pytest

import suffice
from suffice.datasets import make_dataset

pytestmark = pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")


@pytest.mark.parametrize("estimator", [suffice.MAVE(), suffice.DMAVE(), suffice.SlicedRegression()])
@pytest.mark.parametrize("noise", ["normal", "lognormal", "binary"])
def test_noise_has_dimension_zero(estimator, noise):
    rng = np.random.default_rng(0)
    draw = {"normal": rng.normal, "lognormal": rng.lognormal}.get(
        noise, lambda size: rng.integers(2, size=size)
    )
    found = [
        estimator.fit(rng.normal(size=(300, 5)), draw(size=300)).dimension_ for _ in range(150)
    ]
    assert np.mean(np.equal(found, 0)) >= 0.93


@pytest.mark.parametrize(
    ("estimator", "model", "d"),
    [
        (suffice.MAVE(), "y0", 1),
        (suffice.MAVE(), "squares", 1),
        (suffice.MAVE(), "rational", 2),
        (suffice.MAVE(), "three_index", 3),
        (suffice.DMAVE(), "y4", 1),
        (suffice.DMAVE(), "y3", 2),
        (suffice.SlicedRegression(), "squares", 2),
    ],
)
def test_the_dimension_is_found_and_does_not_drift(estimator, model, d):
    def dimension(n, seed):
        data = make_dataset(model, n, random_state=seed)
        return estimator.fit(data.X, data.y).dimension_

    assert np.mean([dimension(1000, seed) == d for seed in range(20)]) >= 0.9
    assert dimension(100_000, 0) == d


def test_the_losses_are_kept():
    data = make_dataset("rational", 1000, random_state=0)
    fit = suffice.MAVE().fit(data.X, data.y)
    assert (len(fit.cv_losses_), fit.cv_losses_[0], fit.cv_losses_.argmin()) == (4, 1, 2)
    assert "Cross-validation" in str(fit.summary())
    assert suffice.MAVE(max_components=1).fit(data.X, data.y).dimension_ == 1
    assert len(suffice.MAVE(2).fit(data.X, data.y).cv_losses_) == 0


@pytest.mark.parametrize("method", [suffice.MAVE, suffice.DMAVE, suffice.EfficientScore])
@pytest.mark.parametrize("model", ["y0", "y4", "product"])
def test_repeated_rows_do_not_pass_for_evidence(method, model):
    data = suffice.datasets.make_dataset(model, 600, 6, random_state=0)
    counts = np.random.default_rng(0).integers(1, 5, 600)
    fit = method().fit(data.X.repeat(counts, axis=0), data.y.repeat(counts))
    assert fit.dimension_ == len(data.basis)
    assert suffice.subspace_distance(fit, method().fit(data.X, data.y, counts)) < 0.15
