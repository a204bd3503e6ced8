"""Finds how a formula uses a named pool, so that rolls which it cannot tell apart are merged.

`let p = 30d10 in count(p, 10) - count(p, 1)` has 200 million different rolls but only 496 pairs of
counts. A name that is only ever added up needs no separate dice at all.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from rulewright.formula import syntax
from rulewright.formula.definitions import Mechanic
from rulewright.formula.fixpoint import Fixpoint
from rulewright.formula.signatures import (
    KEEP_FUNCTIONS,
    LIST_FUNCTIONS,
    POOL_FUNCTIONS,
    arguments,
    is_builtin,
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
    name: str
    needs: frozenset[str] = frozenset()
    """The other names that its arguments use."""
    formula: Formula | None = None
    """The formula that `node` is in, if that is a mechanic which the pool was passed to."""
    counts_ties: bool = False
    """Whether `node` is `highest(p)` or `lowest(p)`, and the dice that equal it are counted."""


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
    def __init__(self, mechanics: Mapping[str, Mechanic], recursive: Collection[Mechanic]) -> None:
        self._mechanics, self._recursive = mechanics, recursive
        self._found = Fixpoint()

    def uses(self, node: FormulaNode, name: str, pooled: bool) -> Uses:
        """The uses of `name` in `node`. With `pooled`, the node's result is wanted as a pool."""
        none: Uses = ()
        if isinstance(node, syntax.Literal) or (isinstance(node, Name) and node.name != name):
            return none
        key = node, name, pooled
        return self._found.answer(key, none, partial(self._uses, *key))

    def _uses(self, node: FormulaNode, name: str, pooled: bool) -> Uses:
        parts = list(self._parts(node, name, pooled))
        every = dict.fromkeys(use for part in parts for use in part or ())
        return None if None in parts else tuple(every)

    def of_parameter(self, mechanic: Mechanic, name: str, pooled: bool) -> Uses:
        """A chain's state is its arguments, so there a pool is kept whole or added up."""
        uses = self.uses(mechanic.body.root, name, pooled)
        if mechanic in self._recursive:
            return None if needs_dice(uses) else ()
        return uses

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
            yield None if pooled and not reads else (Use(node, name, needs),)
        elif (face := _counted_face(node, name)) and _is_end_of(face, name):
            yield (Use(face, name, counts_ties=True),)
        elif isinstance(node, Call) and not is_builtin(node, self._mechanics):
            yield from self._passed(node, name, pooled)
        elif isinstance(node, syntax.Each) and self._goes_face_by_face(node, name):
            yield (Use(node, name, frozenset(free_names(node, indexed=True)) - {name}),)
        elif isinstance(node, syntax.Lookup) and node.table == name:
            yield None
        else:
            yield from self._in_children(node, name, pooled)

    def _in_children(self, node: FormulaNode, name: str, pooled: bool) -> Iterator[Uses]:
        pools = self._pooled_children(node, pooled)
        terms = [term for _, term in column_terms(node, name)]
        if terms:
            yield (Use(node, name),)
        for child, bound in scoped_children(node):
            if bound != name and child not in terms:
                uses = self.uses(child, name, child in pools)
                if uses and bound and isinstance(node, Let) and _is_end_of(node.value, name):
                    ties = Use(node.value, name, counts_ties=True)
                    uses = tuple(ties if _counts(use, name, bound) else use for use in uses)
                yield readable_without(uses, [bound] if bound else [])

    def _goes_face_by_face(self, loop: syntax.Each, name: str) -> bool:
        """Whether all that a loop needs of the pool, at each turn, is how many dice show a face."""
        if loop.function == "list" or loop.name == name:
            return False
        inside = [self.uses(part, name, False) for part, bound in scoped_children(loop) if bound]
        uses = [use for part in inside for use in part or ()]
        if None in inside or not all(_counts(use, name, loop.name) for use in uses):
            return False
        if len({counted_column(use.node) for use in uses}) > 1:
            return False
        if name not in free_names(loop.items, indexed=True):
            return bool(uses)
        is_part = _other_names(loop.items, name, reads=False) is not None
        is_whole = isinstance(loop.items, Name) and not any(counted_column(u.node) for u in uses)
        return is_part and loop.function != "best" and (not uses or is_whole)

    def _pooled_children(self, node: FormulaNode, pooled: bool) -> list[FormulaNode]:
        match node:
            case Call() if node.name in KEEP_FUNCTIONS | POOL_FUNCTIONS:
                return [arguments(node)["pool"]]
            case Call(name="join" | "pairs_won"):
                return syntax.children(node)
            case Call(name="given"):
                return [arguments(node)["result"]] * pooled
            case Call() if node.name in LIST_FUNCTIONS or node.name == "draw":
                given = arguments(node)
                return [given[word] for word in ("list", "entries", "deck") if word in given]
            case syntax.ColumnOf():
                return [node.pool]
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
            inner = self.of_parameter(mechanic, parameter, pooled)
            portable = None if mechanic in self._recursive else readable_without(inner, names)
            if isinstance(given, Name) and given.name == name and portable is not None:
                yield tuple(
                    replace(use, needs=frozenset(), formula=use.formula or mechanic.body)
                    for use in portable
                )
            else:
                yield self.uses(given, name, needs_dice(inner))


