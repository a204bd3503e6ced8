"""The screen's panels and tabs, as its web page shows them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from markupsafe import Markup

from rulewright.document.writers.web import WebWriter
from rulewright.outputs.screen.blocks import BlockView, ScreenBlock
from rulewright.outputs.screen.panels import Screen, ScreenPanel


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
    writer = WebWriter(screen.context.book.rules)
    shown = [p for p in screen.panels if not p.panorama or (p.art and p.panorama[0] == 0)]
    return [_web_panel(panel, f"_panel-{n}", writer) for n, panel in enumerate(shown, 1)]


def _web_panel(panel: ScreenPanel, id: str, writer: WebWriter) -> WebPanel:
    def view(block: ScreenBlock) -> BlockView:
        return (
            replace(block.view, columns=(writer.write(block.text),)) if block.text else block.view
        )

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
