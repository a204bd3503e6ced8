"""Lets a reader roll on a table typed in a chapter, if its first heading names the dice."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial

from markupsafe import Markup

from rulewright.render.figures.row_chances import results_by_row
from rulewright.rules.ranges import parse_band
from rulewright.rules.rules import Rules

_FIGURE = re.compile(r"<figure\b([^<>]*)>.*?</figure>", re.DOTALL)
_TYPED_TABLE = re.compile(r' class="table(?! grid)[ "]')
_ROW = re.compile(r"<tr\b.*?</tr>", re.DOTALL)
_CELL = re.compile(r"<t[dh]\b()[^<>]*>(.*?)</t[dh]>", re.DOTALL)
_DICE = re.compile(r"(?<![\w+-])(\d{0,2})[dDWk](\d{1,4}|%)(?: ?([+-]) ?(\d+))?(?!\w)")


def mark_roll_tables(html: str, rules: Rules) -> str:
    # A book of roll tables has few different ones.
    results_of = cache(partial(results_by_row, rules))
    return _FIGURE.sub(lambda figure: _marked(figure, results_of), html)


def _marked(figure: re.Match[str], results_of: Callable[..., list[str] | None]) -> str:
    html = figure[0]
    if not _TYPED_TABLE.search(figure[1]) or re.search(
        r" (row|col)span=|<table.*<table", html, re.S
    ):
        return html
    rows = [list(_CELL.finditer(html, *row.span())) for row in _ROW.finditer(html)]
    if len(rows) < 3 or not rows[0] or not (dice := _DICE.search(heading := _text(rows[0][0]))):
        return html
    # A long table may be typed in parts side by side, each under the same heading.
    places = [place for place, cell in enumerate(rows[0]) if _text(cell) == heading]
    keys = [c for row in rows[1:] for place, c in enumerate(row) if place in places and _text(c)]
    bands = tuple(parse_band(_text(key).removesuffix(".")) for key in keys)
    roll = "{}d{}{}{}".format(*dice.groups(""))
    if not all(bands) or not (results := results_of(roll, bands)):
        return html
    for key, listed in reversed(list(zip(keys, results, strict=True))):
        html = f'{html[: key.end(1)]} data-results="{listed}"{html[key.end(1) :]}'
    return html.replace("<figure", f'<figure data-roll="{dice[0]}"', 1)


def _text(cell: re.Match[str]) -> str:
    return Markup(cell[2]).striptags()
