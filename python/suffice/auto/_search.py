"""Choosing a method and a dimension by held-out loss.

The network goes first, since it suits any shape and any number of directions. If it finds few, the
methods of the short list race it on its own folds.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from suffice import _core
from suffice._data.inputs import Array, CensoredRows, Rows
from suffice._data.sparse import SparseColumns
from suffice._data.views import shape_of
from suffice._data.weighted import Weighted, rows_at
from suffice._runtime.progress import fit_progress, reporting
from suffice.auto._race import Candidate, Entry, FoldFit, Race, ranked
from suffice.auto._sample import compared_rows
from suffice.auto._shortlist import shortlist
from suffice.auto.comparison import Comparison, tabulate
from suffice.network import NetworkReduction
from suffice.reduction import BaseReduction, Reduction
from suffice.reduction.value import project
from suffice.validation import CV, Fold, folds_of, units_of

_NETWORK = "NetworkReduction"
# A local smoother, which judges the other methods and is the link of several, fades beyond this.
_MOST_LOCAL = 4
_NO_NOISE = 0.01  # a share of the loss for the distribution
_MOST_PARALLEL_VALUES = 2**23  # of X, which a fit may copy


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The checked parameters of a search. ``offset`` goes to the network.

    If it ``predicts``, a network that wins brings its link along, and so is judged with that.
    Otherwise only its directions count.
    """

    target: str
    most: int
    given: bool  # whether the most directions are the number asked for
    cv: CV | None
    max_time: float
    seed: int
    offset: Array | None = None
    predicts: bool = False


class Choice(NamedTuple):
    """The winner, its fit, and the evidence.

    ``directions`` has the winner's in each of ``folds``, fitted without the held-out rows. There
    are none if it was validated on a sample. ``network`` is the core's fit, if the network won.
    """

    method: BaseReduction
    fit: Reduction
    comparison: Comparison
    full_loss: float
    dropped: list[str]
    folds: list[Fold]
    directions: list[Array]
    network: _core.NetworkReductionFit | None


class _TooSlowError(Exception):
    """Its argument is the time that the whole fit would take."""


def choose(rows: Rows, settings: Settings) -> Choice:
    """The best method at the least dimension that loses nothing, fitted to all rows."""
    deadline = monotonic() + settings.max_time
    rivals = {} if settings.offset is not None else shortlist(rows, settings.target, settings.seed)
    # The caller's own splits name rows of the whole.
    sampled = rivals and (settings.cv is None or isinstance(settings.cv, int))
    used = compared_rows(rows, settings.target, settings.seed) if sampled else None
    if used is None:
        return _choose_among(rows, rivals, settings, deadline)
    if not isinstance(rows.x, SparseColumns):
        _core.require_finite(rows.x, "X")
    choice = _choose_among(rows_at(rows, used), rivals, settings, deadline - settings.max_time / 2)
    if choice.network is not None:  # more rows may show more directions
        whole = _fit_network(rows, settings, deadline)
        return choice._replace(folds=[], directions=[], network=None) if whole is None else whole
    fit = choice.method.reduce(rows, len(choice.fit.components), choice.fit.components)
    return choice._replace(
        fit=replace(fit, dimension=choice.fit.dimension), folds=[], directions=[]
    )


def _fit_network(rows: Rows, settings: Settings, deadline: float) -> Choice | None:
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
        comparison = Comparison(
            [_NETWORK],
            np.array([fit.dimension]),
            result.losses[[min(max(fit.dimension, 1), len(result.losses) - 1)]],
            np.zeros(1),
            np.zeros((1, 1)),
            {_kind_of_loss(rows, settings.target): result.losses[None]},
            len(np.unique(np.concatenate([fold.test for fold in folds]))),
        )
        method.n_components = len(fit.components)
        return Choice(method, fit, comparison, result.full_loss, [], folds, directions, result)
    return None


def _kind_of_loss(rows: Rows, target: str) -> str:
    if isinstance(rows, CensoredRows):
        return "hazard"
    return "distribution" if rows.classes or target == "central" else "mean"


def _with_curve(comparison: Comparison, name: str, curve: Array) -> Comparison:
    """The comparison with a method's own losses at the dimensions where it has none."""
    width = max(len(curve), *(each.shape[1] for each in comparison.losses.values()))
    losses = {
        kind: np.pad(each, [(0, 0), (0, width - each.shape[1])], constant_values=np.nan)
        for kind, each in comparison.losses.items()
    }
    row = next(iter(losses.values()))[comparison.names.index(name), : len(curve)]
    row[:] = np.where(np.isnan(row), curve, row)
    return replace(comparison, losses=losses)


def _is_noise_free(rows: Rows, settings: Settings, network: Choice) -> bool:
    """Whether a numeric y is a function of X, so that its mean is its whole distribution.

    The loss for the distribution then measures only how sharp a link is, which more directions
    can help. The loss for the mean does not have that fault.
    """
    numeric = not (rows.classes or isinstance(rows, CensoredRows))
    return numeric and settings.target == "central" and network.comparison.loss[0] < _NO_NOISE


