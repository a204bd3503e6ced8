"""Finds what a roll table's result asks to be rolled next: dice, and other tables."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from rulewright.document.nodes import Content, HtmlElement, Link, Node, Reference, plain_text

LONGEST_NAME = 8
"""In words."""

_NUMBERS = {"once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4}
_NODE = "\N{OBJECT REPLACEMENT CHARACTER}"
_DIE = r"(?-i:\d{1,2}[dDWk]|d)(?:\d{1,3}|%)"
_SUM = rf"{_DIE}(?:(?: ?[+−] ?|[-–])(?:{_DIE}|\d+))*+"
_FACTOR = r" ?[×x*] ?\d+(?:[,.]000)*"
# Dice that are only a part of some longer expression are left alone.
_DICE = (
    rf"(?<![\w+×*/−–-])(?<![+×*/−] )(?>{_DIE}{_FACTOR}|(?:(?<![.,])\d+ ?\+ ?)?{_SUM})"
    r"(?![.,]\d| ?[×x*/+] ?\d|!\S|,? \(?(?:keep|drop|take)\b)(?:(?!\w)|(?=[cseg]p\b))"
)
_COUNT = rf"(?:\d\b|{_SUM}|one|two|three|four)"
_TIMES = rf"once|twice|thrice|{_COUNT} (?:times|rolls?)"
_STEP = re.compile(
    rf"(?P<lead>\b(?:roll (?:again )?(?:(?P<own>{_SUM}) )?|(?P<times>{_TIMES}) )on (?:the )?)"
    rf"|(?P<dice>{_DICE})|{_NODE}",
    re.IGNORECASE,
)
_TAIL = re.compile(
    rf"(?: table\b)?(?: (?P<times>{_TIMES})\b(?! on\b))?"
    r"(?P<modifier>,? \(?(?:with |at )?(?:an? )?[+−-]\d)?",
    re.IGNORECASE,
)
_MENTION = re.compile(r"\b(?:see(?: also)?|cf\.) (?:the )?$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class DiceCall(Node):
    """Dice in a result. Its children are the words as typed."""

    formula: str = ""


@dataclass(frozen=True, slots=True)
class TableCall(Node):
    """The words of a result that send the reader to another table."""

    table: int = 0
    times: str = "1"
    """A formula."""
    is_explicit: bool = False
    """Whether it links to the table itself, and not to a heading or by words alone."""


@dataclass(frozen=True)
class NamedTable:
    number: int
    roll: str
    is_explicit: bool = False


@dataclass(frozen=True)
class ResultReader:
    by_words: Callable[[str], NamedTable | None]
    by_link: Callable[[str], NamedTable | None]

    def read(self, content: Content) -> Content:
        """A cell with its calls wrapped in nodes. Its words do not change."""
        units = [unit for item in content for unit in (item if isinstance(item, str) else [item])]
        line = "".join(unit if isinstance(unit, str) else _NODE for unit in units)
        line = re.sub(r"\s", " ", line)
        result: list[Node | str] = []
        done = start = 0
        while step := _STEP.search(line, start):
            start = step.start() + 1
            if found := self._call(step, units):
                result += [*units[done : step.start()], *found[0]]
                done = start = found[1]
        return _joined([*result, *units[done:]])

    def _call(self, step: re.Match[str], units: list[Node | str]) -> tuple[Content, int] | None:
        """What replaces the text that starts at `step`, and where that text ends."""
        start, end = step.span()
        if step["dice"]:
            return (DiceCall(_joined(units[start:end]), formula=_formula(step[0])),), end
        if step["lead"]:
            table, end = self._named(step.string, end, units)
            return self._table_call(step, table, end, units) if table else None
        node = units[start]
        if (table := self._linked(node)) and not _MENTION.search(step.string[:start]):
            return self._table_call(step, table, end, units)
        if isinstance(node, HtmlElement) and node.tag not in ("a", "code", "svg"):
            return (replace(node, children=self.read(node.children)),), end
        return None

    def _table_call(
        self, step: re.Match[str], table: NamedTable, end: int, units: list[Node | str]
    ) -> tuple[Content, int]:
        tail = _TAIL.match(step.string, end)
        assert tail
        words = _joined(units[step.start() : tail.end()])
        # With a modifier or other dice, the table's own odds would be the wrong ones.
        if tail["modifier"] or (step["own"] and _formula(step["own"]) != _formula(table.roll)):
            return words, tail.end()
        count = re.sub(r" (?:times|rolls?)$", "", (step["times"] or tail["times"] or "1").lower())
        times = _formula(str(_NUMBERS.get(count, count)))
        call = TableCall(words, table=table.number, times=times, is_explicit=table.is_explicit)
        return (call,), tail.end()

    def _linked(self, node: Node | str) -> NamedTable | None:
        if isinstance(node, Reference | Link):
            return self.by_link(node.target if isinstance(node, Reference) else node.address)
        return None

    def _named(
        self, line: str, start: int, units: list[Node | str]
    ) -> tuple[NamedTable | None, int]:
        """The table with the longest name that starts here, and where the name ends."""
        if start < len(units) and isinstance(node := units[start], Node):
            inner = node.children[0] if len(node.children) == 1 else ""
            linked = self._linked(node) or self._linked(inner)
            return linked or self.by_words(plain_text([node])), start + 1
        ends = [start + word.end() for word in re.finditer(r"\w+\)?", line[start:])]
        ends += [end - 1 for end in ends if line[end - 1] == ")"]
        for end in sorted(ends)[:LONGEST_NAME][::-1]:
            # "Treasure Type B" is not the table "Treasure".
            runs_on = re.match(r"[ -](?!Table\b)[A-Z0-9](?!\w* times)", line[end:])
            if not runs_on and (table := self.by_words(line[start:end])):
                return table, end
        return None, start


def _formula(dice: str) -> str:
    spelt = dice.lower().translate(str.maketrans("wk×x−–", "dd**--", " ,."))
    return re.sub(r"(?<!\d)1d", "d", spelt)


def _joined(units: list[Node | str]) -> Content:
    content: list[Node | str] = []
    for is_text, run in groupby(units, lambda unit: isinstance(unit, str)):
        items = list(run)
        content += ["".join(map(str, items))] if is_text else items
    return tuple(content)
