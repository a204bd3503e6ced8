"""One row of a table as a line of stats, with how many of it there are."""

from __future__ import annotations

from markupsafe import Markup

from rulewright.diagnostics import Span, errors_at, fault
from rulewright.figures.entries import make_entries
from rulewright.figures.figures import Figure, FigureMaker
from rulewright.figures.plurals import counted
from rulewright.figures.selection import sliced
from rulewright.pictures.checks import SUFFIXES
from rulewright.project.figure_options import EntriesOptions, StatLineOptions
from rulewright.rules.grid import Grid
from rulewright.rules.reshape import with_columns


def stat_line(
    figures: FigureMaker, table: str, options: StatLineOptions, span: Span, inline: bool
) -> Figure:
    """The figure's title is the name as it is printed."""
    context, count = figures.context, options.count
    rules = context.book.rules
    chosen = EntriesOptions(rows=(options.row,), columns=options.columns, headings=options.headings)
    with errors_at(span):
        grid = sliced(rules, rules.grid(table, span), chosen)
    if len(grid.rows) > 1:
        raise fault(f"`{options.row}` names {len(grid.rows)} rows of `{table}`", options.row.span)
    if options.columns is None:
        grid = _without_file_names(grid)
    [entry] = make_entries(grid, chosen, figures.cell_markdown, None)
    if options.name:
        name = figures.line_markdown(options.name, span)
        name = Markup("{}\N{NO-BREAK SPACE}{}").format(count, name) if count else name
    elif count:
        name = Markup.escape(counted(count, entry.name.striptags(), context.book.manifest.language))
    else:
        name = entry.name
    html = context.templates.render(
        "figures/stat-line.html",
        entry=entry,
        shown_name=name,
        inline=inline,
        wide=options.wide,
        id=None,
    )
    return Figure(Markup(html.strip()), name.striptags())


def _without_file_names(grid: Grid) -> Grid:
    """The column that gives an entry its picture is no stat."""
    cells = enumerate(cell.text.strip().lower() for cell in grid.rows[0])
    kept = (n for n, text in cells if not text.endswith(SUFFIXES) and not text.startswith("!["))
    return with_columns(grid, [*range(grid.key_columns), *kept])
