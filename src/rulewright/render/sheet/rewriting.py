"""Copies of a formula's syntax tree with some parts exchanged."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

from rulewright.formula.syntax import Name, Node, scoped_children

Exchange = Callable[[Node, frozenset[str]], Node | None]
"""Given a part and the names bound around it, what replaces it; `None` to look inside it."""


def rewrite(node: Node, exchange: Exchange, bound: frozenset[str] = frozenset()) -> Node:
    return exchange(node, bound) or rewrite_inside(node, exchange, bound)


def rewrite_inside(node: Node, exchange: Exchange, bound: frozenset[str] = frozenset()) -> Node:
    new = {
        child: rewrite(child, exchange, bound | {name} if name else bound)
        for child, name in scoped_children(node)
    }

    def swap(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(swap, value))
        return new[value] if isinstance(value, Node) else value

    return replace(node, **{field.name: swap(getattr(node, field.name)) for field in fields(node)})


def rename(node: Node, names: Mapping[str, str]) -> Node:
    """`node` with other words for some of its free names."""

    def exchange(part: Node, bound: frozenset[str]) -> Node | None:
        if isinstance(part, Name) and part.name in names and part.name not in bound:
            return replace(part, name=names[part.name])
        return None

    return rewrite(node, exchange)
