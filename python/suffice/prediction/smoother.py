"""The local linear smoother on its own."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array, read_matrix, read_rows
from suffice._runtime import params


@dataclass(frozen=True)
class Smoothed:
    """Local linear fits. If y was flat, the arrays have no axis for the responses.

    Attributes
    ----------
    values : ndarray of shape (n_samples, n_responses)
        The fit at each row.
    leave_one_out : ndarray of shape (n_samples, n_responses)
        The fit at each row without that row.
    gradients : ndarray of shape (n_samples, n_responses, n_scores)
        Its slopes there.
    bandwidth : ndarray of shape (n_scores,)
        In the units of each score.
    """

    values: Array
    leave_one_out: Array
    gradients: Array
    bandwidth: Array
    _surface: _core.FittedLink = field(repr=False)

    def predict(self, scores: ArrayLike) -> Array:
        """The fit at new scores, held within the ranges of the scores and responses seen.

        Parameters
        ----------
        scores : array of shape (n_samples, n_scores)
            New scores.

        Returns
        -------
        ndarray of shape (n_samples, n_responses)
            The fit.
        """
        values = self._surface.predict(read_matrix(scores, "scores"))
        return values.reshape(len(values), *self.values.shape[1:])


def smooth(
    scores: ArrayLike,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    *,
    bandwidth: float | str = "auto",
    random_state: Any = 0,
) -> Smoothed:
    """Smooth one or many responses on a few scores, in time linear in the number of rows.

    Parameters
    ----------
    scores : array of shape (n_samples, n_scores)
        At most 12 columns; local fits lose accuracy quickly beyond about 4.
    y : array of shape (n_samples,) or (n_samples, n_responses)
        The response.
    sample_weight : array of shape (n_samples,), optional
        A whole number is the same as that many copies of the row.
    bandwidth : float or "auto"
        In standard deviations of each score. "auto" chooses each score's by leave-one-out error,
        and widens the kernel where rows are sparse.
    random_state : int, RandomState or None
        Seeds the subsample on which "auto" chooses, past 10,000 rows.

    Returns
    -------
    Smoothed
        The fit, its slopes and its bandwidth.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import smooth
    >>> u = np.linspace(-3, 3, 1000)[:, None]
    >>> fit = smooth(u, np.sin(u[:, 0]))
    >>> fit.predict([[np.pi / 2]]).round(2), fit.gradients[500].round(1)
    (array([1.]), array([1.]))
    """
    rows = read_rows(scores, y, sample_weight)
    fit = _core.smooth(rows, params.bandwidth(bandwidth), params.seed(random_state))
    shape = rows.y.shape
    return Smoothed(
        fit.values.reshape(shape),
        fit.leave_one_out.reshape(shape),
        fit.gradients.reshape(*shape, -1),
        fit.bandwidth,
        fit.surface,
    )
