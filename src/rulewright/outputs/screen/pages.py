"""A panel's HTML documents: one for the fitter to measure, and then those to print."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from rulewright.outputs.screen.blocks import BlockView
from rulewright.outputs.screen.fit.settings import BlockSetting
from rulewright.outputs.screen.panels import Screen, ScreenPanel
from rulewright.project.paper import Paper

NOTE_SIZE = 0.86
"""The type size of notes and chart labels in em, unless that is under `smallest_type`."""
SMALLEST_TITLE, LARGEST_TITLE = 12.0, 19.0


@dataclass(frozen=True)
class PanelHtml:
    """Renders one panel for one paper size. Lengths are in points."""

    screen: Screen
    panel: ScreenPanel
    paper: Paper

    @property
    def margin(self) -> float:
        return max(self.screen.file.margin, self.screen.context.edition.loose_margin)

    def to_measure(self) -> Markup:
        views = {index: block.view for index, block in self.panel.printed().items()}
        last = 0 if self.panel.count == 1 else len(self.panel.blocks)
        return self._render("measuring", views, last, self.panel.limits.smallest_type)

    def fitted(
        self, settings: Sequence[BlockSetting], size: float, number: int, spilled: bool
    ) -> Markup:
        """The page to print.

        `number` counts panels that share one list of blocks, and is 0 for others. `spilled` marks
        a draft's further page for blocks that did not fit.
        """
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
        self,
        mode: str,
        blocks: dict[int, BlockView],
        number: int,
        size: float,
        spilled: bool = False,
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
            panorama=self.panel.panorama,
        )
