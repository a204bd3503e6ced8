"""The syntax tree. Nodes compare by identity, so that they make cheap keys."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rulewright.diagnostics import Span, Text
from rulewright.dice.numbers import Scalar

MAX_NESTING = 100
FACE = "face"
"""The name that `explode` binds inside its `value`."""


@dataclass(frozen=True, eq=False)
class FormulaNode:
    """`start` and `end` are offsets into the formula's text."""

    start: int
    end: int

    # The checks and the compiler ask for these many times over.
    @cached_property
    def _scoped_children(self) -> list[tuple[FormulaNode, str | None]]:
        return _find_scoped_children(self)

    @cached_property
    def _free_names(self) -> dict[bool, tuple[str, ...]]:
        return {}


@dataclass(frozen=True, eq=False)
class Literal(FormulaNode):
    value: Scalar


@dataclass(frozen=True, eq=False)
class Name(FormulaNode):
    name: str


@dataclass(frozen=True, eq=False)
class Dice(FormulaNode):
    """`3d6!`. `sides` is a formula, `F`, or digits such as `66`.

    `explosion` is empty, `!`, `!!` or `!p`. `rerolled` has the ends of the faces that are rolled
    again, and whether that is only once. Keeping, dropping and counting become calls of `highest`,
    `lowest`, `drop` and `count`.
    """

    count: int
    sides: FormulaNode | str
    explosion: str
    rerolled: tuple[int | None, int | None, bool] | None = None


@dataclass(frozen=True, eq=False)
class Of(FormulaNode):
    """`n of d6`: a pool of `count` separate rolls."""

    count: FormulaNode
    roll: FormulaNode


@dataclass(frozen=True, eq=False)
class Listing(FormulaNode):
    """A list in square brackets."""

    items: tuple[FormulaNode, ...]


@dataclass(frozen=True, eq=False)
class Range(FormulaNode):
    """An end is missing only in the faces that `cs>=8` counts."""

    low: FormulaNode | None
    high: FormulaNode | None


@dataclass(frozen=True, eq=False)
class Negate(FormulaNode):
    operand: FormulaNode


@dataclass(frozen=True, eq=False)
class Not(FormulaNode):
    operand: FormulaNode


@dataclass(frozen=True, eq=False)
class Arithmetic(FormulaNode):
    """Operators of one precedence, applied from left to right."""

    first: FormulaNode
    steps: tuple[tuple[str, FormulaNode], ...]


@dataclass(frozen=True, eq=False)
class Compare(FormulaNode):
    first: FormulaNode
    steps: tuple[tuple[str, FormulaNode], ...]


@dataclass(frozen=True, eq=False)
class Logic(FormulaNode):
    operator: str
    operands: tuple[FormulaNode, ...]


@dataclass(frozen=True, eq=False)
class Cases(FormulaNode):
    """`if … then … else if … then … else …`"""

    branches: tuple[tuple[FormulaNode, FormulaNode], ...]
    otherwise: FormulaNode


@dataclass(frozen=True, eq=False)
class Let(FormulaNode):
    name: str
    value: FormulaNode
    body: FormulaNode


@dataclass(frozen=True, eq=False)
class Lookup(FormulaNode):
    """`table[keys].column`, or an entry of a named list."""

    table: str
    keys: tuple[FormulaNode, ...]
    column: FormulaNode | None


@dataclass(frozen=True, eq=False)
class ColumnOf(FormulaNode):
    """`pool.column`, where the pool is of table rows."""

    pool: FormulaNode
    column: str


@dataclass(frozen=True, eq=False)
class Call(FormulaNode):
    name: str
    arguments: tuple[FormulaNode, ...]
    keywords: tuple[tuple[str, FormulaNode], ...] = ()


@dataclass(frozen=True, eq=False)
class Each(FormulaNode):
    """`sum`, `max`, `min` or `list` of `body for name in items if condition`.

    `best(name in items, by=body)` is one too. A sum's condition is part of its body.
    """

    function: str
    name: str
    items: FormulaNode
    body: FormulaNode
    condition: FormulaNode | None = None


@dataclass(frozen=True, eq=False)
class Formula:
    text: Text
    root: FormulaNode

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names that it uses and does not bind itself, in order of appearance."""
        return free_names(self.root)

    def part(self, node: FormulaNode) -> Formula:
        return Formula(self.text, node)

    def source(self, node: FormulaNode) -> str:
        return self.text[node.start : node.end]

    def span(self, node: FormulaNode) -> Span:
        return self.text.span_at(node.start)


def scoped_children(node: FormulaNode) -> list[tuple[FormulaNode, str | None]]:
    """A node's parts, each with the name that the node binds inside that part."""
    return node._scoped_children


def _find_scoped_children(node: FormulaNode) -> list[tuple[FormulaNode, str | None]]:
    parts: tuple[FormulaNode | str | None, ...] = ()
    match node:
        case Let():
            return [(node.value, None), (node.body, node.name)]
        case Each():
            inside = filter(None, (node.body, node.condition))
            return [(node.items, None), *((part, node.name) for part in inside)]
        case Call():
            return [(argument, None) for argument in node.arguments] + [
                (argument, FACE if (node.name, keyword) == ("explode", "value") else None)
                for keyword, argument in node.keywords
            ]
        case Dice():
            parts = (node.sides,)
        case Of():
            parts = (node.count, node.roll)
        case ColumnOf():
            parts = (node.pool,)
        case Listing():
            parts = node.items
        case Range():
            parts = (node.low, node.high)
        case Negate() | Not():
            parts = (node.operand,)
        case Arithmetic() | Compare():
            parts = (node.first, *(operand for _, operand in node.steps))
        case Logic():
            parts = node.operands
        case Cases():
            parts = (*(part for branch in node.branches for part in branch), node.otherwise)
        case Lookup():
            parts = (*node.keys, node.column)
    return [(part, None) for part in parts if isinstance(part, FormulaNode)]


def children(node: FormulaNode) -> list[FormulaNode]:
    return [child for child, _ in scoped_children(node)]


def equalities(node: FormulaNode) -> list[tuple[FormulaNode, FormulaNode]]:
    """The two sides of each `==` and `!=` in a comparison."""
    if not isinstance(node, Compare):
        return []
    links = zip(children(node), node.steps, strict=False)
    return [(left, right) for left, (sign, right) in links if sign in ("==", "!=")]


def walk(node: FormulaNode) -> Iterator[FormulaNode]:
    """The node and everything under it, parents first."""
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += reversed(children(current))


def free_names(node: FormulaNode, *, indexed: bool = False) -> tuple[str, ...]:
    """The names that a node uses and does not bind. With `indexed`, tables and lists too."""
    if isinstance(node, Name):
        return (node.name,)
    if (known := node._free_names.get(indexed)) is None:
        found = [node.table] if indexed and isinstance(node, Lookup) else []
        for child, bound in scoped_children(node):
            found += [name for name in free_names(child, indexed=indexed) if name != bound]
        known = node._free_names[indexed] = tuple(dict.fromkeys(found))
    return known


def mentions(formula: Formula) -> Iterator[str]:
    """Every name in a formula that a book might define."""
    for node in walk(formula.root):
        if isinstance(node, Name | Call):
            yield node.name
        elif isinstance(node, Lookup):
            yield node.table


def as_call(use: Name | Call) -> Call:
    """A mechanic's bare name is a call with no arguments."""
    return use if isinstance(use, Call) else Call(use.start, use.end, use.name, ())
