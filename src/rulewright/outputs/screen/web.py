"""The screen's panels and tabs, as its web page shows them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from markupsafe import Markup

from rulewright.diagnostics import Span
from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Drawn
from rulewright.document.rolling.tables import RollTables
from rulewright.document.rolling.web_marks import WebMarks
from rulewright.document.writers.web import WebWriter
from rulewright.outputs.screen.blocks import BlockView, ScreenBlock
from rulewright.outputs.screen.panels import Screen, ScreenPanel
from rulewright.outputs.screen.schema import TableBlock


@dataclass(frozen=True)
class WebPanel:
    id: str
    title: Markup
    art: str
    alt: str
    groups: list[tuple[int | Literal["all"] | None, list[BlockView]]]
    """Each block's span, with the views of it and its members."""
    names: list[str]
    """Each group's title, in plain text."""


def web_panels(screen: Screen) -> list[WebPanel]:
    """The author's panorama is shown once and whole, and the theme's not at all."""
    rules = screen.context.book.rules
    shown = [p for p in screen.panels if not p.panorama or (p.art and p.panorama[0] == 0)]
    blocks = [block for panel in shown for block in panel.printed().values()]
    chapters = {id(block): _as_chapter(block) for block in blocks}
    writer, marks = WebWriter(rules), WebMarks(RollTables(rules, chapters.values()))

    def view(block: ScreenBlock) -> BlockView:
        body = marks.marked(chapters[id(block)].body)
        return replace(block.view, columns=(writer.write(body),)) if body else block.view

    return [_web_panel(panel, f"_panel-{n}", view) for n, panel in enumerate(shown, 1)]


def _as_chapter(block: ScreenBlock) -> Chapter:
    """Roll tables are gathered from chapters. A result may name one by its block's title."""
    body, view = block.text, block.view
    if isinstance(block.source, TableBlock) and not body and ' data-roll="' in view.columns[0]:
        body = (Drawn(html=view.columns[0], roll_table=block.source.table),)
    return Chapter("", view.title.striptags(), view.title, body, view.span or Span(""))


def _web_panel(panel: ScreenPanel, id: str, view: Callable[[ScreenBlock], BlockView]) -> WebPanel:
    blocks = sorted(panel.blocks, key=lambda block: block.summary.rank)
    groups = [(block.summary.span, list(map(view, block.printed()))) for block in blocks]
    firsts = (next(block.printed()) for block in blocks)
    names = [first.view.title.striptags() or first.caption for first in firsts]
    return WebPanel(id, panel.title, panel.art, panel.alt, groups, names)


def tabs_of(panels: Sequence[WebPanel]) -> list[tuple[str, str]]:
    """The id and the words of each. Blocks have tabs if their panel is alone or has no title."""
    tabs = []
    for number, panel in enumerate(panels, 1):
        blocks = [(f"{panel.id}-{n}", name) for n, name in enumerate(panel.names, 1) if name]
        if blocks and (len(panels) == 1 or not panel.title):
            tabs += blocks
        elif panel.title or panel.groups:
            tabs.append((panel.id, panel.title.striptags() or str(number)))
    return tabs if len(tabs) > 1 else []
