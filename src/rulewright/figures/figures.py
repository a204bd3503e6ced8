"""What chapters, screens and sheets call to place a figure."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from markupsafe import Markup, escape

from rulewright.context import Context
from rulewright.diagnostics import Span, Text, errors_at, fault
from rulewright.figures.canvas import EM, ChartCanvas
from rulewright.figures.chart_data import ChartData, symbols_shown
from rulewright.figures.charts import (
    GROWTH,
    NARROWEST,
    USUAL_WIDTH,
    WIDE_WIDTH,
    WIDEST_IN_CHAPTER,
    chart_data,
    draw_chart,
    kind_for,
)
from rulewright.figures.dice import SHAPES, draw_dice
from rulewright.figures.entries import make_entries, picture_cells, without_pictures
from rulewright.figures.headings import (
    with_chance_headed,
    without_lone_groups,
    without_percent_signs,
)
from rulewright.figures.marks import cell_marks
from rulewright.figures.row_chances import results_by_row
from rulewright.figures.selection import selected_grid, sliced
from rulewright.figures.shading import shade_key, shades_of, staircase
from rulewright.figures.tables import (
    LegendKey,
    RenderInline,
    TableRenderer,
    arrange_rows,
)
from rulewright.project.figure_options import (
    ChartOptions,
    DiceOptions,
    EntriesOptions,
    TableOptions,
)
from rulewright.rules import reshape
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.keys import band_of
from rulewright.theme.font_metrics import FontMetrics

T = TypeVar("T")


class IndexTerm(NamedTuple):
    """A name for the index, and the id of the element that it points to."""

    id: str
    text: str


@dataclass(frozen=True)
class Figure:
    """A rendered table, chart or list of entries."""

    html: Markup
    title: str
    """As plain text, whether or not it is printed."""
    terms: tuple[IndexTerm, ...] = ()
    height: float = 0.0
    """The height of a chart's drawing, in em."""


