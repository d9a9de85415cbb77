"""The race of the short list against the network, and the choice of dimension that follows."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from suffice._data.inputs import Array, Rows
from suffice._data.views import shape_of
from suffice._data.weighted import Weighted
from suffice._runtime.progress import reporting
from suffice.auto._choice import MOST_LOCAL, NETWORK, Choice, Settings
from suffice.auto._race import Candidate, Entry, FoldFit, Race, ranked
from suffice.auto.comparison import Comparison, tabulate
from suffice.reduction import BaseReduction, Reduction
from suffice.reduction.value import project
from suffice.validation import folds_of, units_of

_MOST_PARALLEL_VALUES = 2**23  # of X, which a fit may copy
_PROPOSERS = 2  # of the methods that keep up, the best so many propose a dimension


class Rivals:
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
        self.most, units = min(settings.most, MOST_LOCAL + 1), units_of(rows)
        folds = network.folds if network else folds_of(rows, settings.cv or 5, settings.seed, units)
        parallel = bool(np.prod(shape_of(rows.x)) < _MOST_PARALLEL_VALUES)
        self.race = Race(
            rows, units, folds, settings.target, settings.seed, parallel=parallel, deadline=deadline
        )
        #: The kind of loss that ranks the finalists: the one that suits y, and so led the network.
        self.kind = self.race.kinds.index(next(iter(network.comparison.losses))) if network else 0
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
        self._show_gains(finalists)
        comparison = tabulate(race, finalists, [each.scores for each in finalists], set())
        if self.network and NETWORK in comparison.names:
            comparison = _with_curve(comparison, self.network.comparison)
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
            kept = [each for each in kept if each.means[self.kind] < leader.means[self.kind]]
        elif first > 1 and not kept:  # a needless last direction may cost them more than it
            kept = self._run([name for name in most if most[name] == first], first - 1, leader)
        return [each.name for each in ranked(kept)]

    def _dimension(self, names: list[str], network: Entry | None) -> int:
        """Each method proposes one by its own rule, and held-out loss chooses among those.

        The least of many methods' losses at every dimension would often fall by luck alone.
        """
        race = self.race
        proposals = [network] if network and self.network and self.network.fit.dimension else []
        for name in names[:_PROPOSERS]:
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

    def _show_gains(self, finalists: list[Entry]) -> None:
        """Find the loss at the dimensions around the chosen one. The network brings its own."""
        race, best = self.race, finalists[0]
        if any(each.name == NETWORK for each in finalists):
            known = {each.dimension for each in race.entries if each.name == best.name}
            missing = set(range(1, best.dimension)) - known
            race.entries += [race.truncated(best, d) for d in sorted(missing)]
            return
        for d in range(1, best.dimension + 2):
            self._run([best.name], d)

    def _run(self, names: list[str], d: int, leader: Entry | None = None) -> list[Entry]:
        """The entries of these methods at a dimension. None is cross-validated twice."""
        race = self.race
        finished = {each.name for each in race.entries if each.dimension == d}
        new = [name for name in names if name not in finished]
        if new and not (race.out_of_time and (race.entries or leader)):
            race.run([self._candidate(name, d) for name in new], leader)
        return [each for each in race.entries if each.name in names and each.dimension == d]

    def _candidate(self, name: str, d: int) -> Candidate:
        first = self.starts.get(name)

        def fit(number: int) -> FoldFit:
            start = first.fits[number] if first and first.dimension == d else None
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
            own = self._own_losses(held.outputs, race.folds[number].test)
            linked[-1][-1, self.kind] = own
        return race.entry(NETWORK, linked, fits), race.entry(NETWORK, common, fits)

    def _own_losses(self, outputs: Array, test: NDArray[np.intp]) -> Array:
        """Its kind of loss, from the network's probabilities, means or functions of y."""
        race, y = self.race, self.rows.y
        mass = Weighted(race.units.weights)
        if self.rows.classes:
            shares = np.bincount(y.astype(np.intp), mass.shares)
            errors = outputs - (y[test, None] == np.arange(outputs.shape[1]))
            errors /= np.sqrt(1 - shares @ shares)
        elif race.kinds[self.kind] == "mean":
            y = y.reshape(len(y), -1)
            spreads = np.sqrt(mass.shares @ (y - mass.shares @ y) ** 2)
            errors = ((outputs - y[test]) / np.where(spreads, spreads, np.inf)) / np.count_nonzero(
                spreads
            ) ** 0.5
        else:
            errors = outputs - race.responses.values[test, race.responses.losses["distribution"]]
        return np.asarray((errors**2).sum(axis=1))

    def _finalists(self, d: int) -> list[Entry]:
        """The entries at d, the winner first. A forward method that lags starts from the best."""
        race = self.race
        field = ranked([each for each in race.entries if each.dimension == d], self.kind)
        level = [each.name for each in field if self._ties(each, field[0])]
        for name, method in list(self.methods.items()):
            if method.offers().takes_start and name not in level:
                label = f"{name} from {field[0].name}"
                self.methods[label], self.starts[label] = method, field[0]
        self._run(list(self.starts), d, field[0])
        finalists = ranked([each for each in race.entries if each.dimension == d], self.kind)
        # A forward method assumes nothing of X and solves its equations exactly, so it wins a tie.
        for each in () if self.predicts else finalists:
            forward = each.name != NETWORK and self.methods[each.name].offers().takes_start
            if forward and self._ties(each, finalists[0]):
                return [each, *(other for other in finalists if other is not each)]
        return finalists

    def _ties(self, entry: Entry, best: Entry) -> bool:
        gap = self.race.gap(entry, best, self.kind)
        return gap.mean <= gap.standard_error

    def _fitted(self, winner: Entry, dimension: int, comparison: Comparison) -> Choice:
        network = self.network
        if network and winner.name == NETWORK:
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
        full_losses = network.full_losses if network else {}
        return Choice(method, fit, comparison, full_losses, [], folds, directions, None)

    def _on_all_rows(self, entry: Entry) -> Reduction:
        """The fit that was validated. Should a search over starts go astray, a fold's leads it."""
        if entry.name == NETWORK:
            assert self.network is not None
            return self.network.fit
        method, d = self.methods[entry.name], entry.dimension
        start = self._on_all_rows(self.starts[entry.name]) if entry.name in self.starts else None
        fit = method.reduce(self.rows, d, None if start is None else start.components)
        # Directions that have seen the held-out rows should do better on them, not worse.
        if method.offers().takes_start and (loss := self._loss_of(fit)) > entry.means[self.kind]:
            fold = next(each for each in entry.fits if each)
            other = method.reduce(self.rows, d, fold.directions)
            return other if self._loss_of(other) < loss else fit
        return fit

    def _loss_of(self, fit: Reduction) -> float:
        scores = fit.scores(self.rows.x)
        losses = [self.race.losses(scores, number) for number in range(len(self.race.folds))]
        return float(self.race.entry("", losses, []).means[self.kind])


def _with_curve(comparison: Comparison, network: Comparison) -> Comparison:
    """The comparison with the network's own losses at the dimensions where the race has none."""
    [(own_kind, [curve])] = network.losses.items()
    width = max(len(curve), *(each.shape[1] for each in comparison.losses.values()))
    losses = {
        kind: np.pad(each, [(0, 0), (0, width - each.shape[1])], constant_values=np.nan)
        for kind, each in comparison.losses.items()
    }
    row = losses[own_kind][comparison.names.index(NETWORK), : len(curve)]
    row[:] = np.where(np.isnan(row), curve, row)
    return replace(comparison, losses=losses)
