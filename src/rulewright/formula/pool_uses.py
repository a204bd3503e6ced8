"""Finds how a formula uses a named pool, so that rolls which it cannot tell apart are merged.

`let p = 30d10 in count(p, 10) - count(p, 1)` has 200 million different rolls but only 496 pairs of
counts. The name is then given just those answers, and each use looks its own up. A name that is
only ever added up needs no separate dice at all.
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

_READINGS = KEEP_FUNCTIONS | POOL_FUNCTIONS | {"pairs_won"}


@dataclass(frozen=True)
class Use:
    """One use of the name, such as `count(highest(p, 3), 6)`."""

    node: FormulaNode
    name: str
    needs: frozenset[str] = frozenset()
    """The other names that its arguments use."""
    formula: Formula | None = None
    """The formula that `node` is in, if that is a mechanic which the pool was passed to."""
    is_pooled: bool = False
    """Whether the answer is the dice that `node` keeps, and not their total."""
    tied_with: str | None = None
    """`highest` or `lowest`, if `node` counts the dice that equal that die."""
    terms: tuple[tuple[int, str], ...] | None = None
    """For a column in a sum of columns, those that it answers for, each times 1 or -1."""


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
        if name not in free_names(node, indexed=True):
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
        if isinstance(node, Name):
            yield None if pooled else (Use(node, name),)
        elif isinstance(node, syntax.Each) and self._goes_face_by_face(node, name):
            yield (Use(node, name, _names_besides(node, name)),)
        elif _reads_part_of(node, name):
            yield (Use(node, name, _names_besides(node, name), is_pooled=pooled and not reads),)
        elif (face := counted_face(node, name)) and (end := _end_of(face, name)):
            yield (Use(node, name, tied_with=end),)
        elif isinstance(node, Call) and not is_builtin(node, self._mechanics):
            yield from self._passed(node, name, pooled)
        elif _pairs_off(node, name):
            yield (Use(node, name, _names_besides(node, name)),)
        elif isinstance(node, syntax.Lookup) and node.table == name:
            yield None
        else:
            yield from self._in_children(node, name, pooled)

    def _in_children(self, node: FormulaNode, name: str, pooled: bool) -> Iterator[Uses]:
        pools, terms = self._pooled_children(node, pooled), _column_terms(node, name)
        yield tuple(terms.values())
        for child, bound in scoped_children(node):
            if bound == name or child in terms:
                continue
            uses = self.uses(child, name, child in pools)
            if uses and bound and isinstance(node, Let) and (end := _end_of(node.value, name)):
                uses = tuple(
                    Use(use.node, name, tied_with=end) if counts(use, bound) else use
                    for use in uses
                )
            if uses and bound and isinstance(node, syntax.Each) and name in free_names(node.items):
                # Listing the dice for the loop costs as much as listing them all.
                uses = None
            yield readable_without(uses, [bound] if bound else [])

    def in_loop(self, loop: syntax.Each, name: str) -> Uses:
        """The uses of `name` at each turn of a loop."""
        inside = [self.uses(part, name, False) for part, bound in scoped_children(loop) if bound]
        return None if None in inside else tuple(use for part in inside for use in part or ())

    def _goes_face_by_face(self, loop: syntax.Each, name: str) -> bool:
        """Whether all that a loop needs of the pool, at each turn, is how many dice show faces."""
        if loop.name == name or (uses := self.in_loop(loop, name)) is None:
            return False
        columns = {counted_column(use.node) for use in uses}
        if name not in free_names(loop.items, indexed=True):
            are_counts = all(_is_plain_count(use) for use in uses) and len(columns) == 1
            return (
                loop.function != "list" and are_counts and any(loop.name in u.needs for u in uses)
            )
        if not uses:
            return _is_part_of(loop.items, name) and loop.function != "best"
        are_own = columns == {None} and all(counts(use, loop.name) for use in uses)
        return are_own and isinstance(loop.items, Name) and loop.function not in ("best", "list")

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
        pairs = zip(mechanic.parameters, mechanic_arguments(mechanic, call), strict=True)
        for parameter, given in pairs:
            inner = self.of_parameter(mechanic, parameter.name, pooled)
            is_passed_on = mechanic not in self._recursive and not parameter.as_roll
            portable = readable_without(inner, names) if is_passed_on else None
            if isinstance(given, Name) and given.name == name and portable is not None:
                yield tuple(
                    replace(use, needs=frozenset(), formula=use.formula or mechanic.body)
                    for use in portable
                )
            else:
                yield self.uses(given, name, needs_dice(inner))


def _column_terms(node: FormulaNode, name: str) -> dict[FormulaNode, Use]:
    """The columns in a sum such as `p.success - p.failure`, which is one question and not two.

    The first of them answers for all, and the others are 0.
    """
    if not isinstance(node, syntax.Arithmetic) or node.steps[0][0] not in "+-":
        return {}
    found = [
        (1 if sign == "+" else -1, term)
        for sign, term in (("+", node.first), *node.steps)
        if isinstance(term, syntax.ColumnOf) and _is_name(term.pool, name)
    ]
    terms = tuple((sign * found[0][0], term.column) for sign, term in found)
    return {term: Use(term, name, terms=() if at else terms) for at, (_, term) in enumerate(found)}


def is_reading(node: FormulaNode) -> bool:
    """Whether a node is of a kind that may be a use of a named pool. Loops and names may too."""
    if isinstance(node, Call):
        return node.name in _READINGS
    return isinstance(node, syntax.ColumnOf)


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


def counted_face(node: FormulaNode, name: str) -> FormulaNode | None:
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


def _is_plain_count(use: Use) -> bool:
    return not use.formula and not use.tied_with and counted_face(use.node, use.name) is not None


def counts(use: Use, face_name: str) -> bool:
    """Whether a use is `count(pool, face_name)`."""
    face = counted_face(use.node, use.name) if _is_plain_count(use) else None
    return face is not None and _is_name(face, face_name)


def _end_of(node: FormulaNode, name: str) -> str | None:
    """The function, if the node is `highest(name)` or `lowest(name)`."""
    match node:
        case Call(name="highest" | "lowest", arguments=(pool,), keywords=()):
            return node.name if _is_name(pool, name) else None
    return None


def _pairs_off(node: FormulaNode, name: str) -> bool:
    """Whether the node is `pairs_won` of `name` and another name."""
    match node:
        case Call(name="pairs_won", arguments=(Name(name=first), Name(name=second))):
            return (first == name) != (second == name)
    return False


def _names_besides(node: FormulaNode, name: str) -> frozenset[str]:
    return frozenset(free_names(node, indexed=True)) - {name}


def _other_arguments(node: FormulaNode) -> list[FormulaNode]:
    """The arguments of a function of a pool, besides the pool."""
    if not isinstance(node, Call):
        return []
    return [part for word, part in arguments(node).items() if word != "pool"]


def _reads_part_of(node: FormulaNode, name: str) -> bool:
    if isinstance(node, Call) and node.name in POOL_FUNCTIONS:
        is_apart = all(name not in free_names(n, indexed=True) for n in _other_arguments(node))
        return is_apart and _is_part_of(arguments(node)["pool"], name)
    return not isinstance(node, syntax.Each) and _is_part_of(node, name)


def _is_part_of(node: FormulaNode, name: str, may_vary: bool = True) -> bool:
    """Whether a node takes some of the dice of `name`, as `highest(name.rank, k)` does.

    A list such as `[k for k in name if k > 1]` varies in size. Only `highest` may be applied to
    it, as the lowest dice of such a list are not known until its size is.
    """
    match node:
        case syntax.ColumnOf() | Name():
            return _is_name(getattr(node, "pool", node), name)
        case Call() if node.name in KEEP_FUNCTIONS:
            inner, others = arguments(node)["pool"], _other_arguments(node)
            is_part = _is_part_of(inner, name, may_vary and node.name == "highest")
        case syntax.Each(function="list", items=Name() | syntax.ColumnOf()) if may_vary:
            others = [part for part, bound in scoped_children(node) if bound not in (None, name)]
            is_part = _is_part_of(node.items, name)
        case _:
            return False
    return is_part and not any(name in free_names(part, indexed=True) for part in others)