def column_terms(node: FormulaNode, name: str) -> list[tuple[str, syntax.ColumnOf]]:
    """The terms of a sum such as `p.success - p.failure` that are columns of the name."""
    if not isinstance(node, syntax.Arithmetic) or node.steps[0][0] not in "+-":
        return []
    return [
        (sign, term)
        for sign, term in (("+", node.first), *node.steps)
        if isinstance(term, syntax.ColumnOf) and _is_name(term.pool, name)
    ]


def only_reads(node: FormulaNode, name: str) -> bool:
    """Whether a node is like `count(highest(name, 3), 6)`: it rolls nothing, and uses no more."""
    if isinstance(node, syntax.Name):
        return node.name == name
    if not isinstance(node, syntax.Call) or node.name not in KEEP_FUNCTIONS | POOL_FUNCTIONS:
        return False
    given = arguments(node)
    pool, face = given.pop("pool"), given.get("face")
    ends = syntax.children(face) if isinstance(face, syntax.Range) else given.values()
    are_fixed = all(isinstance(part, syntax.Literal) for part in ends)
    return are_fixed and only_reads(pool, name)


def _is_name(node: FormulaNode, name: str) -> bool:
    return isinstance(node, Name) and node.name == name


def _counted_face(node: FormulaNode, name: str) -> FormulaNode | None:
    """The face, if the node is `count(name, face)` or `count(name.column, face)`."""
    if not isinstance(node, Call) or node.name != "count":
        return None
    pool = arguments(node)["pool"]
    is_of_name = _is_name(pool.pool if isinstance(pool, syntax.ColumnOf) else pool, name)
    return arguments(node)["face"] if is_of_name else None


def counted_column(count: FormulaNode) -> str | None:
    """The column in a call of `count`, if it has one."""
    pool = arguments(count)["pool"] if isinstance(count, Call) else None
    return pool.column if isinstance(pool, syntax.ColumnOf) else None


def _counts(use: Use, name: str, face_name: str) -> bool:
    face = None if use.formula else _counted_face(use.node, name)
    return face is not None and _is_name(face, face_name)


def _is_end_of(node: FormulaNode, name: str) -> bool:
    """Whether the node is `highest(name)` or `lowest(name)`."""
    match node:
        case Call(name="highest" | "lowest", arguments=(pool,), keywords=()):
            return _is_name(pool, name)
    return False


def _other_names(node: FormulaNode, name: str, reads: bool) -> frozenset[str] | None:
    """The names in the arguments of nested calls around `name`, as `k` in `highest(name, k)`.

    `None` if the node is not `name` inside any number of such calls.
    """
    if _is_name(node.pool if isinstance(node, syntax.ColumnOf) else node, name):
        return frozenset()
    if not isinstance(node, Call) or not (reads or node.name in KEEP_FUNCTIONS):
        return None
    given = arguments(node)
    inner = _other_names(given.pop("pool"), name, reads=False)
    own = {found for part in given.values() for found in free_names(part, indexed=True)}
    return None if inner is None or name in own else inner | own
