"""The syntax tree. Nodes compare by identity, so that they make cheap keys."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rulewright.diagnostics import Span, Text
from rulewright.dice.numbers import Scalar

FACE = "face"
"""The name that `explode` binds inside its `value`."""


@dataclass(frozen=True, eq=False)
class Node:
    """`start` and `end` are offsets into the formula's text."""

    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Literal(Node):
    value: Scalar


@dataclass(frozen=True, eq=False)
class Name(Node):
    name: str


@dataclass(frozen=True, eq=False)
class Dice(Node):
    """`3d6!`. `sides` is a formula, `F`, or digits such as `66`. `explosion` is empty, `!` or `!!`.

    Keeping, dropping and counting become calls of `highest`, `lowest`, `drop` and `count`.
    """

    count: int
    sides: Node | str
    explosion: str


@dataclass(frozen=True, eq=False)
class Of(Node):
    count: Node
    roll: Node


@dataclass(frozen=True, eq=False)
class Listing(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Range(Node):
    """An end is missing only in the faces that `cs>=8` counts."""

    low: Node | None
    high: Node | None


@dataclass(frozen=True, eq=False)
class Negate(Node):
    operand: Node


@dataclass(frozen=True, eq=False)
class Not(Node):
    operand: Node


@dataclass(frozen=True, eq=False)
class Arithmetic(Node):
    """Operators of one precedence, applied from left to right."""

    first: Node
    steps: tuple[tuple[str, Node], ...]


@dataclass(frozen=True, eq=False)
class Compare(Node):
    first: Node
    steps: tuple[tuple[str, Node], ...]


@dataclass(frozen=True, eq=False)
class Logic(Node):
    operator: str
    operands: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Cases(Node):
    """`if … then … else if … then … else …`"""

    branches: tuple[tuple[Node, Node], ...]
    otherwise: Node


@dataclass(frozen=True, eq=False)
class Let(Node):
    name: str
    value: Node
    body: Node


@dataclass(frozen=True, eq=False)
class Lookup(Node):
    """`table[keys].column`, or an entry of a named list."""

    table: str
    keys: tuple[Node, ...]
    column: Node | None


@dataclass(frozen=True, eq=False)
class Call(Node):
    name: str
    arguments: tuple[Node, ...]
    keywords: tuple[tuple[str, Node], ...] = ()


@dataclass(frozen=True, eq=False)
class Each(Node):
    """`sum`, `max` or `min` of `body for name in items`, or `best(name in items, by=body)`."""

    function: str
    name: str
    items: Node
    body: Node


@dataclass(frozen=True, eq=False)
class Formula:
    text: Text
    root: Node

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names that it uses and does not bind itself, in order of appearance."""
        return free_names(self.root)

    def part(self, node: Node) -> Formula:
        return Formula(self.text, node)

    def source(self, node: Node) -> str:
        return self.text[node.start : node.end]

    def span(self, node: Node) -> Span:
        return self.text.span_at(node.start)


def scoped_children(node: Node) -> list[tuple[Node, str | None]]:
    """A node's parts, each with the name that the node binds inside that part."""
    parts: tuple[Node | str | None, ...] = ()
    match node:
        case Let():
            return [(node.value, None), (node.body, node.name)]
        case Each():
            return [(node.items, None), (node.body, node.name)]
        case Call():
            return [(argument, None) for argument in node.arguments] + [
                (argument, FACE if (node.name, keyword) == ("explode", "value") else None)
                for keyword, argument in node.keywords
            ]
        case Dice():
            parts = (node.sides,)
        case Of():
            parts = (node.count, node.roll)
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
    return [(part, None) for part in parts if isinstance(part, Node)]


def children(node: Node) -> list[Node]:
    return [child for child, _ in scoped_children(node)]


def equalities(node: Node) -> list[tuple[Node, Node]]:
    """The two sides of each `==` and `!=` in a comparison."""
    if not isinstance(node, Compare):
        return []
    links = zip(children(node), node.steps, strict=False)
    return [(left, right) for left, (sign, right) in links if sign in ("==", "!=")]


def walk(node: Node) -> Iterator[Node]:
    """The node and everything under it, parents first."""
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += reversed(children(current))


def free_names(node: Node, *, indexed: bool = False) -> tuple[str, ...]:
    """With `indexed`, the names before square brackets too: a table's, or a list's."""
    if isinstance(node, Name):
        return (node.name,)
    found = [node.table] if indexed and isinstance(node, Lookup) else []
    for child, bound in scoped_children(node):
        found += [name for name in free_names(child, indexed=indexed) if name != bound]
    return tuple(dict.fromkeys(found))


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
