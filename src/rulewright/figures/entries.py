"""Each row of a table as a block of its own: a spell, an item or a monster."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from markupsafe import Markup, escape

from rulewright.diagnostics import Span
from rulewright.figures.tables import RenderInline
from rulewright.project.figure_options import EntriesOptions
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.names import identifier, plain
from rulewright.rules.numerals import is_dash
from rulewright.rules.reshape import find_columns, select_rows, with_columns

LONGEST_FACT = 48
"""In characters. A column with a longer cell holds paragraphs."""
LONGEST_STAT = 9
STATS_IN_A_ROW = 6


@dataclass(frozen=True)
class Fact:
    """One cell of an entry, with its column's heading."""

    label: Markup
    html: Markup


@dataclass(frozen=True)
class TableEntry:
    """One row of a table, sorted into the parts that `figures/entries.html` prints."""

    id: str | None
    name: Markup
    subtitle: tuple[Markup, ...]
    stats: tuple[tuple[Fact, ...], ...]
    facts: tuple[Fact, ...]
    paragraphs: tuple[Fact, ...]
    span: Span | None
    picture: Markup | None = None


def make_entries(
    grid: Grid,
    options: EntriesOptions,
    markdown: RenderInline,
    id: str | None,
    whole: Grid | None = None,
    pictures: Sequence[Cell] = (),
) -> list[TableEntry]:
    """Make an entry of each row. Every cell that has text is printed somewhere in it.

    If `grid` is some of the rows of `whole`, its entries are arranged as the others would be.
    `pictures` has a cell with a file's name for each row.
    """
    subtitle = find_columns(grid, options.subtitle)
    rest = [place for place in range(grid.key_columns, len(grid.columns)) if place not in subtitle]
    texts = {place: [plain(row[place].text) for row in (whole or grid).rows] for place in rest}
    prose = (
        [place for place in rest if any(map(_is_prose, texts[place]))]
        if options.text is None
        else [place for place in find_columns(grid, options.text) if place in rest]
    )
    short = [place for place in rest if place not in prose]
    is_block = options.style == "stat-block"
    stats = [p for p in short if is_block and all(len(text) <= LONGEST_STAT for text in texts[p])]
    if is_block and options.stats is not None:
        stats = [place for place in find_columns(grid, options.stats) if place in short]
    rows_of_stats = math.ceil(len(stats) / STATS_IN_A_ROW)
    across = math.ceil(len(stats) / rows_of_stats) if stats else 1

    def html(cell: Cell, text: str) -> Markup:
        return markdown(text, cell.span) if cell.markdown else escape(text)

    def label(place: int) -> Markup:
        return markdown(grid.columns[place].full_label, grid.span)

    entries, taken = [], set()
    for number, row in enumerate(grid.rows, 1):
        facts = {place: Fact(label(place), html(cell, cell.text)) for place, cell in enumerate(row)}
        anchor = f"{id}-{identifier(row[0].text).replace('_', '-')}"
        anchor = f"{anchor}--{number}" if anchor in taken else anchor
        taken.add(anchor)
        paragraphs = [
            # A sole description needs no heading to say what it is.
            Fact(label(place) if len(prose) > 1 and not index else Markup(), html(row[place], text))
            for place in prose
            for index, text in enumerate(re.split(r"\n\s*\n", row[place].text))
            if text
        ]
        entries.append(
            TableEntry(
                id=anchor if id else None,
                name=Markup(", ").join(facts[place].html for place in range(grid.key_columns)),
                subtitle=tuple(_subtitle(facts[p], row[p]) for p in subtitle if row[p].text),
                stats=tuple(
                    tuple(facts[place] for place in stats[start : start + across])
                    for start in range(0, len(stats), across)
                ),
                facts=tuple(facts[p] for p in short if p not in stats and row[p].text),
                paragraphs=tuple(paragraphs),
                span=row[0].span or grid.span,
                picture=_picture(pictures[number - 1], row[0], markdown) if pictures else None,
            )
        )
    return entries


def without_pictures(grid: Grid, table: Grid, options: EntriesOptions) -> Grid:
    """`grid`, which is a part of `table`, without the column that `picture` names."""
    names = [table.columns[place].name for place in _picture_column(table, options)]
    kept = (place for place, column in enumerate(grid.columns) if column.name not in names)
    return with_columns(grid, [*range(grid.key_columns), *kept])


def picture_cells(table: Grid, options: EntriesOptions) -> list[Cell]:
    """For each row that is printed, the cell that names its picture."""
    places = _picture_column(table, options)
    rows = select_rows(table, options.rows).rows if options.rows else table.rows
    return [row[place] for place in places for row in rows]


def _picture_column(table: Grid, options: EntriesOptions) -> list[int]:
    return find_columns(table, [options.picture])[:1] if options.picture else []


def _picture(cell: Cell, name: Cell, markdown: RenderInline) -> Markup | None:
    """Written as Markdown, so that it is found and checked as a picture in any cell is."""
    typed = cell.text.strip()
    if not typed or is_dash(typed):
        return None
    alt = re.sub(r"[\\`*_\[\]]", r"\\\g<0>", name.plain_text)
    picture = typed if typed.startswith("![") else f"![{alt}]({quote(typed, ':/%')})"
    return markdown(picture, cell.span or name.span)


def _is_prose(text: str) -> bool:
    return len(text) > LONGEST_FACT or (text.endswith((".", "!", "?")) and text.count(" ") > 2)


def _subtitle(fact: Fact, cell: Cell) -> Markup:
    """A bare number keeps its heading: "Level 3"."""
    has_words = any(map(str.isalpha, cell.text))
    return fact.html if has_words else Markup("{} {}").format(fact.label, fact.html)
