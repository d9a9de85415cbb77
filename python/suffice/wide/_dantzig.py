"""The Dantzig selector's linear programme on a working set of columns, through SciPy's HiGHS."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from suffice._data.inputs import Array


def solve_dantzig(gram: Array, cross: Array, weights: Array, alpha: float) -> tuple[Array, Array]:
    """The coefficients B, and the multipliers of ``gram @ B + R == cross``.

    It minimises ``sum_j weights[j] * max_k |B[j, k]|`` subject to
    ``sum_k |R[j, k]| <= alpha * weights[j]``. The variables are the positive and the negative parts
    of B and of R, and the maxima.
    """
    m, d = cross.shape
    fitted, identity = sparse.kron(gram, sparse.identity(d)), sparse.identity(m * d)
    row_sums = sparse.kron(sparse.identity(m), np.ones((1, d)))
    blocks: Any = [
        [identity, identity, None, None, -row_sums.T],
        [None, None, row_sums, row_sums, None],
        [fitted, -fitted, identity, -identity, None],
    ]
    constraints: Any = sparse.bmat(blocks, format="csr")
    result: Any = linprog(
        np.r_[np.zeros(4 * m * d), weights],
        A_ub=constraints[: -m * d],
        b_ub=np.r_[np.zeros(m * d), alpha * weights],
        A_eq=constraints[-m * d :],
        b_eq=cross.ravel(),
        method="highs-ds",
        options={"presolve": False},
    )
    if not result.success:
        raise ValueError(
            f"The Dantzig selector failed at alpha={alpha:.3g}, perhaps on nearly collinear "
            f"columns. Use another penalty. {result.message}"
        )
    positive, negative = result.x[: 2 * m * d].reshape(2, m, d)
    coefficients = np.where(np.abs(positive - negative) > 1e-10, positive - negative, 0.0)
    return coefficients, result.eqlin.marginals.reshape(m, d)
