"""A book's roll tables, from its rules and its chapters, with the names that results call them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from urllib.parse import unquote

from rulewright.diagnostics import BookError, Diagnostic, Span
from rulewright.document.cells import WEB_ADDRESS, cell_text, cell_tree
from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import (
    Content,
    Drawn,
    Heading,
    Node,
    Paragraph,
    TextTable,
    find,
    plain_text,
    walk,
)
from rulewright.document.rolling.results import NamedTable, ResultReader, TableCall
from rulewright.document.writers.roll_tables import RollRow, roll_warning, typed_roll
from rulewright.figures.row_chances import results_by_row
from rulewright.rules.grid import Grid
from rulewright.rules.keys import band_of
from rulewright.rules.names import fold
from rulewright.rules.rules import Rules


@dataclass(frozen=True)
class RollTable:
    title: str
    roll: str
    rows: tuple[RollRow, ...]


@dataclass(frozen=True)
class Loop:
    tables: tuple[int, ...]
    """It ends with the one that it starts with."""
    diagnostic: Diagnostic


class RollTables:
    """Tables are known by their place in `tables`, which reveals nothing on a web page."""

    def __init__(self, rules: Rules, chapters: Iterable[Chapter], unprinted: bool = False) -> None:
        """Holds only what `chapters` print, unless the `unprinted` tables are asked for."""
        self.rules = rules
        self.tables: list[RollTable] = []
        self.numbers: dict[int, int] = {}
        """By the identity of the node that prints the table."""
        self.warnings: list[Diagnostic] = []
        """About the tables that only look as if they could be rolled on."""
        self._results_of = cache(partial(results_by_row, rules))
        self._ids: dict[str, int] = {}
        self._heading_ids: dict[str, int] = {}
        self._names: list[dict[str, set[int]]] = [{}, {}, {}, {}]
        """Ids, titles, the headings above and the columns' headings: the best match is first."""
        for chapter in chapters:
            self._add_chapter(chapter)
        for name in rules.grid_ids if unprinted else ():
            # A faulty table is reported only if it is the one to be rolled on.
            with suppress(BookError):
                self._add_grid(name)

    def _add_chapter(self, chapter: Chapter) -> None:
        heading: tuple[str, str] | None = (chapter.id, chapter.title)
        paragraphs = 0
        for node in walk(chapter.body):
            if isinstance(node, Heading):
                heading, paragraphs = (node.id, plain_text(node.children)), 0
            paragraphs += isinstance(node, Paragraph)
            if (number := self._add_node(node)) is None:
                continue
            self.numbers[id(node)] = number
            if node.id:
                self._ids.setdefault(node.id, number)
                self._name(0, node.id, number)
            # A heading stands for the table that opens its section.
            if heading and paragraphs < 2:
                self._heading_ids[heading[0]] = number
                self._name(2, heading[1], number)
            if not self.tables[number].title:
                title = heading[1] if heading else _result_heading(node) or chapter.title
                self.tables[number] = replace(self.tables[number], title=title)
            heading = None

    def _add_node(self, node: Node) -> int | None:
        if isinstance(node, Drawn) and node.roll_table:
            return self._add_grid(node.roll_table)
        if not isinstance(node, TextTable):
            return None
        if not (typed := typed_roll(node, self._results_of)):
            self.warnings += filter(None, [roll_warning(node, self.rules)])
            return None
        number, title = len(self.tables), plain_text(node.caption)
        self.tables.append(RollTable(title, typed.roll, typed.rows))
        self._name(1, title, number)
        self._name(3, _result_heading(node), number)
        return number

    def _add_grid(self, name: str) -> int | None:
        grid = self.rules.grid(name)
        if grid.roll and f"table:{grid.id}" not in self._ids:
            number, title = len(self.tables), cell_text(grid.title)
            self.tables.append(RollTable(title or grid.id, grid.roll, tuple(_grid_rows(grid))))
            self._ids[f"table:{grid.id}"] = number
            self._name(0, grid.id, number)
            self._name(1, title, number)
        return self._ids.get(f"table:{grid.id}")

    def _name(self, rank: int, name: str, number: int) -> None:
        if name:
            self._names[rank].setdefault(_folded(name), set()).add(number)

    @property
    def signature(self) -> object:
        """Equal for two sets of tables in which any result reads the same."""
        rolls = [table.roll for table in self.tables]
        return self._ids, self._heading_ids, self._names, rolls

    def called(self, name: str) -> list[int]:
        """The tables that a name may mean."""
        return sorted(next(filter(None, (n.get(_folded(name)) for n in self._names)), set()))

    def _by_words(self, words: str) -> NamedTable | None:
        found = self.called(words)
        return NamedTable(found[0], self.tables[found[0]].roll) if len(found) == 1 else None

    def _by_link(self, address: str) -> NamedTable | None:
        """`address` is an id, or in a cell that is not resolved, what the author typed."""
        if WEB_ADDRESS.match(address):
            return None
        name = re.sub(r"^(?:.*\.md)?#", "", unquote(address))
        if (number := self._ids.get(name, self._ids.get(f"table:{name}"))) is not None:
            return NamedTable(number, self.tables[number].roll, is_explicit=True)
        if (number := self._heading_ids.get(name)) is not None:
            return NamedTable(number, self.tables[number].roll)
        return self._by_words(name.rpartition("--")[2])

    def read(self, cell: Content, number: int) -> Content:
        """A cell of the table `number`, with its calls marked."""

        def other(table: NamedTable | None) -> NamedTable | None:
            # "Roll again on Weather", in Weather, is advice to the reader and not a loop.
            return table if table and (table.is_explicit or table.number != number) else None

        return ResultReader(
            lambda words: other(self._by_words(words)), lambda link: other(self._by_link(link))
        ).read(cell)

    @cached_property
    def calls(self) -> dict[int, dict[int, tuple[TableCall, Span | None]]]:
        """For each table, those that its results name, and where."""
        return {
            number: {
                call.table: (call, row.span)
                for row in table.rows
                for cell in row.cells
                if _may_name_a_table(cell)
                for call in find(self.read(cell, number), TableCall)
            }
            for number, table in enumerate(self.tables)
        }

    @cached_property
    def loops(self) -> list[Loop]:
        loops, graph = [], {number: list(called) for number, called in self.calls.items()}
        while True:
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                loops.append(self._loop(tuple(error.args[1][::-1])))
                for caller, called in pairwise(loops[-1].tables):
                    graph[caller].remove(called)
            else:
                return loops

    def _loop(self, tables: tuple[int, ...]) -> Loop:
        """A book may say "roll on" in a circle and still be printed, so that is only a warning."""
        steps = [self.calls[caller][called] for caller, called in pairwise(tables)]
        names = " → ".join(f"`{self.tables[number].title}`" for number in tables)
        diagnostic = Diagnostic(
            f"these tables roll on each other in a loop: {names}",
            steps[0][1],
            'to name a table without rolling on it, write "see" before its name',
            severity="error" if all(call.is_explicit for call, _ in steps) else "warning",
        )
        return Loop(tables, diagnostic)


def _result_heading(table: Node) -> str:
    """The heading over a table's results, if it has only one."""
    cells = table.rows[0].cells if isinstance(table, TextTable) else []
    headings = list(dict.fromkeys(plain_text(cell.children) for cell in cells))
    return headings[1] if len(headings) == 2 else ""


def _grid_rows(grid: Grid) -> Iterator[RollRow]:
    for key, *cells in grid.rows:
        shown = cells[:-1] if grid.columns[-1].label == "Chance" else cells
        trees = (cell_tree(c.text, c.span) if c.markdown else (str(c.text),) for c in shown)
        yield RollRow(band_of(key), tuple(trees), key.span or grid.span)


def _may_name_a_table(cell: Content) -> bool:
    return any(isinstance(item, Node) or re.search(r"(?i)\son\s", item) for item in cell)


def _folded(name: str) -> str:
    return fold(name).replace("’", "'").removeprefix("the ").removesuffix(" table")
