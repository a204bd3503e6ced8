"""Finds the loops in a directed graph."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def components(edges: Sequence[Iterable[int]]) -> list[list[int]]:
    """The groups of nodes that can all reach each other. Each comes before those it leads to.

    Nodes are numbered from 0, and an edge to a negative number is ignored. This is Tarjan's
    algorithm with a stack of its own, since a path may be far longer than Python's stack.
    """
    found: list[list[int]] = []
    finished = len(edges) + 1
    low = [0] * len(edges)
    for root in range(len(edges)):
        if low[root]:
            continue
        unfinished, low[root] = [root], 1
        path = [(root, 1, iter(edges[root]))]
        while path:
            node, place, targets = path[-1]
            for target in targets:
                if target < 0:
                    continue
                if not low[target]:
                    unfinished.append(target)
                    low[target] = len(unfinished)
                    path.append((target, len(unfinished), iter(edges[target])))
                    break
                if low[target] < low[node]:
                    low[node] = low[target]
            else:
                path.pop()
                if low[node] < place:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                    continue
                found.append(sorted(unfinished[place - 1 :]))
                del unfinished[place - 1 :]
                for member in found[-1]:
                    low[member] = finished
    return found[::-1]
