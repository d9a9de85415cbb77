"""The network that leads a search: fitted in the time allowed, and for the target that suits y."""

from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

import numpy as np

from suffice._data.inputs import CensoredRows, Rows
from suffice._runtime.progress import fit_progress, reporting
from suffice.auto._choice import NETWORK, Choice, Settings
from suffice.auto.comparison import Comparison
from suffice.network import NetworkReduction
from suffice.validation import Fold

_NO_NOISE = 0.01  # a share of the variance of y


class _TooSlowError(Exception):
    """Its argument is the time that the whole fit would take."""


def leading_network(rows: Rows, settings: Settings, deadline: float) -> tuple[Choice | None, str]:
    """The network, if there is time for one, and the target by which to judge its rivals.

    The central subspace contains the mean subspace, and a network for the mean sees weak trends
    sooner. So for a numeric y both are fitted, and the one that finds more directions leads.
    """
    if (
        settings.target == "mean"
        or _kind_of_loss(rows, "mean") != "mean"
        or settings.offset is not None
    ):
        return fit_network(rows, settings, deadline), settings.target
    halfway = (monotonic() + deadline) / 2
    mean = fit_network(rows, replace(settings, target="mean"), halfway)
    # A y without noise is its mean. The loss for its distribution would measure only how sharp a
    # link is, which needless directions can help.
    if mean and mean.comparison.loss[0] < _NO_NOISE:
        return mean, "mean"
    central = fit_network(rows, settings, deadline)
    if not (mean and central):
        return central, "central"
    # As many directions are the same subspace, which ranks estimate better if the noise is wild.
    gap = mean.fit.dimension - central.fit.dimension
    best = mean if gap > 0 or (gap == 0 and _rank_efficiency(mean, rows) <= 1) else central
    return best._replace(full_losses=mean.full_losses | central.full_losses), "central"


def _rank_efficiency(mean: Choice, rows: Rows) -> float:
    """Of ranks over least squares, for noise like the held-out residuals (Hodges & Lehmann 1956).

    It is 12 var(e) g(0)^2, where g is the density of the difference of two errors: 0.955 for
    normal noise, and more for noise that is heavy-tailed, skewed or uneven.
    """
    assert mean.network is not None
    y = rows.y.reshape(len(rows.y), -1)
    parts = zip(mean.folds, mean.network.held_out, strict=True)
    errors = np.sort(np.vstack([y[fold.test] - held.outputs for fold, held in parts]), axis=0)
    n, efficiencies = len(errors), []
    for e in errors.T[errors.std(axis=0) > 0]:
        width = e.std() * n ** (-1 / 3)
        pairs = np.sum(np.searchsorted(e, e + width, side="right") - np.arange(1, n + 1))
        efficiencies.append(12 * e.var() * (pairs / (n * (n - 1) * width)) ** 2)
    return max(efficiencies, default=0.0)


def fit_network(rows: Rows, settings: Settings, deadline: float) -> Choice | None:
    """The network alone, with less training if all would take too long; None if that does too."""
    target = settings.target if settings.offset is None else "counts"
    method = NetworkReduction(
        target=target, max_components=settings.most, cv=settings.cv, random_state=settings.seed
    )
    search = partial(method._search, rows, offset=settings.offset, predicts=settings.predicts)
    for _ in range(2):
        began, report = monotonic(), fit_progress()

        def watch(done: int, total: int, began: float = began, report: Any = report) -> None:
            if report:
                report(done, total)
            # A tenth of the time shows whether the rest will do.
            spent, allowed = monotonic() - began, deadline - began
            needed = spent * total / done if done and total else spent
            if needed > allowed and spent > allowed / 10:
                raise _TooSlowError(needed)

        try:
            with reporting(watch):
                fit, result = search(None)
                if settings.given and fit.dimension == settings.most:
                    # y may need more than were asked for, so train for the best view in so few.
                    fit, result = search(settings.most)
        except _TooSlowError as slow:
            method.effort *= max(deadline - monotonic(), 1e-3) / (2 * slow.args[0])
            continue
        folds = [Fold.of(each.train, each.test) for each in result.held_out]
        directions = [each.directions for each in result.held_out]
        kind = _kind_of_loss(rows, settings.target)
        comparison = Comparison(
            [NETWORK],
            np.array([fit.dimension]),
            result.losses[[min(max(fit.dimension, 1), len(result.losses) - 1)]],
            np.zeros(1),
            np.zeros((1, 1)),
            {kind: result.losses[None]},
            len(np.unique(np.concatenate([fold.test for fold in folds]))),
        )
        method.n_components = len(fit.components)
        return Choice(
            method, fit, comparison, {kind: result.full_loss}, [], folds, directions, result
        )
    return None


def _kind_of_loss(rows: Rows, target: str) -> str:
    if isinstance(rows, CensoredRows):
        return "hazard"
    return "distribution" if rows.classes or target == "central" else "mean"
