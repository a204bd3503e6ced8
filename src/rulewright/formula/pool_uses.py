"""Finds how a formula uses a named pool, so that rolls which it cannot tell apart are merged.

`let p = 30d10 in count(p, 10) - count(p, 1)` has 200 million different rolls but only 496 pairs of
counts. A name that is only ever added up needs no separate dice at all.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from rulewright.formula import syntax
from rulewright.formula.definitions import Mechanic
from rulewright.formula.signatures import (
    FUNCTIONS,
    KEEP_FUNCTIONS,
    POOL_FUNCTIONS,
    arguments,
    mechanic_arguments,
)
from rulewright.formula.syntax import (
    Call,
    Formula,
    FormulaNode,
    Let,
    Name,
    free_names,
    scoped_children,
)


@dataclass(frozen=True)
class Use:
    """One use of the name, such as `count(highest(p, 3), 6)`."""

    node: FormulaNode
    needs: frozenset[str] = frozenset()
    """The other names that its arguments use."""
    formula: Formula | None = None
    """The formula that `node` is in, if that is a mechanic which the pool was passed to."""


Uses = tuple[Use, ...] | None
"""All the uses of a name, or `None` if every die matters."""


def needs_dice(uses: Uses) -> bool:
    """Whether any use needs the separate dice, and not only their total."""
    return uses is None or any(not isinstance(use.node, Name) for use in uses)


def readable_without(uses: Uses, unbound: Collection[str]) -> Uses:
    """The uses, or `None` if any of them needs one of the `unbound` names."""
    if uses is None or any(not use.needs.isdisjoint(unbound) for use in uses):
        return None
    return uses


class UseFinder:
    def __init__(self, mechanics: Mapping[str, Mechanic]) -> None:
        self._mechanics = mechanics
        self._found: dict[tuple[FormulaNode, str, bool], Uses] = {}

    def uses(self, node: FormulaNode, name: str, pooled: bool) -> Uses:
        """The uses of `name` in `node`. With `pooled`, the node's result is wanted as a pool."""
        if (key := (node, name, pooled)) not in self._found:
            parts = list(self._parts(node, name, pooled))
            every = dict.fromkeys(use for part in parts for use in part or ())
            self._found[key] = None if None in parts else tuple(every)
        return self._found[key]

    def postponed(self, node: Let, pooled: bool) -> Let:
        """Move a pool's `let` inside those that follow it, if its uses need their names."""
        passed, body = [], node.body
        while self.uses(body, node.name, pooled) is None:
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
            and readable_without(self.uses(second.body, second.name, pooled), [first.name])
            is not None
        )

    def _parts(self, node: FormulaNode, name: str, pooled: bool) -> Iterator[Uses]:
        reads = isinstance(node, Call) and node.name in POOL_FUNCTIONS
        if (needs := _other_names(node, name, reads)) is not None:
            yield None if pooled and not reads else (Use(node, needs),)
        elif isinstance(node, Call) and node.name not in FUNCTIONS:
            yield from self._passed(node, name, pooled)
        else:
            if isinstance(node, syntax.Lookup) and node.table == name:
                yield None
            pools = self._pooled_children(node, pooled)
            for child, bound in scoped_children(node):
                if bound != name:
                    yield readable_without(
                        self.uses(child, name, child in pools), [bound] if bound else []
                    )

    def _pooled_children(self, node: FormulaNode, pooled: bool) -> list[FormulaNode]:
        match node:
            case Call() if node.name in KEEP_FUNCTIONS | POOL_FUNCTIONS:
                return [arguments(node)["pool"]]
            case Call(name="join"):
                return list(node.arguments)
            case syntax.Each():
                return [node.items]
            case syntax.Cases() if pooled:
                return [node.otherwise, *(result for _, result in node.branches)]
            case Let():
                kept = needs_dice(self.uses(node.body, node.name, pooled))
                return [node.value] * kept + [node.body] * pooled
        return []

    def _passed(self, call: Call, name: str, pooled: bool) -> Iterator[Uses]:
        mechanic = self._mechanics[call.name]
        names = [parameter.name for parameter in mechanic.parameters]
        for parameter, given in zip(names, mechanic_arguments(mechanic, call), strict=True):
            inner = self.uses(mechanic.body.root, parameter, pooled)
            portable = readable_without(inner, names)
            if isinstance(given, Name) and given.name == name and portable is not None:
                yield tuple(
                    replace(use, needs=frozenset(), formula=use.formula or mechanic.body)
                    for use in portable
                )
            else:
                yield self.uses(given, name, needs_dice(inner))


def _other_names(node: FormulaNode, name: str, reads: bool) -> frozenset[str] | None:
    """The names in the arguments of nested calls around `name`, as `k` in `highest(name, k)`.

    `None` if the node is not `name` inside any number of such calls.
    """
    if isinstance(node, Name) and node.name == name:
        return frozenset()
    if not isinstance(node, Call) or not (reads or node.name in KEEP_FUNCTIONS):
        return None
    given = arguments(node)
    inner = _other_names(given.pop("pool"), name, reads=False)
    own = {found for part in given.values() for found in free_names(part, indexed=True)}
    return None if inner is None or name in own else inner | own
