"""Improving the directions of any model y ~ g(Bx) on all the blocks of a Dask collection.

A sample gives the link g, the scores u and the residuals r = x - E(x | u). Gauss-Newton steps then
minimise the loss of g(u + D r) over all rows, and B + D is the result. Since r is uncorrelated with
functions of u, the errors of the sample's link hardly move D. Only the loss and its gradient are
sums over the blocks, which may so be of any size and in any order. The sample gives the Hessian.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from suffice import _core
from suffice._data.blocks import Blocks
from suffice._data.inputs import Array, Rows, as_dense, read_numbers
from suffice._data.views import row_blocks, take_rows
from suffice.network._losses import Loss, Targets, loss_for
from suffice.reduction.value import Reduction

_MOST_PASSES = 8
_MOST_CONJUGATE_STEPS = 100
_NUDGE = 0.01  # of a score, for the link's derivatives; a network's rounding is about 1e-7
_CURVES_PER_SCORE, _MOST_CURVES = 16, 128  # the functions of u that E(x | u) is made of
_ROWS_PER_UNKNOWN = 100  # for the Hessian


class _Sums(NamedTuple):
    """Over rows, with their weights."""

    weight: float
    x: Array
    loss: Any
    gradient: Array  # d x p: the fall in half the loss
    noise: Array  # the same with a random sign for each row


@dataclass(frozen=True)
class _Model:
    """What a worker needs of the sample's fit."""

    fit: Reduction
    link: _core.FittedLink
    loss: Loss
    #: Twice the range of the sample's columns, beyond which a value is taken as wild.
    low: Array
    high: Array
    #: E(x | u) is linear in u and in tanh(u @ slopes + shifts), with the coefficients ``centring``.
    slopes: Array
    shifts: Array
    centring: Array

    def inputs(self, x: Array) -> tuple[Array, Array, Array]:
        """The scores, the standardised columns, and the functions of the scores."""
        fit, tame = self.fit, np.clip(x, self.low, self.high)
        u = fit.scores(tame)
        tame -= fit.mean
        tame /= _spreads(fit)
        return u, tame, np.c_[np.ones(len(u)), u, np.tanh(u @ self.slopes + self.shifts)]

    def along_scores(self, u: Array, predictors: Array, errors: Array) -> Array:
        """For each row and score, the link's derivatives times the errors."""
        products = np.empty_like(u)
        for a, nudge in enumerate(_NUDGE * np.eye(u.shape[1])):
            change = self.loss.predictors(self.link.predict(u + nudge)) - predictors
            products[:, a] = np.einsum("ij,ij->i", change, errors) / _NUDGE
        return products

    def parts(self, rows: Rows, offset: Any) -> list[tuple[slice, Targets]]:
        """The rows, a few megabytes at a time."""
        targets = self.loss.targets(
            rows, None if offset is None else read_numbers(offset, "offset")
        )
        width = len(self.low) + len(self.shifts) + 4 * self.loss.outputs
        return [(part, targets.take(part)) for part in row_blocks(len(rows.y), width)]


def improved(
    blocks: Blocks,
    sample: Rows,
    fit: Reduction,
    link: _core.FittedLink,
    loss: Loss,
    *,
    offset: Any = None,
    keeps_link: bool = False,
) -> Reduction:
    """The sample's fit, moved to suit all the blocks. ``offset`` is the sample's.

    If the caller ``keeps_link``, r is linear in x, and the link of the new scores is exactly the
    model whose loss fell. Otherwise the scores are made uncorrelated again, about the mean of all
    rows.
    """
    count = 0 if keeps_link else min(_CURVES_PER_SCORE * len(fit.components), _MOST_CURVES)
    model, solve = _prepared(sample, offset, fit, link, loss, count)

    def sums_at(shift: Array) -> _Sums:
        sums = blocks.reduce(partial(_on_block, model, shift), _added)
        assert sums is not None  # the sample has rows of positive weight
        return sums

    shift = np.zeros_like(fit.components)
    best = first = sums_at(shift)
    # What a step would gain by fitting noise. It gains as much by chance on top of any true gain,
    # and loses as much on new rows.
    chance = np.vdot(first.noise, solve(first.noise / first.weight))
    step = solve(first.gradient / first.weight)
    for _ in range(1, _MOST_PASSES if np.vdot(first.gradient, step) > 2 * chance else 0):
        if not (sums := sums_at(shift + step)).loss < best.loss:
            step /= 3
            continue
        best, shift = sums, shift + step
        step = solve(best.gradient / best.weight)
        if np.vdot(best.gradient, step) <= chance:
            shift += step
            break

    # u + D r, but for what of E(x | u) is not linear in u
    scores = fit.components / fit.score_scale[:, None]
    linear = model.centring[1 : 1 + len(shift)] if keeps_link else np.zeros_like(shift)
    directions = scores + shift / _spreads(fit) - shift @ linear.T @ scores
    if keeps_link:
        lengths = np.linalg.norm(directions, axis=1)
        return replace(fit, components=directions / lengths[:, None], score_scale=1 / lengths)
    moved = Reduction.along(sample, _uncorrelated(sample, fit, directions))
    kept = {name: getattr(moved, name) for name in ("components", "score_scale", "reconstruction")}
    return replace(fit, mean=first.x / first.weight, **kept)


