"""Reads `screen.yaml` into panels of rendered blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from rulewright.context import Context
from rulewright.diagnostics import Span, Text, fault
from rulewright.document.prose import Prose
from rulewright.outputs.screen import schema as spec
from rulewright.outputs.screen.blocks import BlockMaker, ScreenBlock
from rulewright.outputs.screen.fit.settings import LARGEST_TYPE, SMALLEST_TYPE, FitLimits
from rulewright.project.load import Book
from rulewright.project.manifest import ScreenSettings
from rulewright.project.paper import Paper
from rulewright.project.translation.documents import translated_document
from rulewright.project.translation.secrets import require_gm_marks
from rulewright.sources.schema import validate
from rulewright.sources.yaml_text import Node, parse_yaml

THEME_ART = "theme"


@dataclass(frozen=True)
class ScreenPanel:
    """One panel, or the blocks for `count` of them. With no count, as few as hold the blocks."""

    title: Markup
    span: Span | None
    limits: FitLimits
    maker: BlockMaker
    blocks: tuple[ScreenBlock, ...] = ()
    count: int | None = 1
    art: str = ""
    alt: str = ""
    panorama: tuple[int, int] | None = None
    """Which slice of the art it shows, from 0, and of how many. With no `art`, of the theme's."""
    size_group: str | None = None
    """Panels of one group are set in one type size."""

    @property
    def is_art(self) -> bool:
        return self.panorama is not None

    def printed(self) -> dict[int, ScreenBlock]:
        return {each.summary.index: each for block in self.blocks for each in block.printed()}

    def block(self, index: int) -> ScreenBlock:
        every = (each for block in self.blocks for each in (block, *block.members))
        return next(each for each in every if each.summary.index == index)


def _document(book: Book, name: str, span: Span | None) -> Node:
    """A translation may have a screen of its own, since its words take other room."""
    path = book.location.path(name)
    text, original = book.files.read_text(path, span), book.location.original(path)
    if original == path:
        return translated_document(parse_yaml(text), book.rules.wording, "screen")
    require_gm_marks(book.files.read_text(original, span), text)
    return parse_yaml(text)


