"""Rolls on a table, and through all that its result names."""

from __future__ import annotations

import random
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import lcm

from rulewright.context import open_context
from rulewright.diagnostics import BookError, Report, UsageError, did_you_mean, fault
from rulewright.document.nodes import Content, Node, Reference, plain_text, rewrite
from rulewright.document.prose import Prose
from rulewright.document.rolling.results import DiceCall, TableCall
from rulewright.document.rolling.tables import RollTables
from rulewright.figures.row_chances import chances_of
from rulewright.project.load import load_book
from rulewright.project.locate import Location
from rulewright.sources.cache import user_cache

MAX_TIMES = 100_000
MAX_NESTED_ROLLS = 10_000


@dataclass(frozen=True)
class TableRoll:
    table: str
    """Its title."""
    number: int
    """What the table's dice showed."""
    text: str
    """The row's cells, with what each call in them came to."""
    nested: tuple[TableRoll, ...]
    """The rolls on other tables that this result called for."""


def roll_on(
    location: Location,
    name: str,
    times: int,
    seed: int | None,
    options: Mapping[str, str],
    variant: str | None,
) -> list[TableRoll]:
    if not 1 <= times <= MAX_TIMES:
        raise UsageError(f"cannot roll {times:,} times", f"choose from 1 to {MAX_TIMES:,}")
    report, cache = Report(), user_cache()
    book = load_book(location, report, options, variant, cache=cache)
    report.raise_errors()
    # A fault in some chapter is for `check` to report, and need not stop a game.
    chapters = Prose(open_context(book, Report(), cache=cache)).manuscript().chapters
    tables = RollTables(book.rules, chapters, unprinted=True)
    number = _find(tables, name, book.id)
    _refuse_loops(tables, number)
    roller = _Roller(tables, random.Random(seed))
    return [roller.roll(number) for _ in range(times)]


def _find(tables: RollTables, name: str, book: str) -> int:
    found = tables.called(name)
    if len(found) > 1:
        hint = "name one by its id, or give it a title of its own"
        raise UsageError(f"`{name}` could mean {len(found)} tables", hint)
    if found:
        return found[0]
    if tables.rules.has_grid(name):
        tables.rules.grid(name)  # Raises if a fault is why it was left out.
        raise UsageError(f"`{name}` is not a roll table", "give it dice, such as `roll: d6`")
    titles = [
        t.title for number, t in enumerate(tables.tables) if tables.called(t.title) == [number]
    ]
    raise UsageError(f"`{book}` has no roll table `{name}`", did_you_mean(name, titles))


def _refuse_loops(tables: RollTables, start: int) -> None:
    reached = [start]
    for number in reached:
        reached += [called for called in tables.calls[number] if called not in reached]
    if loops := [loop for loop in tables.loops if loop.tables[0] in reached]:
        raise BookError(*(replace(loop.diagnostic, severity="error") for loop in loops))


class _Roller:
    def __init__(self, tables: RollTables, generator: random.Random) -> None:
        self._tables, self._generator = tables, generator
        self._weights = cache(self._summed_weights)
        self._rolls_left = 0

    def roll(self, table: int) -> TableRoll:
        self._rolls_left = MAX_NESTED_ROLLS
        try:
            return self._roll(table)
        except RecursionError:
            hint = 'write "see" before one of the references to end the chain'
            raise fault("one roll leads through too many tables", hint=hint) from None

    def _roll(self, place: int) -> TableRoll:
        table = self._tables.tables[place]
        self._rolls_left -= 1
        if self._rolls_left < 0:
            raise fault(f"one roll leads to more than {MAX_NESTED_ROLLS:,} others")
        number = self._throw(table.roll)
        row = next((row for row in table.rows if row.band and row.band.among([number])), None)
        if row is None:
            raise fault(f"`{table.title}` has no row for a roll of {number}")
        nested: list[TableRoll] = []
        answer = partial(self._answer, nested)
        cells = (plain_text(rewrite(self._tables.read(c, place), answer)) for c in row.cells)
        text = " · ".join(filter(None, cells))
        return TableRoll(table.title, int(number), text, tuple(nested))

    def _answer(self, nested: list[TableRoll], node: Node) -> Content | None:
        if isinstance(node, Reference) and not node.children:
            name = node.target.removeprefix("table:").rpartition("#")[2]
            found = self._tables.called(name)
            return (self._tables.tables[found[0]].title if found else name,)
        if isinstance(node, DiceCall) and self._weights(node.formula)[0]:
            return (*node.children, f" → {self._throw(node.formula)}")
        if isinstance(node, TableCall) and self._weights(node.times)[0]:
            rolls = [self._roll(node.table) for _ in range(int(self._throw(node.times)))]
            nested += rolls
            words = rewrite(node.children, partial(self._answer, nested))
            return (*words, " → ", " ".join(f"[{roll.text}]" for roll in rolls) or "0")
        return None

    def _throw(self, formula: str) -> Fraction:
        """Whole-number weights keep the odds exact."""
        numbers, sums = self._weights(formula)
        if not numbers:
            raise fault(f"`{formula}` has too many results to roll")
        return numbers[bisect_right(sums, self._generator.randrange(sums[-1]))]

    def _summed_weights(self, formula: str) -> tuple[list[Fraction], list[int]]:
        chances = chances_of(self._tables.rules, formula)
        total = lcm(*(chance.denominator for chance in chances.values()))
        return list(chances), list(accumulate(int(c * total) for c in chances.values()))