@dataclass(frozen=True)
class FigureMaker:
    """Renders a book's tables, charts, entries and dice as HTML."""

    context: Context
    cell_markdown: RenderInline
    line_markdown: RenderInline
    measure: float | None = None
    """The width of a column in em, if it is known."""
    reverses_dice: bool = False

    def on_solid(self) -> FigureMaker:
        """A copy that draws dice in reverse, for a page filled with the palette's solid colour."""
        return replace(self, reverses_dice=True)

    def table(
        self, name: str, options: TableOptions, *, span: Span | None = None, id: str | None = None
    ) -> Figure:
        book = self.context.book
        with errors_at(span):
            grid = selected_grid(book.rules, name, options, span)
            shades = shades_of(grid, options.shade, book.decimal_mark)
            marks = cell_marks(grid, options.mark)
            drawn = self._faces(grid, options.faces) if options.faces else {}
        grid = with_chance_headed(grid, self.context.labels["chance"])
        keys = [row[0] for row in grid.rows]
        results = grid.roll and results_by_row(book.rules, grid.roll, list(map(band_of, keys)))
        name_in_lists = self.line_markdown(grid.title, grid.span).striptags()
        grid = grid if options.notes else replace(grid, notes=())
        if options.bare:
            unit = self.context.labels["in_percent"]
            grid, lacks_unit = without_percent_signs(grid, unit)
            if lacks_unit and grid.title and options.title is not False:
                grid = replace(grid, title=f"{grid.title},\N{NO-BREAK SPACE}%")
            elif lacks_unit:
                grid = replace(grid, notes=(f"{unit[:1].upper()}{unit[1:]}.", *grid.notes))
        if options.transpose:
            grid, shades, marks = reshape.transpose(grid), _transposed(shades), _transposed(marks)
        grid = without_lone_groups(grid)
        rolls = dict(zip(keys, results or (), strict=False))
        stairs = staircase(shades) if options.even_odds else {}
        classes = [
            [[*shade.classes, marks[r][c], *stairs.get((r, c), ())] for c, shade in enumerate(row)]
            for r, row in enumerate(shades)
        ]
        renderer = TableRenderer(
            grid, self.cell_markdown, self._metrics, book.decimal_mark, classes, drawn, rolls
        )
        head, body = arrange_rows(renderer, options.fold)
        styles = renderer.symbol_styles()
        title = self.line_markdown(grid.title, grid.span)
        html = self.context.templates.render(
            "figures/table.html",
            id=id,
            span=span or grid.span,
            title=title if options.title is not False else "",
            head=head,
            body=body,
            keys=grid.key_columns,
            wide=options.wide,
            folded=options.fold > 1,
            unfolded=options.fold == 1 and "fold" in options.model_fields_set,
            shaded=bool(options.shade),
            roll=grid.roll if results else None,
            legend=[
                LegendKey(symbol, self.line_markdown(meaning, grid.span), styles[symbol])
                for symbol, meaning in grid.symbols
                if symbol in styles
            ],
            has_stairs=bool(stairs),
            shade_key=shade_key(shades) if self.context.theme.figures.shade_key else [],
            notes=self._notes(grid.notes, grid.span, options.note),
        )
        return Figure(html, name_in_lists)

    def chart(
        self,
        source: str | Sequence[str] | Mapping[str, str],
        options: ChartOptions,
        *,
        span: Span | None = None,
        id: str | None = None,
        measure: float | None = None,
    ) -> Figure:
        """`source` is a table's id, a roll, several rolls, or rolls by their labels."""
        context = self.context
        with errors_at(span):
            data, grid = chart_data(context.book.rules, context.labels, source, options, span)
        return self.plot(data, options, grid, span=span, id=id, measure=measure)

    def plot(
        self,
        data: ChartData,
        options: ChartOptions,
        grid: Grid | None = None,
        *,
        span: Span | None = None,
        id: str | None = None,
        measure: float | None = None,
    ) -> Figure:
        """Draw a chart of the given data. The symbols of `grid` are explained in its notes."""
        context = self.context
        usual = WIDE_WIDTH if options.wide else min(self.measure or USUAL_WIDTH, WIDEST_IN_CHAPTER)
        width = max(NARROWEST, measure or usual)
        canvas = ChartCanvas(width * EM, self._metrics, self._bold_metrics)
        with errors_at(span):
            draw_chart(canvas, data, options, context.theme, context.book.decimal_mark)
        title = self.line_markdown(data.title, span)
        notes = [
            *(self._symbol_notes(grid) if grid else ()),
            *self._notes(data.notes, span, options.note),
        ]
        summary = options.alt and context.book.rules.fill(options.alt).rstrip(".")
        opening = context.labels[f"chart_{kind_for(data, options)}"], title.striptags(), summary
        html = context.templates.render(
            "figures/chart.html",
            id=id,
            span=span,
            title=title if options.title is not False else "",
            wide=options.wide,
            size=(round(canvas.width, 1), round(canvas.height, 1)),
            strokes=tuple(canvas.strokes),
            words=tuple(canvas.labels),
            widest=round(width * GROWTH, 1),
            alt=". ".join([*filter(None, opening), data.spoken()]),
            fonts=self._fonts,
            notes=notes,
        )
        return Figure(html, title.striptags(), height=round(canvas.height, 1) / EM)

    def entries(
        self, name: str, options: EntriesOptions, *, span: Span | None = None, id: str | None = None
    ) -> Figure:
        rules = self.context.book.rules
        with errors_at(span):
            table = rules.grid(name, span)
            grid = sliced(rules, table, options)
            whole = sliced(rules, table, options.model_copy(update={"rows": None}))
            grid, whole = (without_pictures(each, table, options) for each in (grid, whole))
            pictures = picture_cells(table, options)
            entries = make_entries(grid, options, self.cell_markdown, id, whole, pictures)
        html = self.context.templates.render(
            "figures/entries.html",
            id=id,
            entries=entries,
            style=options.style,
            wide=options.wide,
            span=grid.span,
            notes=[*self._symbol_notes(grid), *self._notes(grid.notes, grid.span, None)],
        )
        terms = [IndexTerm(e.id, e.name.striptags()) for e in entries if options.index and e.id]
        return Figure(html, self.line_markdown(grid.title, grid.span).striptags(), tuple(terms))

    def dice(
        self, faces: Sequence[int | str], options: DiceOptions, *, span: Span | None = None
    ) -> Markup:
        if options.reversed is None:
            options = options.model_copy(update={"reversed": self.reverses_dice})
        size = options.size
        if self.reverses_dice:
            # An emblem is large enough for facets at any size.
            options = options.model_copy(update={"size": "huge"})
        html = self.context.templates.render(
            "figures/dice.html",
            dice=draw_dice(faces, options, self.context.theme.palette, self._bold_metrics, span),
            size=size,
            reversed=options.reversed,
            label=options.label and self.line_markdown(options.label, span),
            fonts=self._fonts,
        )
        return Markup(html.strip())

    @cached_property
    def _metrics(self) -> FontMetrics:
        return FontMetrics.of_theme(self.context.theme)

    @cached_property
    def _bold_metrics(self) -> FontMetrics:
        return FontMetrics.of_theme(self.context.theme, 700)

    @property
    def _fonts(self) -> str:
        # WeasyPrint would take a space after a comma for part of the name.
        return ",".join(f"'{family}'" for family in self.context.theme.stacks["label"])

    def _symbol_notes(self, grid: Grid) -> list[Markup]:
        meanings = [
            f"{escape(symbol)}: {self.line_markdown(meaning, grid.span)}"
            for symbol, meaning in symbols_shown(grid)
        ]
        return list(map(Markup, meanings))

    def _notes(self, own: Sequence[str], span: Span | None, added: Text | None) -> list[Markup]:
        notes = [self.line_markdown(note, span) for note in own]
        if added:
            notes.append(self.line_markdown(self.context.book.rules.fill(added), added.span))
        return notes

    def _faces(self, grid: Grid, filled: Text | bool) -> dict[Cell, Markup]:
        """Each row heading as the dice that it covers."""
        ranges = {}
        for cell in (row[0] for row in grid.rows):
            band = reshape.printed_band(cell)
            if not band or band.first is None or band.last is None or band.first < 0:
                hint = "`faces` needs a first column of faces, such as `1-3`"
                raise fault(
                    f"the row `{cell.text}` of `{grid.id}` is not faces of a die", hint=hint
                )
            ranges[cell] = range(band.first, band.last + 1)
        top = max((faces.stop - 1 for faces in ranges.values()), default=6)
        named = {f"d{sides}": sides for sides in SHAPES}.get((grid.roll or "").lower())
        sides = named or min((s for s in SHAPES if s >= top), default=top)
        options = DiceOptions(sides=sides, filled=filled if isinstance(filled, Text) else None)
        return {cell: self.dice(faces, options) for cell, faces in ranges.items()}


def _transposed(rows: list[list[T]]) -> list[list[T]]:
    return [list(column) for column in zip(*rows, strict=True)]
