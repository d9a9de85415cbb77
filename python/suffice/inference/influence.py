"""Influence functions of the moment methods' directions.

Everything is in the kernel's eigenbasis: z holds whitened scores, and the kernel M is diagonal. A
row changes M by dM, directly and through the centring and whitening of every other row. The j-th
direction then tilts towards the l-th by dM[l, j] / (l_j - l_l) - z_l z_j / 2.

A `Change` gives left' dM right for a block of rows, up to a constant, as an array of shape
(rows, left columns, right columns). No p x p matrix is formed for a row.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from suffice import _core
from suffice._data.inputs import Array
from suffice.context import Context
from suffice.inference.errors import Errors

Change = Callable[[slice, Array, Array], Array]

_WITH_FORMULA = {
    "sir",
    "save",
    "sir_ii",
    "sir_alpha",
    "directional_regression",
    "ols",
    "phd",
    "phd_residual",
}


def _outer(a: Array, b: Array) -> Array:
    # Stored with a's axis last, since that is the long one and NumPy's inner loop runs along it.
    return np.swapaxes(b[..., :, None] * a[..., None, :], -1, -2)


def _both(a: Array, b: Array, left: Array, right: Array) -> Array:
    """Return left' (a b' + b a') right for each row of a and b."""
    total = _outer(a @ left, b @ right)
    total += _outer(b @ left, a @ right)
    return total


class _Sliced:
    """The pieces from which the slicing kernels are built."""

    def __init__(self, z: Array, shares: Array, slice_of: NDArray[np.int32], n_slices: int) -> None:
        self.z, self.shares, self.slice_of = z, shares, slice_of
        self.f = np.bincount(slice_of, shares, n_slices)
        members = sparse.csc_array((shares, slice_of, np.arange(len(z) + 1)), (n_slices, len(z)))
        self.means: Array = np.asarray(members @ z) / self.f[:, None]
        self.between = (self.means.T * self.f) @ self.means

    @cached_property
    def _second_moments(self) -> Array:
        members = (self.slice_of == h for h in range(len(self.f)))
        sums = [(self.z[rows].T * self.shares[rows]) @ self.z[rows] for rows in members]
        return np.asarray(np.stack(sums) / self.f[:, None, None])

    def sir(self, rows: slice, left: Array, right: Array) -> Array:
        """Of R = sum_h f_h m_h m_h'."""
        z, m = self.z[rows], self.means[self.slice_of[rows]]
        return _both(z, m - z @ self.between / 2, left, right) - _outer(m @ left, m @ right)

    def sir_squared(self, rows: slice, left: Array, right: Array) -> Array:
        """Of R^2."""
        r = self.between
        return self.sir(rows, r @ left, right) + self.sir(rows, left, r @ right)

    def sir_times_trace(self, rows: slice, left: Array, right: Array) -> Array:
        """Of tr(R) R."""
        z, m, r = self.z[rows], self.means[self.slice_of[rows]], self.between
        of_trace = np.sum(2 * z * m - m * m - z * (z @ r), axis=1)[:, None, None]
        return np.asarray(
            np.trace(r) * self.sir(rows, left, right) + of_trace * (left.T @ r @ right)
        )

    def squares(self, *, centred: bool) -> Change:
        """Of sum_h f_h A_h^2, where A_h + I is the slice's covariance or else its second moment."""
        a = self._second_moments - np.eye(self.z.shape[1])
        if centred:
            a -= _outer(self.means, self.means)
        own = a @ a + 2 * a
        through_whitening = np.tensordot(self.f, own, 1) / 2

        def change(rows: slice, left: Array, right: Array) -> Array:
            z, slices = self.z[rows], self.slice_of[rows]
            total = -_both(z, z @ through_whitening, left, right) - (left.T @ own @ right)[slices]
            for h, (f, m) in enumerate(zip(self.f, self.means, strict=True)):
                members, az = slices == h, z @ a[h]
                w = z[members] - centred * m
                total[members] += _both(w, w @ a[h], left, right)
                total -= f * _outer(az @ left, az @ right)
                if not centred:
                    total -= f * (_both(z, a[h] @ m, left, right) + _both(az, m, left, right))
            return np.asarray(total)

        return change


