"""Test functions of simulation, with their gradients by the complex step."""

from collections.abc import Callable
from typing import Any

import numpy as np


def borehole(X: Any) -> Any:
    """The flow of water through a borehole."""
    rw, r, Tu, Hu, Tl, Hl, L, K = X.T
    log = np.log(r / rw)
    return 2 * np.pi * Tu * (Hu - Hl) / (log * (1 + 2 * L * Tu / (log * rw**2 * K) + Tu / Tl))


def piston(X: Any) -> Any:
    """The time of a piston's cycle."""
    M, S, V0, k, P, Ta, T0 = X.T
    A = P * S + 19.62 * M - k * V0 / S
    V = S / (2 * k) * (np.sqrt(A**2 + 4 * k * P * V0 * Ta / T0) - A)
    return 2 * np.pi * np.sqrt(M / (k + S**2 * P * V0 * Ta / (T0 * V**2)))


def wing_weight(X: Any) -> Any:
    """The weight of a light aircraft's wing."""
    Sw, Wf, A, sweep, q, taper, tc, Nz, Wd, Wp = X.T
    cos = np.cos(sweep * np.pi / 180)
    shape = (A / cos**2) ** 0.6 * taper**0.04 * (100 * tc / cos) ** -0.3
    return 0.036 * Sw**0.758 * Wf**0.0035 * q**0.006 * shape * (Nz * Wd) ** 0.49 + Sw * Wp


_ROTATION = np.linalg.qr(np.random.default_rng(0).normal(size=(30, 2)))[0] * 3**0.5


def ridge(X: Any) -> Any:
    """A curve along one oblique direction of 30 inputs."""
    u = X @ _ROTATION[:, 0]
    return np.sin(u) + 0.3 * u**2


def two_ridges(X: Any) -> Any:
    """An interaction of two such directions."""
    u, v = (X @ _ROTATION).T
    return np.tanh(u) + 0.5 * (1 + u) * v


#: Each function, with the least and the greatest value of each input.
SIMULATORS: dict[str, tuple[Callable[[Any], Any], list[float], list[float]]] = {
    "borehole": (
        borehole,
        [0.05, 100, 63070, 990, 63.1, 700, 1120, 9855],
        [0.15, 50000, 115600, 1110, 116, 820, 1680, 12045],
    ),
    "piston": (
        piston,
        [30, 0.005, 0.002, 1000, 90000, 290, 340],
        [60, 0.02, 0.01, 5000, 110000, 296, 360],
    ),
    "wing weight": (
        wing_weight,
        [150, 220, 6, -10, 16, 0.5, 0.08, 2.5, 1700, 0.025],
        [200, 300, 10, 10, 45, 1, 0.18, 6, 2500, 0.08],
    ),
    "ridge": (ridge, [-1] * 30, [1] * 30),
    "two ridges": (two_ridges, [-1] * 30, [1] * 30),
}


def runs(name: str, n: int, seed: int) -> tuple[Any, Any, Any]:
    """Uniform inputs, the outputs, and their gradients."""
    function, low, high = SIMULATORS[name]
    X = np.random.default_rng(seed).uniform(low, high, (n, len(low)))
    gradients = [function(X + 1e-20j * step).imag / 1e-20 for step in np.eye(len(low))]
    return X, function(X), np.column_stack(gradients)
