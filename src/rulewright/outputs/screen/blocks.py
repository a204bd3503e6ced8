"""Turns each block of `screen.yaml` into HTML, arranged as the fitter asks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby, pairwise
from typing import cast

from markupsafe import Markup

from rulewright.context import Context
from rulewright.diagnostics import BookError, Span, Text, fault
from rulewright.document.nodes import Content, Drawn, plain_text
from rulewright.document.prose import Prose
from rulewright.document.writers.html import HtmlWriter
from rulewright.figures.bars import VALUE_SIZES
from rulewright.figures.canvas import EM
from rulewright.figures.figures import Figure
from rulewright.outputs.screen import schema as spec
from rulewright.outputs.screen.fit.settings import FIRST_CHART_WIDTH, BlockSetting, BlockSummary
from rulewright.outputs.screen.folding import folded, lone_table, may_fold
from rulewright.outputs.screen.pieces import TextPiece, breaks_in, joined, pieces_of

SMALLEST_LABEL = min(VALUE_SIZES) / EM
"""The type size of a chart's smallest labels, in the chart's own em."""
LOWEST_PLOT = 2.0
NAME_LENGTH = 40


@dataclass(frozen=True)
class BlockView:
    """A block as its template sees it."""

    kind: str
    span: Span | None
    title: Markup
    columns: tuple[Markup, ...] = ()
    picture: str = ""
    alt: str = ""
    drawn: float = 0.0
    """The picture's height in em, if the fitter has chosen one."""
    is_member: bool = False


@dataclass(frozen=True)
class ScreenBlock:
    """One block of `screen.yaml`, rendered."""

    source: spec.BlockSpec
    summary: BlockSummary
    name: str
    """What an error message calls it."""
    view: BlockView
    pieces: tuple[TextPiece, ...] = ()
    members: tuple[ScreenBlock, ...] = ()
    text: Content = ()
    """The tree that a text or an excerpt was written from."""
    caption: str = ""
    """The title that a table or a chart prints for itself."""

    def printed(self) -> Iterator[ScreenBlock]:
        """This block and its members, leaving out a group that has no title to print."""
        if not self.members or self.view.title:
            yield self
        yield from self.members


