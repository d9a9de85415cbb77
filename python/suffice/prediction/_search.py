"""Reductions that validate themselves. Their folds, and a network's link, are used again."""

from typing import Any

from sklearn.base import clone

from suffice import _core
from suffice._data.estimator import check_features
from suffice._data.inputs import CensoredRows, Rows
from suffice.auto import AutoReduction
from suffice.network import NetworkReduction
from suffice.prediction._link import LinkSettings
from suffice.prediction._transformer import TrainingSet
from suffice.reduction.value import project
from suffice.validation.folds import Fold


def searched(
    template: Any, training: TrainingSet, rows: Rows, settings: LinkSettings
) -> tuple[Any, LinkSettings] | None:
    """The fitted reduction, and the settings with its evidence; None if it is of another kind."""
    if not isinstance(template, AutoReduction | NetworkReduction):
        return None
    reduction: Any = clone(template)
    if settings.chosen_cv:
        reduction.cv = settings.cv
    check_features(reduction, training.X, reset=True)
    offset, network = settings.offset, None
    # For numbers, a link for the central subspace predicts functions of y, and not y.
    same_loss = reduction.target != "central" or rows.classes or isinstance(rows, CensoredRows)
    if isinstance(reduction, AutoReduction):
        choice = reduction._choose(rows, offset)
        folds, directions, network = choice.folds, choice.directions, choice.network
        same_loss = same_loss or offset is not None
    elif (reduction.target == "counts") == (offset is not None):
        fit, network = reduction._search(
            rows, reduction._dimension(), reduction._start(), offset, predicts=True
        )
        reduction._store(fit)
        folds = [Fold.of(each.train, each.test) for each in network.held_out]
        directions = [each.directions for each in network.held_out]
    else:
        return None
    reduction.cv = template.cv
    if folds:
        settings = settings._replace(
            folds=[fold.weights(len(rows.y)) for fold in folds],
            refit=lambda number, _: project(reduction.mean_, directions[number], rows.x),
        )
    return reduction, _with_link(settings, network) if network and same_loss else settings


def _with_link(settings: LinkSettings, network: _core.NetworkReductionFit) -> LinkSettings:
    outputs = [each.outputs for each in network.held_out]
    return settings._replace(given=network.link, given_held_out=outputs)
