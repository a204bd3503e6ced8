"""Finds comparisons with a label that can never hold, and so would quietly be false."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher, get_close_matches

from rulewright.diagnostics import Diagnostic, did_you_mean
from rulewright.formula import syntax
from rulewright.formula.kinds import Kind, Trait, is_numeral
from rulewright.formula.signatures import arguments
from rulewright.formula.syntax import Call, Formula, FormulaNode, Literal, walk

_DICE = re.compile(r"[0-9]*[dD][0-9]")
_MISSPELT = 0.8
_MISSPELT_ARGUMENT = 0.85
_TEXT_HINT = (
    "to use it as a number, give its column a type, as in `columns: {item: text, cost: number}`, "
    "or keep each end of a range on its own; a switch is `true` or `false`; words go in quotes"
)


def label_faults(
    formula: Formula, node: FormulaNode, kinds: Mapping[FormulaNode, Kind]
) -> Iterator[Diagnostic]:
    """The faults of the node itself, and not of its children."""
    for one, other in _compared(node):
        if isinstance(one, Literal) and isinstance(one.value, str):
            if not isinstance(other, Literal) and _is_never(formula, one.value, kinds[other]):
                known = sorted(filter(None, kinds[other].labels))
                message = f'`{formula.source(other)}` is never "{one.value}"'
                hint = did_you_mean(one.value, known) if known else "it is always a number"
                yield Diagnostic(message, formula.span(one), hint)
        elif _is_text(kinds[one]) and not kinds[other].labels:
            message = f"`{formula.source(one)}` is text, and is compared with a number"
            yield Diagnostic(message, formula.span(one), _TEXT_HINT)


def _compared(node: FormulaNode) -> list[tuple[FormulaNode, FormulaNode]]:
    """Each pair that the node tests for being equal, both ways round."""
    pairs = syntax.equalities(node)
    if isinstance(node, Call) and node.name in ("count", "explode", "reroll"):
        given = arguments(node)
        if face := given.get("face") or given.get("on"):
            pairs.append((face, given.get("pool") or given["die"]))
    return [*pairs, *((right, left) for left, right in pairs)]


def _is_text(kind: Kind) -> bool:
    """Whether a value is surely text. A parameter is not, as other callers may pass numbers."""
    return kind.has(Trait.NUMERAL) or not kind.has(Trait.NUMBER, Trait.ARGUMENT)


def _is_never(formula: Formula, label: str, other: Kind) -> bool:
    """Whether a value of the kind `other` can never equal `label`."""
    if label in other.labels:
        return False
    if None not in other.labels:
        return True
    known = set(filter(None, other.labels))
    if other.has(Trait.ARGUMENT):
        misspelt = {given for given in known if _is_misspelling(label, given)}
        tested = (part.value for part in walk(formula.root) if isinstance(part, Literal))
        return bool(misspelt and misspelt.difference(tested))
    is_numeric = other.has(Trait.WHOLE_SCALE) or (
        other.has(Trait.NUMBER) and not other.has(Trait.GROUP)
    )
    if is_numeric and not other.has(Trait.NUMERAL) and (is_numeral(label) or _DICE.match(label)):
        return True
    return bool(get_close_matches(label.lower(), map(str.lower, known), cutoff=_MISSPELT))


def _is_misspelling(tested: str, given: str) -> bool:
    """Whether two labels are nearly the same.

    The test is strict, since a mechanic's `else` may be meant for a similar label.
    """
    a, b = (re.sub(r"[\W_]", "", label.casefold()) for label in (tested, given))
    if not a or not b or re.sub(r"\D", "", a) != re.sub(r"\D", "", b):
        return False
    if a != b and (a.endswith(b) or b.endswith(a)):
        return False
    return sorted(a) == sorted(b) or SequenceMatcher(None, a, b).ratio() >= _MISSPELT_ARGUMENT