def _choose_among(
    rows: Rows, rivals: dict[str, BaseReduction], settings: Settings, deadline: float
) -> Choice:
    network = _fit_network(rows, settings, deadline)
    if network and _is_noise_free(rows, settings, network):
        settings = replace(settings, target="mean")
        return _choose_among(rows, shortlist(rows, "mean", settings.seed), settings, deadline)
    if network and (not rivals or network.fit.dimension > _MOST_LOCAL or monotonic() > deadline):
        return network
    if not rivals:
        raise ValueError(
            f"max_time={settings.max_time:g} is too short to fit a network, the only method for "
            "these data. Raise it, or fit a sample of the rows."
        )
    return _Search(rows, rivals, network, settings, deadline).choice()


class _Search:
    """The race of the short list, against the network unless there was no time for that."""

    def __init__(
        self,
        rows: Rows,
        rivals: dict[str, BaseReduction],
        network: Choice | None,
        settings: Settings,
        deadline: float,
    ) -> None:
        self.rows, self.methods, self.network = rows, dict(rivals), network
        self.predicts = settings.predicts
        self.most, units = min(settings.most, _MOST_LOCAL + 1), units_of(rows)
        folds = network.folds if network else folds_of(rows, settings.cv or 5, settings.seed, units)
        parallel = bool(np.prod(shape_of(rows.x)) < _MOST_PARALLEL_VALUES)
        self.race = Race(
            rows, units, folds, settings.target, settings.seed, parallel=parallel, deadline=deadline
        )
        #: For a method that starts from another's directions, that one's entry.
        self.starts: dict[str, Entry] = {}

    def choice(self) -> Choice:
        race, names = self.race, list(self.methods)
        leader, plain = self._network_entries()
        kept = self._survivors(leader)
        if self.network and not kept:
            return self.network._replace(dropped=names)
        if not kept:
            raise next(iter(race.errors.values()))
        network = leader if self.predicts else plain
        dimension = self._dimension(kept, network)
        d = max(dimension, 1)
        race.entries += [network] if network else []
        self._run(kept, d, network if network and network.dimension == d else None)
        finalists = self._finalists(d)
        for other in range(1, d + 2):  # to show what each direction gains
            self._run([each.name for each in finalists if each.name in names][:1], other)
        comparison = tabulate(race, finalists, [each.scores for each in finalists], set())
        if self.network and _NETWORK in comparison.names:
            comparison = _with_curve(comparison, _NETWORK, self.network.fit.details["cv_losses_"])
        dropped = [name for name in names if name not in comparison.names]
        return self._fitted(finalists[0], dimension, comparison)._replace(dropped=dropped)

    def _survivors(self, leader: Entry | None) -> list[str]:
        """The methods that keep up with the network, at its dimension or at their largest."""
        first = leader.dimension if leader else 1
        most = {k: min(m.offers().most_components or first, first) for k, m in self.methods.items()}
        kept: list[Entry] = []
        for d in sorted(set(most.values())):
            kept += self._run([name for name in most if most[name] == d], d, leader)
        if leader and self.predicts:  # to predict, a tie is not worth a longer search
            kept = [each for each in kept if each.means[0] < leader.means[0]]
        elif first > 1 and not kept:  # a needless last direction may cost them more than it
            kept = self._run([name for name in most if most[name] == first], first - 1, leader)
        return [each.name for each in kept]

    def _dimension(self, names: list[str], network: Entry | None) -> int:
        """Each method proposes one by its own rule, and held-out loss chooses among those.

        The least of many methods' losses at every dimension would often fall by luck alone.
        """
        race = self.race
        proposals = [network] if network and self.network and self.network.fit.dimension else []
        for name in names:
            if not race.out_of_time:
                with suppress(ValueError), reporting(None):
                    d = min(self.methods[name].reduce(self.rows, None).dimension, self.most)
                    proposals += self._run([name], d) if d else []
        entries = proposals or race.entries * race.out_of_time
        # A gain must come from the last directions, and not from a better fit along the first.
        proposed = {each.dimension for each in entries}
        entries = entries + [
            race.truncated(each, d) for each in entries for d in proposed if d < each.dimension
        ]
        return max(rule.dimension for rule in race.rules(entries))

    def _run(self, names: list[str], d: int, leader: Entry | None = None) -> list[Entry]:
        """The entries of these methods at a dimension. None is cross-validated twice."""
        race = self.race
        finished = {each.name for each in race.entries if each.dimension == d}
        new = [name for name in names if name not in finished]
        if new and not (race.out_of_time and (race.entries or leader)):
            race.run([self._candidate(name, d) for name in new], leader)
        return [each for each in race.entries if each.name in names and each.dimension == d]

    def _candidate(self, name: str, d: int) -> Candidate:
        def fit(number: int) -> FoldFit:
            start = self.starts[name].fits[number] if name in self.starts else None
            training = self.race.folds[number].training(self.rows)
            with reporting(None):
                found = self.methods[name].reduce(training, d, start and start.directions)
            return FoldFit(found.scores(self.rows.x), found.components)

        return Candidate(name, fit)

    def _network_entries(self) -> tuple[Entry, Entry] | tuple[None, None]:
        """The network with its own link among the learners, and its directions alone."""
        if self.network is None or self.network.network is None:
            return None, None
        race, common, linked, fits = self.race, [], [], []
        for number, held in enumerate(self.network.network.held_out):
            scores = project(self.network.fit.mean, held.directions, self.rows.x)
            fits.append(FoldFit(scores, held.directions))
            common.append(race.losses(scores, number))
            linked.append(np.concatenate([common[-1], common[-1][:1]]))
            linked[-1][-1, 0] = self._own_losses(held.outputs, race.folds[number].test)
        return race.entry(_NETWORK, linked, fits), race.entry(_NETWORK, common, fits)

    def _own_losses(self, outputs: Array, test: NDArray[np.intp]) -> Array:
        """The first kind of loss, from the network's probabilities, means or functions of y."""
        race, y = self.race, self.rows.y
        mass = Weighted(race.units.weights)
        if self.rows.classes:
            shares = np.bincount(y.astype(np.intp), mass.shares)
            errors = outputs - (y[test, None] == np.arange(outputs.shape[1]))
            errors /= np.sqrt(1 - shares @ shares)
        elif race.kinds[0] == "mean":
            y = y.reshape(len(y), -1)
            spreads = np.sqrt(mass.shares @ (y - mass.shares @ y) ** 2)
            errors = ((outputs - y[test]) / np.where(spreads, spreads, np.inf)) / np.count_nonzero(
                spreads
            ) ** 0.5
        else:
            errors = outputs - race.responses.values[test, race.responses.losses["distribution"]]
        return np.asarray((errors**2).sum(axis=1))

    def _finalists(self, d: int) -> list[Entry]:
        """The entries at d, with the forward methods started from the best. The winner is first."""
        race = self.race
        best = ranked([each for each in race.entries if each.dimension == d])[0]
        for name, method in list(self.methods.items()):
            if method.offers().takes_start and name != best.name:
                label = f"{name} from {best.name}"
                self.methods[label], self.starts[label] = method, best
        self._run(list(self.starts), d, best)
        finalists = ranked([each for each in race.entries if each.dimension == d])
        # A forward method assumes nothing of X and solves its equations exactly, so it wins a tie.
        for each in () if self.predicts else finalists:
            gap = race.gap(each, finalists[0])
            forward = each.name != _NETWORK and self.methods[each.name].offers().takes_start
            if forward and gap.mean <= gap.standard_error:
                return [each, *(other for other in finalists if other is not each)]
        return finalists

    def _fitted(self, winner: Entry, dimension: int, comparison: Comparison) -> Choice:
        network = self.network
        if network and winner.name == _NETWORK:
            same = dimension == network.fit.dimension  # or else its link does not suit
            return network._replace(
                fit=replace(network.fit, dimension=dimension),
                comparison=comparison,
                network=network.network if same else None,
            )
        method = clone(self.methods[winner.name]).set_params(n_components=winner.dimension)
        fit = replace(self._on_all_rows(winner), dimension=dimension)
        kept = [(f, each) for f, each in zip(self.race.folds, winner.fits, strict=True) if each]
        folds, directions = [f for f, _ in kept], [np.asarray(each.directions) for _, each in kept]
        full_loss = network.full_loss if network else np.nan
        return Choice(method, fit, comparison, full_loss, [], folds, directions, None)

    def _on_all_rows(self, entry: Entry) -> Reduction:
        """The fit that was validated. Should a search over starts go astray, a fold's leads it."""
        if entry.name == _NETWORK:
            assert self.network is not None
            return self.network.fit
        method, d = self.methods[entry.name], entry.dimension
        start = self._on_all_rows(self.starts[entry.name]) if entry.name in self.starts else None
        fit = method.reduce(self.rows, d, None if start is None else start.components)
        # Directions that have seen the held-out rows should do better on them, not worse.
        if method.offers().takes_start and (loss := self._loss_of(fit)) > entry.means[0]:
            fold = next(each for each in entry.fits if each)
            other = method.reduce(self.rows, d, fold.directions)
            return other if self._loss_of(other) < loss else fit
        return fit

    def _loss_of(self, fit: Reduction) -> float:
        scores = fit.scores(self.rows.x)
        losses = [self.race.losses(scores, number) for number in range(len(self.race.folds))]
        return float(self.race.entry("", losses, []).means[0])
