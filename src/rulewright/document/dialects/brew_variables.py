"""A brew's variables: `[name]: value` and `$[name](value)` set one, and `$[name]` prints it."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rulewright.document.dialects.dialect import Reading
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.document.markdown.boxes import is_for_gm
from rulewright.document.markdown.leaks import public_blocks

MAX_DEPTH, MAX_LENGTH = 10, 20_000

_DEFINITION = re.compile(r"[$!]?\[([^\[\]^][^\[\]]*)\]:(?!\() *(.*)")
_USE = re.compile(
    r"""`[^`]*` | \\.  # Code and escapes are passed over.
      | \$\[(?P<name>[^\[\]]+)\]
        (?:(?P<quiet>:)?\((?P<value>(?:[^()]|\([^()]*\))*)\))?""",
    re.VERBOSE,
)
_OPERATIONS: dict[Any, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
}


def fill_in_variables(root: MarkdownBlock, reading: Reading) -> None:
    """A name has the value that was last set above it, or else the last one of all."""
    if any("$[" in line or "]:" in line for line in reading.expansion.lines):
        _Variables({}, reading).fill(root)


@dataclass
class _Variables:
    values: dict[str, str]
    reading: Reading

    def fill(self, container: MarkdownBlock) -> None:
        """What a box for the GM sets is known only inside it."""
        kinds = self.reading.settings.kinds
        blocks = [b for b in public_blocks(container, kinds) if b.kind not in ("fence", "code")]
        self.values = dict(pair for block in blocks for pair in _set_in(block)) | self.values
        for block in blocks:
            if is_for_gm(block, kinds):
                _Variables(dict(self.values), self.reading).fill(block)
            elif block.lines:
                self._fill_block(block)

    def _fill_block(self, block: MarkdownBlock) -> None:
        printed, definitions = _parts_of(block)
        self.reading.syntax.extend((block.first, line) for line in block.lines[len(printed) :])
        block.lines = [self._filled(line, block.first, depth=0) for line in printed]
        for name, value in definitions:
            self.values[name] = self._filled(value, block.first, depth=1)

    def _filled(self, text: str, line: int, depth: int) -> str:
        def value(found: re.Match[str]) -> str:
            if not found["name"]:
                return found[0]
            self.reading.syntax.append((line, found[0]))
            if found["value"] is not None:
                self.values[found["name"]] = self._filled(found["value"], line, depth + 1)
            return "" if found["quiet"] else self._value(found["name"], line, depth)

        return _USE.sub(value, text) if "$[" in text else text

    def _value(self, name: str, line: int, depth: int) -> str:
        if name in self.values and depth < MAX_DEPTH and len(self.values[name]) < MAX_LENGTH:
            typed, self.values[name] = self.values[name], ""
            self.values[name] = self._filled(typed, line, depth + 1)
            return self.values[name]
        try:
            typed = " ".join(name.split())
            signed = re.fullmatch(r"signed(\([^()]*\))", typed)
            formula = ast.parse(signed[1] if signed else typed, mode="eval")
            number = self._number(formula.body, line, depth)
            shown = int(number) if number.denominator == 1 else float(number)
            return f"{shown:+}" if signed else str(shown)
        except (SyntaxError, ValueError, ArithmeticError, KeyError, TypeError, RecursionError):
            # Footers hold the page's number, and are replaced by ours.
            if "HB_pageNumber" not in name:
                hint = "set it on a line of its own, as `[name]: value`"
                self.reading.cannot_print(f"the variable `{name[:40]}`", line, name, hint)
            return ""

    def _number(self, node: ast.expr, line: int, depth: int) -> Fraction:
        parts = [self._number(n, line, depth) for n in _operands(node)]
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) < 1e15:
                return Fraction(str(number))
            case ast.Name() if node.id in self.values:
                typed = self._value(node.id, line, depth)
                return Fraction(typed if re.fullmatch(r" *[+-]?[\d.]{1,30} *", typed) else "")
            case ast.UnaryOp(op=ast.USub()):
                return -parts[0]
            case ast.BinOp():
                return Fraction(_OPERATIONS[type(node.op)](*parts))
            case ast.Call(func=ast.Name(id=name)):
                return Fraction(_OPERATIONS[name](*parts))
        raise ValueError(node)


def _operands(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.Call):
        return node.args
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]


def _parts_of(block: MarkdownBlock) -> tuple[list[str], list[tuple[str, str]]]:
    """The lines that print, then each name and its value, which may run on for several lines."""
    printed: list[str] = []
    values: list[tuple[str, list[str]]] = []
    for line in block.lines:
        if block.kind == "paragraph" and (found := _DEFINITION.fullmatch(line)):
            values.append((found[1], [found[2]]))
        else:
            (values[-1][1] if values else printed).append(line)
    return printed, [(name, " ".join(lines).strip()) for name, lines in values]


def _set_in(block: MarkdownBlock) -> Iterable[tuple[str, str]]:
    yield from ((each.label, each.target.address) for each in block.definitions)
    for line in block.lines:
        uses = (use for use in _USE.finditer(line) if use["value"] is not None)
        yield from ((use["name"], use["value"]) for use in uses)
    yield from _parts_of(block)[1]
