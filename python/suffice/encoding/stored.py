"""The earlier steps of a pipeline, as a model file holds them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from suffice import _core
from suffice._data.estimator import Estimator
from suffice._data.frames import default_names, read_frame
from suffice._data.tables import TableReader, input_names


class StoredEncoding(Estimator):
    """What the earlier steps of a saved pipeline did. It transforms, but cannot be refitted.

    Attributes
    ----------
    encoding_ : object
        The steps, as the core holds them.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        If X had names.
    """

    _saved = ("encoding_",)
    encoding_: _core.Encoder

    @classmethod
    def of(cls, encoding: _core.Encoder) -> "StoredEncoding":
        """A step that applies this encoding.

        Parameters
        ----------
        encoding : object
            The steps, as the core holds them.

        Returns
        -------
        StoredEncoding
            The fitted step.
        """
        step = cls()
        step.encoding_, step.n_features_in_ = encoding, len(encoding.inputs)
        if names := input_names(encoding):
            step.feature_names_in_ = np.array(names, object)
        return step

    def fit(self, X: Any, y: Any = None) -> Any:
        """Refuse, since the file holds what the steps did and not the steps.

        Parameters
        ----------
        X, y : object
            Not used.

        Returns
        -------
        self
            Never returned: this always raises an error.
        """
        raise ValueError(
            "A StoredEncoding cannot be fitted: its file holds what a pipeline's steps did, and "
            "not the steps. Fit that pipeline instead."
        )

    def transform(self, X: Any) -> Any:
        """Encode new rows.

        Parameters
        ----------
        X : frame or array of shape (n_samples, n_features)
            The raw columns.

        Returns
        -------
        frame or ndarray
            The encoded columns: a frame if X is one and they have names.
        """
        frame, names = read_frame(X), self.encoding_.names
        values = self.encoding_.transform(TableReader(self.encoding_).read(frame))
        return values if names == default_names(len(names)) else frame.like(values, names)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The names of the encoded columns.

        Parameters
        ----------
        input_features : list of str, optional
            Not used. scikit-learn's pipelines pass it.

        Returns
        -------
        ndarray of str
            One for each.
        """
        return np.array(self.encoding_.names, object)
