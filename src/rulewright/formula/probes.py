"""Finds what a formula asks of a named roll, so that only those answers need be told apart.

`let p = 30d10 in count(p, 10) - count(p, 1)` has 200 million different rolls but only 496 pairs
of counts. A name that is only ever added up needs no separate dice at all.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from rulewright.formula import syntax
from rulewright.formula.definitions import Mechanic
from rulewright.formula.signatures import FUNCTIONS, KEEPERS, READERS, arguments, mechanic_arguments
from rulewright.formula.syntax import Call, Formula, Let, Name, Node, free_names, scoped_children


@dataclass(frozen=True)
class Probe:
    """One use of the name, such as `count(highest(p, 3), 6)`."""

    node: Node
    needs: frozenset[str] = frozenset()
    """The other names that its arguments use."""
    formula: Formula | None = None
    """Set if it lies in a mechanic that the pool was passed to."""


Probes = tuple[Probe, ...] | None
"""`None` when every die matters."""


def needs_dice(probes: Probes) -> bool:
    return probes is None or any(not isinstance(probe.node, Name) for probe in probes)


def before(probes: Probes, unbound: Collection[str]) -> Probes:
    """The probes, if they can be read before these names have values."""
    if probes is None or any(not probe.needs.isdisjoint(unbound) for probe in probes):
        return None
    return probes


class Prober:
    def __init__(self, mechanics: Mapping[str, Mechanic]) -> None:
        self._mechanics = mechanics
        self._found: dict[tuple[Node, str, bool], Probes] = {}

    def probes(self, node: Node, name: str, pooled: bool) -> Probes:
        """`pooled` says whether the node's own result is wanted as a pool."""
        if (key := (node, name, pooled)) not in self._found:
            parts = list(self._parts(node, name, pooled))
            every = dict.fromkeys(probe for part in parts for probe in part or ())
            self._found[key] = None if None in parts else tuple(every)
        return self._found[key]

    def postponed(self, node: Let, pooled: bool) -> Let:
        """Moves a pool's `let` past those that follow, if what is asked of it depends on them."""
        passed, body = [], node.body
        while self.probes(body, node.name, pooled) is None:
            if not isinstance(body, Let) or not self._commute(node, body, pooled):
                return node
            passed.append(body)
            body = body.body
        moved = replace(node, body=body) if passed else node
        for outer in reversed(passed):
            moved = replace(outer, body=moved)
        return moved

    def _commute(self, first: Let, second: Let, pooled: bool) -> bool:
        return (
            first.name not in (second.name, *free_names(second.value, indexed=True))
            and second.name not in free_names(first.value, indexed=True)
            and before(self.probes(second.body, second.name, pooled), [first.name]) is not None
        )

    def _parts(self, node: Node, name: str, pooled: bool) -> Iterator[Probes]:
        reads = isinstance(node, Call) and node.name in READERS
        if (needs := _needs(node, name, reads)) is not None:
            yield None if pooled and not reads else (Probe(node, needs),)
        elif isinstance(node, Call) and node.name not in FUNCTIONS:
            yield from self._passed(node, name, pooled)
        else:
            if isinstance(node, syntax.Lookup) and node.table == name:
                yield None
            pools = self._pooled_children(node, pooled)
            for child, bound in scoped_children(node):
                if bound != name:
                    yield before(self.probes(child, name, child in pools), [bound] if bound else [])

    def _pooled_children(self, node: Node, pooled: bool) -> list[Node]:
        match node:
            case Call() if node.name in KEEPERS | READERS:
                return [arguments(node)["pool"]]
            case Call(name="join"):
                return list(node.arguments)
            case syntax.Each():
                return [node.items]
            case syntax.Cases() if pooled:
                return [node.otherwise, *(result for _, result in node.branches)]
            case Let():
                kept = needs_dice(self.probes(node.body, node.name, pooled))
                return [node.value] * kept + [node.body] * pooled
        return []

    def _passed(self, call: Call, name: str, pooled: bool) -> Iterator[Probes]:
        mechanic = self._mechanics[call.name]
        names = [parameter.name for parameter in mechanic.parameters]
        for parameter, given in zip(names, mechanic_arguments(mechanic, call), strict=True):
            inner = self.probes(mechanic.body.root, parameter, pooled)
            portable = before(inner, names)
            if isinstance(given, Name) and given.name == name and portable is not None:
                yield tuple(
                    replace(probe, needs=frozenset(), formula=probe.formula or mechanic.body)
                    for probe in portable
                )
            else:
                yield self.probes(given, name, needs_dice(inner))


def _needs(node: Node, name: str, reads: bool) -> frozenset[str] | None:
    """If the node is the name under any number of keeps and drops, the names those use."""
    if isinstance(node, Name) and node.name == name:
        return frozenset()
    if not isinstance(node, Call) or not (reads or node.name in KEEPERS):
        return None
    given = arguments(node)
    inner = _needs(given.pop("pool"), name, reads=False)
    own = {found for part in given.values() for found in free_names(part, indexed=True)}
    return None if inner is None or name in own else inner | own
