"""The documents that a panel goes through: one to measure, then one to print."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from rulewright.book.paper import Paper
from rulewright.render.screen.blocks import View
from rulewright.render.screen.fitting import BlockSetting
from rulewright.render.screen.panels import Panel, Screen

NOTE_SIZE = 0.86
"""Of notes and chart labels, in em, as far as the floor allows."""
SMALLEST_TITLE, LARGEST_TITLE = 12.0, 19.0


@dataclass(frozen=True)
class Pages:
    """Lengths are in points."""

    screen: Screen
    panel: Panel
    paper: Paper

    @property
    def margin(self) -> float:
        return max(self.screen.file.margin, self.screen.context.edition.safe_margin)

    def to_measure(self) -> Markup:
        views = {index: block.view for index, block in self.panel.printed().items()}
        last = 0 if self.panel.count == 1 else len(self.panel.blocks)
        return self._render("measuring", views, last, self.panel.limits.smallest_type)

    def fitted(
        self, settings: Sequence[BlockSetting], size: float, number: int, spilled: bool
    ) -> Markup:
        """`number` tells dealt panels apart, and is 0 for others. Only a draft spills."""
        blocks, small = self.panel.printed(), self._small(size) / size
        views = [self.panel.maker.view(blocks[s.index], s, small) for s in settings]
        return self._render("fitted", dict(enumerate(views)), number, size, spilled)

    def loose(self, indices: Sequence[int], size: float, number: int) -> Markup:
        """Blocks that no panel holds, running on over pages."""
        blocks = [each for index in indices for each in self.panel.block(index).printed()]
        return self._render("loose", dict(enumerate(b.view for b in blocks)), number, size, True)

    def art(self) -> Markup:
        return self._render("art", {}, 0, self.panel.limits.smallest_type)

    def _small(self, size: float) -> float:
        return max(self.panel.limits.smallest_type, NOTE_SIZE * size)

    def _render(
        self, mode: str, blocks: dict[int, View], number: int, size: float, spilled: bool = False
    ) -> Markup:
        floor, short_side = self.panel.limits.smallest_type, self.paper.portrait.width
        title_size = max(floor, min(LARGEST_TITLE, max(SMALLEST_TITLE, short_side / 32)))
        return self.screen.context.templates.render(
            "screen/panel.html",
            mode=mode,
            blocks=blocks,
            paper=self.paper,
            margin=self.margin,
            size=size,
            small=self._small(size),
            title_size=title_size,
            byline_size=max(floor, 0.55 * title_size),
            title=self.panel.title,
            book_title=self.screen.title,
            number=number,
            spilled=spilled,
            span=self.panel.span,
            art=self.panel.art,
            alt=self.panel.alt,
        )