def improved_by_network(
    blocks: Blocks, sample: Rows, fit: Reduction, link: _core.FittedLink, target: str
) -> Reduction:
    """The same for a `NetworkReduction` with this ``target``, and its link."""
    loss = loss_for(sample, target, link.predict(fit.scores(sample.x)))
    return improved(blocks, sample, fit, link, loss) if fit.dimension else fit


def _spreads(fit: Reduction) -> Array:
    return np.where(fit.scale > 0, fit.scale, np.inf)


def _on_block(model: _Model, shift: Array, block: Rows, offset: Any = None) -> _Sums:
    _core.check_rows(block)
    _core.require_finite(block.x, "X")
    rng, results = np.random.default_rng(len(block.y)), []
    for part, targets in model.parts(block, offset):
        x = as_dense(take_rows(block.x, part))
        u, z, curves = model.inputs(x)
        u += z @ shift.T - curves @ (model.centring @ shift.T)
        predictors = model.loss.predictors(model.link.predict(u))
        losses, errors = model.loss.evaluate(predictors, targets)
        psi = model.along_scores(u, predictors, errors) * targets.weights[:, None]
        both = np.c_[psi, psi * rng.choice([-1.0, 1.0], (len(u), 1))].T
        gradient, noise = np.split(both @ z - both @ curves @ model.centring, 2)
        weights = np.ones(len(x)) if block.weights is None else block.weights[part].astype(float)
        results.append(_Sums(weights.sum(), weights @ x, targets.weights @ losses, gradient, noise))
    return _added(results)


def _added(results: list[_Sums]) -> _Sums:
    return _Sums(*map(sum, zip(*results, strict=True)))  # type: ignore[arg-type]


def _prepared(
    sample: Rows, offset: Any, fit: Reduction, link: _core.FittedLink, loss: Loss, count: int
) -> tuple[_Model, Callable[[Array], Array]]:
    """The model with ``count`` curves, and the inverse of its Hessian for each unit of weight."""
    (d, p), rng, x = fit.components.shape, np.random.default_rng(0), sample.matrix
    low, high = x.min(axis=0), x.max(axis=0)
    slopes, shifts = rng.normal(size=(d, count)) / d**0.5, rng.normal(size=count)
    bounds = low - (high - low) / 2, high + (high - low) / 2
    model = _Model(fit, link, loss, *bounds, slopes, shifts, np.empty(0))
    weights = np.ones(len(x)) if sample.weights is None else sample.weights.astype(float)
    parts, products = model.parts(sample, offset), np.zeros((1 + d + count, 1 + d + count + p))
    for part, _ in parts:
        _, z, curves = model.inputs(x[part])
        products += (curves.T * weights[part]) @ np.c_[curves, z]
    centring = np.linalg.lstsq(products[:, :-p], products[:, -p:], rcond=1e-9)[0]

    every = max(len(x) // max(_ROWS_PER_UNKNOWN * d * p, 20_000), 1)
    roots, residuals = [], []
    for part, targets in parts:
        (u, z, curves), targets = model.inputs(x[part][::every]), targets.take(np.s_[::every])
        predictors = loss.predictors(link.predict(u))
        errors = loss.simulated_errors(predictors, targets, rng)
        roots.append(model.along_scores(u, predictors, errors))
        scale = np.sqrt(targets.weights * every / weights.sum())[:, None]
        residuals.append(((z - curves @ centring) * scale).astype(np.float32))
    return replace(model, centring=centring), _solver(np.vstack(roots), np.vstack(residuals))


def _solver(v: Array, r: Any) -> Callable[[Array], Array]:
    """Solves H D = G for H = sum_i v_i v_i' (x) r_i r_i', by conjugate gradients.

    With few rows for each unknown, each v v' is drawn towards their mean, and a ridge is added.
    """
    (n, d), p = v.shape, r.shape[1]
    sizes = np.einsum("ij,ij->i", r, r, dtype=np.float64)
    mean = (v.T * sizes) @ v / max(sizes.sum(), 1e-300)
    mean += (1e-4 * np.trace(mean) / d + 1e-100) * np.eye(d)
    pooled, ridge = min(10 * d * p / n, 1), (p / n) ** 2 + 1 / n
    inverse = np.linalg.inv(mean)

    def times(shift: Array) -> Array:
        size = np.abs(shift).max()  # which keeps it in the range of float32
        moves = r @ (shift.T / size).astype(np.float32)
        pulls = (1 - pooled) * v * (v * moves).sum(axis=1)[:, None] + pooled * moves @ mean
        return np.asarray(size * (pulls.T.astype(np.float32) @ r) + ridge * mean @ shift)

    def solve(left: Array) -> Array:
        step, direction = np.zeros_like(left), inverse @ left
        size = first = np.vdot(direction, left)
        for _ in range(_MOST_CONJUGATE_STEPS):
            if not size > 1e-6 * first:
                break
            length = size / np.vdot(image := times(direction), direction)
            step, left = step + length * direction, left - length * image
            before, size = size, np.vdot(inverse @ left, left)
            direction = inverse @ left + size / before * direction
        return step

    return solve


def _uncorrelated(sample: Rows, fit: Reduction, directions: Array) -> Array:
    """The nearest directions whose scores are uncorrelated on the sample."""
    scores = _core.transform(sample.x, fit.mean, directions)
    variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(scores.T, aweights=sample.weights)))
    return np.asarray((axes / np.sqrt(np.maximum(variances, 1e-12))) @ axes.T @ directions)
