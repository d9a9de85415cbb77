"""How an estimator that takes raw tables applies the encoder itself."""

from typing import Any

import numpy as np
from scipy import sparse

from suffice._data.blocks import Blocks
from suffice._data.estimator import check_features
from suffice._data.frames import Frame, read_frame
from suffice._data.inputs import Floats, Rows, as_floats
from suffice._data.lazy import is_lazy
from suffice._runtime import params
from suffice.encoding._wild import suspects, usual_range
from suffice.encoding.encoder import Encoder, training_rows


def fit_encoding(
    X: Any, y: Any, sample_weight: Any = None, groups: Any = None, random_state: Any = 0
) -> tuple[Encoder | None, Any]:
    """A fitted encoder and X as it encodes it, cross-fitted; or None and X, if X needs none.

    A table of numbers needs one only for missing or wild values. Its columns then all stay, in
    their order and units, and any indicators come after their variable.
    """
    if sparse.issparse(X) or y is None:
        return None, X
    if is_lazy(X):
        blocks = Blocks(X, y, sample_weight, groups=groups)
        sample = blocks.draw(blocks.sample_size(), params.seed(random_state), raw=True)
        X_drawn, y_drawn, weights = map(sample.columns.get, ("X", "y", "sample_weight"))
        encoder = _encoder_for(read_frame(X_drawn), y_drawn, weights, random_state)
        return encoder, X if encoder is None else encoder._learn_blocks(blocks, sample)
    frame = read_frame(X)
    if (encoder := _encoder_for(frame, y, sample_weight, random_state)) is None:
        return None, X
    return encoder, _named(encoder.fit_transform(X, y, sample_weight, groups), encoder, frame)


def _encoder_for(frame: Frame, y: Any, sample_weight: Any, random_state: Any) -> Encoder | None:
    """One that is not yet fitted, if the table needs one."""
    blocks = _numbers(frame)
    if frame.shape[0] == 0 or (blocks and _are_clean(blocks, y, sample_weight)):
        return None
    raw = blocks is None
    encoder = Encoder(straighten=raw, leave_out=raw, random_state=random_state)
    encoder.set_output(transform="default")
    return encoder


def encoded(estimator: Any, X: Any) -> Any:
    """New rows as the reduction takes them, for an estimator with the ``encoder_`` from above."""
    if estimator.encoder_ is None:
        if not is_lazy(X):
            check_features(estimator, X if sparse.issparse(X) else _checked(X), reset=False)
        return X
    if is_lazy(X):
        return estimator.encoder_.transform(X)
    frame = read_frame(X)
    if frame.keys is None and frame.shape[1] != estimator.n_features_in_:
        check_features(estimator, X, reset=False)  # raises, under the estimator's own name
    return _named(estimator.encoder_.transform(X), estimator.encoder_, frame)


def _checked(X: Any) -> Any:
    if type(X) is not np.ndarray or X.ndim != 2:
        read_frame(X)
    return X


def _named(values: Floats, encoder: Encoder, frame: Frame) -> Any:
    if not hasattr(encoder, "feature_names_in_"):
        return values
    return frame.like(values, encoder.encoding_.names)


def _numbers(frame: Frame) -> list[Floats] | None:
    """Arrays that hold all the columns, if those are all numbers."""
    if (block := frame.block()) is not None:
        return [block]
    columns = []
    for j in range(frame.shape[1]):
        if (column := frame.column(j)).kind != "number":
            return None
        columns.append(column.values[:, None])
    return columns


def _are_clean(blocks: list[Floats], y: Any, sample_weight: Any) -> bool:
    rows: Rows | None = None
    count = sum(block.shape[1] for block in blocks)
    for block in (each for each in blocks if each.dtype != bool):
        for j in suspects(block):
            x = as_floats(block[:, j])
            if not np.isfinite(x).all():
                return False
            rows = rows or training_rows(len(x), y, sample_weight, None)
            kept = slice(None) if rows.weights is None else rows.weights > 0
            usual = usual_range(x[kept], None if rows.classes else rows.y[kept], count)
            if usual.low > x[kept].min() or usual.high < x[kept].max():
                return False
    return True
