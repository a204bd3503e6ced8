"""Copies a formula's syntax tree with some of its nodes replaced."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

from rulewright.formula.syntax import FormulaNode, Name, scoped_children

Replacer = Callable[[FormulaNode, frozenset[str]], FormulaNode | None]
"""Given a node and the names bound around it, returns its replacement, or `None` to descend."""


def rewrite(
    node: FormulaNode, replacer: Replacer, bound: frozenset[str] = frozenset()
) -> FormulaNode:
    return replacer(node, bound) or rewrite_children(node, replacer, bound)


def rewrite_children(
    node: FormulaNode, replacer: Replacer, bound: frozenset[str] = frozenset()
) -> FormulaNode:
    new = {
        child: rewrite(child, replacer, bound | {name} if name else bound)
        for child, name in scoped_children(node)
    }

    def swap(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(swap, value))
        return new[value] if isinstance(value, FormulaNode) else value

    return replace(node, **{field.name: swap(getattr(node, field.name)) for field in fields(node)})


def rename(node: FormulaNode, names: Mapping[str, str]) -> FormulaNode:
    """A copy of `node` with its free names mapped through `names`."""

    def replacer(part: FormulaNode, bound: frozenset[str]) -> FormulaNode | None:
        if isinstance(part, Name) and part.name in names and part.name not in bound:
            return replace(part, name=names[part.name])
        return None

    return rewrite(node, replacer)
