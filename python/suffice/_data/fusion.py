"""Computing a result for each block of a Dask collection in one task, so that no block travels.

Dask fuses only chains of tasks. X and y usually branch from one source and meet again in our task,
and a cluster that runs the branches on different workers has to send the block after them.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

_MOST_SOURCES = 8  # a block that is made of more has work to share among the workers


def compute_fused(results: Sequence[Any], on_blocks: Sequence[Any]) -> Sequence[Any]:
    """Compute delayed ``results``, with each of ``on_blocks`` joined to all that only it needs."""
    import dask
    from dask.base import get_scheduler
    from dask.optimization import cull
    from dask.task_spec import Task

    graph = dask.delayed(list)(results).__dask_graph__()
    keys = [result.key for result in results]
    tasks, needs = cull(dict(graph), keys)
    # Annotations, and shuffles between workers, say where a task must run.
    annotated = any(layer.annotations for layer in graph.layers.values())
    if annotated or any("p2p" in str(key) for key in tasks):
        return list(dask.compute(*results))
    users = Counter(key for each in needs.values() for key in set(each))
    for each in on_blocks:
        own = _needed_only_by(each.key, tasks, needs, users)
        if sum(own.isdisjoint(needs[key]) for key in own) <= _MOST_SOURCES:
            tasks[each.key] = Task.fuse(*map(tasks.pop, own))
    return list(get_scheduler(collections=results[:1])(tasks, keys))


def _needed_only_by(
    last: Hashable, tasks: Mapping[Any, Any], needs: Mapping[Any, Any], users: Mapping[Any, int]
) -> set[Hashable]:
    """The keys of that task, and of those behind it that lead nowhere else."""
    own, waiting, reached = {last}, [last], Counter[Hashable]()
    while waiting:
        for key in set(needs[waiting.pop()]):
            reached[key] += 1
            if reached[key] == users[key] and _is_step(tasks.get(key), key):
                own.add(key)
                waiting.append(key)
    return own


def _is_step(node: Any, key: Hashable) -> bool:
    """Whether a node is a task or an alias of one, and not data or a result held by a worker."""
    from dask.task_spec import DataNode, GraphNode

    return isinstance(node, GraphNode) and not isinstance(node, DataNode) and node.key == key