class BlockMaker:
    """Renders blocks with one book's text: the GM's or the players'."""

    def __init__(self, context: Context, prose: Prose) -> None:
        self.context, self.prose = context, prose

    def blocks(self, sources: Sequence[spec.BlockSpec]) -> tuple[ScreenBlock, ...]:
        numbers = count()
        return tuple(self._block(source, numbers) for source in sources)

    def view(self, block: ScreenBlock, setting: BlockSetting, small: float) -> BlockView:
        """The block as the fitter has set it. `small` is the size of notes and labels, in em."""
        source, view = block.source, block.view
        if isinstance(source, spec.TableBlock) and setting.fold > 1:
            figure = self._table(source.model_copy(update={"fold": setting.fold}))
            return replace(view, columns=(figure.html,))
        if setting.fold > 1 and (table := lone_table(block.text)):
            return replace(view, columns=(HtmlWriter().write([folded(table, setting.fold)]),))
        if isinstance(source, spec.ChartBlock) and view.kind == "chart":
            scale = 1.002 * small / SMALLEST_LABEL
            html = self._chart_sized(source, setting.width / scale, setting.picture_height / scale)
            return replace(view, columns=(html,))
        if setting.cuts:
            write = HtmlWriter().write
            ends = pairwise((0, *setting.cuts, len(block.pieces)))
            return replace(view, columns=tuple(write(joined(block.pieces[a:b])) for a, b in ends))
        return replace(view, drawn=setting.picture_height)

    def _block(self, source: spec.BlockSpec, numbers: Iterator[int]) -> ScreenBlock:
        summary = BlockSummary(next(numbers), "text", source.span, source.at)
        if getattr(source, "wide", False) and not source.span:
            summary = replace(summary, span="all")
        try:
            return self._read(source, summary, numbers)
        except BookError as error:
            self.context.report.add(*error.placed(source.origin).diagnostics)
            marker = self.context.templates.render("screen/fault.html", error=error.diagnostics[0])
            return self._text(source, summary, "this block", Markup(), (Drawn(html=marker),))

    def _read(
        self, source: spec.BlockSpec, summary: BlockSummary, numbers: Iterator[int]
    ) -> ScreenBlock:
        span = source.origin
        if isinstance(source, spec.TableBlock | spec.ChartBlock):
            if isinstance(source, spec.TableBlock):
                figure, name = self._table(source), f"the table `{source.table}`"
                is_free = "fold" not in source.model_fields_set
                summary = replace(summary, kind="table", may_fold=is_free)
            else:
                figure = self._chart(source, FIRST_CHART_WIDTH)
                name, summary = f"the chart `{figure.title}`", replace(summary, kind="chart")
            summary = replace(summary, has_title=bool(figure.title) and source.title is not False)
            view = BlockView(summary.kind, span, Markup(), (figure.html,))
            return ScreenBlock(source, summary, name, view, caption=figure.title)
        title = self._title(source.title)
        summary = replace(summary, has_title=bool(title))
        if isinstance(source, spec.GroupBlock):
            members = tuple(self._block(member, numbers) for member in source.group)
            members = tuple(
                replace(m, view=replace(m.view, is_member=bool(title))) for m in members
            )
            summary = replace(summary, kind="group", members=tuple(m.summary for m in members))
            name = (
                f"the group `{title.striptags()}`" if title else f"the group of {members[0].name}"
            )
            view = BlockView("group", span, title)
            return ScreenBlock(source, summary, name, view, members=members)
        if isinstance(source, spec.PictureBlock):
            path = self.prose.picture(source.picture)
            alt = source.alt or title.striptags() or self.context.labels["picture"]
            view = BlockView("picture", span, title, picture=path, alt=str(alt))
            summary = replace(summary, kind="picture")
            return ScreenBlock(source, summary, f"the picture `{source.picture}`", view)
        if isinstance(source, spec.EntriesBlock):
            figure = self.prose.figure_maker.entries(
                source.entries, source, span=source.entries.span
            )
            title = title if source.title else Markup.escape(figure.title)
            name = f"the list of entries `{source.entries}`"
            return self._text(source, summary, name, title, (Drawn(html=figure.html),))
        if isinstance(source, spec.ExcerptBlock):
            return self._excerpt(source, summary, title)
        text = self.prose.blocks(source.text)
        words = title.striptags() or plain_text(text)
        name = f"the text `{words[:NAME_LENGTH]}{'…' if words[NAME_LENGTH:] else ''}`"
        return self._text(source, summary, name if words else "this text", title, text)

    def _excerpt(
        self, source: spec.ExcerptBlock, summary: BlockSummary, title: Markup
    ) -> ScreenBlock:
        """One that holds only a table is fitted as a table, and so may be folded."""
        excerpt = self.prose.excerpt(source.excerpt, source.only, source.subsections)
        title = title if source.title else HtmlWriter().write(excerpt.title)
        body, table = excerpt.body, lone_table(excerpt.body)
        is_foldable = bool(table and may_fold(table))
        if source.fold and source.fold > 1:
            if not table or not is_foldable:
                message = "only an excerpt of one typed table, with no merged cells, can be folded"
                raise fault(message, hint="remove `fold`")
            body = (folded(table, source.fold),)
        block = self._text(source, summary, f"the excerpt `{source.excerpt}`", title, body)
        if not is_foldable and not excerpt.is_drawn_table:
            return block
        summary = replace(block.summary, kind="table", may_fold=is_foldable and not source.fold)
        # Only a figure's own caption is styled as the block's title.
        view = replace(block.view, kind="table") if excerpt.is_drawn_table else block.view
        return replace(block, summary=summary, view=view)

    def _title(self, title: Text | None) -> Markup:
        return self.prose.inline(title) if title and title.lower() != "false" else Markup()

    def _table(self, source: spec.TableBlock) -> Figure:
        span = source.table.span
        return self.prose.drawn(
            source, span, lambda figures: figures.table(source.table, source, span=span)
        )

    def _chart(self, source: spec.ChartBlock, measure: float) -> Figure:
        shown = cast("str | Sequence[str] | Mapping[str, str]", source.chart)
        return self.prose.drawn(
            source,
            (source.origin, measure),
            lambda figures: figures.chart(shown, source, span=source.origin, measure=measure),
        )

    def _chart_sized(self, source: spec.ChartBlock, width: float, height: float) -> Markup:
        """Draw a chart `height` em tall in all. Its own `height` option covers only the plot."""
        plot, slope, last = source.height, 1.0, None
        for _ in range(3):
            chart = self._chart(source.model_copy(update={"height": plot}), width)
            html, drawn = chart.html, chart.height
            if abs(drawn - height) < 0.02:
                break
            if last and plot != last[0]:
                slope = max(0.5, (drawn - last[1]) / (plot - last[0]))
            last, plot = (plot, drawn), max(LOWEST_PLOT, plot + (height - drawn) / slope)
        return html

    def _text(
        self, source: spec.BlockSpec, summary: BlockSummary, name: str, title: Markup, text: Content
    ) -> ScreenBlock:
        pieces, html = pieces_of(text), HtmlWriter().write(text)
        counts = tuple(len(list(same)) for _, same in groupby(p.element for p in pieces))
        summary = replace(
            summary, has_title=bool(title), piece_counts=counts, breaks=breaks_in(pieces)
        )
        view = BlockView("text", source.origin, title, (html,))
        return ScreenBlock(source, summary, name, view, pieces, text=text)