class Screen:
    """A book's `screen.yaml`, with its panels and its quick reference."""

    def __init__(self, context: Context, prose: Prose) -> None:
        book = context.book
        self.context, self.output = context, book.manifest.outputs.screen or ScreenSettings()
        name = self.output.file
        span = name.span if "file" in self.output.model_fields_set else self.output.origin
        self.file = validate(spec.ScreenFile, _document(book, name, span), context.report)
        self._for_gm = BlockMaker(context, prose)
        self.title = prose.inline(self.file.title or book.manifest.title)

    @cached_property
    def panels(self) -> tuple[ScreenPanel, ...]:
        """In printing order: those for the top-level `blocks`, those listed, then the players'."""
        file, panels = self.file, []
        if file.blocks:
            count = file.panels if isinstance(file.panels, int) else None
            if count and count > len(file.blocks):
                message = f"{len(file.blocks)} blocks cannot fill {count} panels"
                self.context.report.error(message, file.origin, "ask for fewer panels")
                count = len(file.blocks)
            dealt = self._panel(file, None, file.blocks, self._for_gm)
            group = "gm" if file.same_type_size else None
            panels.append(replace(dealt, count=count, size_group=group))
        listed = () if isinstance(file.panels, int) else file.panels
        for source in sorted(listed, key=lambda panel: panel.side == "players"):
            with self.context.report.collecting():
                panels += self._listed(source)
        # The theme draws one scene across all the panels that ask for it.
        themed = [n for n, panel in enumerate(panels) if panel.panorama and not panel.art]
        for place, n in enumerate(themed):
            panels[n] = replace(panels[n], panorama=(place, len(themed)))
        return tuple(panels)

    def _listed(self, source: spec.PanelSpec) -> list[ScreenPanel]:
        """One panel, or one for each slice of its art. The title goes on the first."""
        maker = self._for_players if source.side == "players" else self._for_gm
        panel = self._panel(source, source.title, source.blocks, maker)
        if not source.art:
            shares = self.file.same_type_size and not (source.smallest_type or source.largest_type)
            return [replace(panel, size_group=source.side if shares else None)]
        if source.art != THEME_ART:
            alt = source.alt or self.context.labels["picture"]
            panel = replace(panel, art=maker.prose.picture(source.art), alt=str(alt))
        return [
            replace(panel, title=Markup() if n else panel.title, panorama=(n, source.across))
            for n in range(source.across)
        ]

    @cached_property
    def reference(self) -> ScreenPanel | None:
        every = list(self._every_block())
        marked = _chosen(every)
        source = self.file.reference
        if source is None and (not marked or "reference" in self.file.model_fields_set):
            return None
        source = source or spec.ReferenceSpec()
        blocks = source.blocks or marked or _not_left_out(every)
        if not blocks:
            hint = "mark some blocks `reference: true`"
            raise fault("the quick reference has no blocks", self.file.origin, hint)
        title = source.title or Text(self.context.labels["quick_reference"])
        panel = self._panel(source, title, blocks, self._for_players)
        # The screen's columns suit another page.
        limits = replace(panel.limits, columns=source.columns)
        return replace(panel, limits=limits, span=source.origin or self.file.origin)

    def reference_paper(self, panel: Paper) -> Paper:
        return (self.file.reference and self.file.reference.paper) or panel.desk_sheet

    @cached_property
    def _for_players(self) -> BlockMaker:
        book = self.context.book
        if not book.variant.gm:
            return self._for_gm
        context = replace(self.context, book=book.with_gm_text(False))
        return BlockMaker(context, Prose(context))

    def _every_block(self) -> Iterator[spec.BlockSpec]:
        """The blocks of all panels, without `span` and `at`, which do not suit the reference."""
        listed = () if isinstance(self.file.panels, int) else self.file.panels
        for block in (*self.file.blocks, *(block for panel in listed for block in panel.blocks)):
            yield block.model_copy(update={"span": None, "at": None})

    def _panel(
        self,
        own: spec.FitSettings,
        title: Text | None,
        blocks: Sequence[spec.BlockSpec],
        maker: BlockMaker,
    ) -> ScreenPanel:
        file = self.file
        smallest = own.smallest_type or file.smallest_type
        largest = own.largest_type or file.largest_type
        if smallest and largest and largest < smallest:
            message = "`largest_type` is smaller than `smallest_type`"
            self.context.report.error(message, own.origin if own.largest_type else file.origin)
        smallest = smallest or min(SMALLEST_TYPE, largest or SMALLEST_TYPE)
        limits = FitLimits(
            smallest,
            max(smallest, largest or LARGEST_TYPE),
            own.columns or file.columns,
            bool(file.reorder if own.reorder is None else own.reorder),
        )
        for block in blocks:
            if isinstance(block.span, int) and block.span > (limits.columns or block.span):
                message = f"this block spans {block.span} columns of a panel with {limits.columns}"
                self.context.report.error(message, block.origin, "write `span: all`")
        heading = maker.prose.inline(title) if title else Markup()
        return ScreenPanel(heading, own.origin, limits, maker, maker.blocks(blocks))


def _chosen(blocks: Sequence[spec.BlockSpec]) -> list[spec.BlockSpec]:
    """The blocks marked for the reference, inside groups too."""
    chosen: list[spec.BlockSpec] = []
    for block in blocks:
        if block.reference:
            chosen += _not_left_out([block])
        elif isinstance(block, spec.GroupBlock):
            chosen += _chosen(block.group)
    return chosen


def _not_left_out(blocks: Sequence[spec.BlockSpec]) -> list[spec.BlockSpec]:
    kept: list[spec.BlockSpec] = []
    for block in blocks:
        if block.reference is False:
            continue
        if not isinstance(block, spec.GroupBlock):
            kept.append(block)
        elif members := _not_left_out(block.group):
            kept.append(block.model_copy(update={"group": tuple(members)}))
    return kept