def _slicing_change(analysis: _core.Analysis, z: Array, shares: Array) -> Change:
    sliced, kernel = _Sliced(z, shares, analysis.slice_of, analysis.n_slices), analysis.kernel
    terms: list[tuple[float, Change]]
    if kernel == "sir":
        terms = [(1, sliced.sir)]
    elif kernel == "directional_regression":
        squares = sliced.squares(centred=False)
        terms = [(2, squares), (2, sliced.sir_squared), (2, sliced.sir_times_trace)]
    elif kernel == "save":
        terms = [(1, sliced.squares(centred=True))]
    else:  # SIR-II's kernel is SAVE's less R^2
        alpha = 1 if kernel == "sir_ii" else analysis.alpha
        terms = [(alpha, sliced.squares(centred=True)), (1 - 2 * alpha, sliced.sir_squared)]
    return lambda *block: np.asarray(sum(factor * term(*block) for factor, term in terms))


def _response_change(context: Context, z: Array, d: int) -> Change:
    analysis, shares = context.analysis, context.shares
    y, values = analysis.features(), analysis.eigenvalues
    slope = shares @ (y * z)
    if analysis.kernel == "ols":
        return lambda rows, left, right: _both(
            (y[rows] - z[rows] @ slope[:, None] / 2) * z[rows], slope, left, right
        )
    # The least squares slope moves by e z, and with it the Hessian by the third moments of z.
    third = np.zeros((z.shape[1], d, z.shape[1] - d))
    if analysis.kernel == "phd_residual":
        third = np.stack([(z.T * (shares * z[:, j])) @ z[:, d:] for j in range(d)], axis=1)

    def change(rows: slice, left: Array, right: Array) -> Array:
        scores, e = z[rows], y[rows]
        total = _both(scores, (e - values) * scores / 2 - slope, left, right)
        total -= np.tensordot(e * scores, third, 1)
        # A row that makes up much of an eigenvalue has pulled the direction towards itself.
        leverage = context.mass.unit_shares[rows, None] * e * scores[:, :d] ** 2 / values[:d]
        return np.asarray(total / (1 - np.clip(leverage, 0, 0.9))[:, :, None])

    return change


def has_formula(context: Context) -> bool:
    """Whether the influence function of the estimator's directions is known."""
    return context.is_plain_moment_fit and context.analysis.kernel in _WITH_FORMULA


def row_tilts(context: Context, d: int) -> tuple[Array, Array, Callable[[slice], Array]]:
    """Return the eigenbasis in X's units, the scores, and the tilts of a block of rows.

    Each row's tilt is flattened by direction, and is right up to a constant.
    """
    analysis, shares = context.analysis, context.shares
    basis = analysis.axes(analysis.rank) @ analysis.whitener.T
    z, axes = _core.transform(context.rows.x, analysis.mean, basis), np.eye(analysis.rank)
    values = analysis.eigenvalues
    gaps = values[:d, None] - values[d:]
    if not np.all(np.abs(gaps) > 1e-12 * abs(values[0])):
        raise ValueError(
            f"Eigenvalues {d} and {d + 1} of the kernel are equal, so no subspace of dimension {d} "
            "is determined. Use a smaller n_components."
        )
    if analysis.n_slices:
        change = _slicing_change(analysis, z, shares)
    else:
        change = _response_change(context, z, d)

    def tilts(rows: slice) -> Array:
        tilt = change(rows, axes[:, :d], axes[:, d:]) / gaps - _outer(z[rows, :d] / 2, z[rows, d:])
        return np.asarray(tilt.reshape(len(tilt), -1))

    return basis, z, tilts


def formula_errors(context: Context, d: int) -> Errors:
    """The kernel's leading d directions, with the sandwich covariance of their tilt."""
    basis, z, tilts = row_tilts(context, d)
    mass, size = context.mass, d * (len(basis) - d)
    # Residuals shrink with their leverage, as in least squares: for a group, that of its mean row.
    leverage = mass.leverage(np.c_[np.ones(len(z)), z])
    restore, mean = np.maximum(1 - leverage, 0.05)[:, None] ** -0.5, np.zeros(size)

    def with_constant(rows: slice) -> Array:
        flat = tilts(rows)
        mean[:] += mass.shares[rows] @ flat
        return np.asarray(np.c_[flat, np.ones(len(flat))] * restore[rows])

    squares, centring = mass.sandwich(with_constant, size + 1), np.c_[np.eye(size), -mean]
    return Errors(basis[:d], basis[d:], centring @ squares @ centring.T)
