"""Prints what `diff` found, for the terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len

from rulewright.cli.display.progress import short_path
from rulewright.diagnostics import page_runs, printable
from rulewright.diff.compare import Comparison
from rulewright.diff.display.reprints import Reprint
from rulewright.diff.display.summary import largest_swings, turns_by_table
from rulewright.diff.rules.cells import CellChange
from rulewright.diff.rules.difference import ClaimChange, RulesDifference
from rulewright.diff.rules.tables import Edit, TableChange

if TYPE_CHECKING:
    from rulewright.diff.errata.sheet import ErrataSheet
    from rulewright.diff.report import ChangeReport

MAX_EDITS, MAX_CHANCES, MAX_LINES, MAX_NAMED = 60, 20, 12, 3
MAX_ALIGNED_WIDTH = 44
"""A longer entry pushes the rest of its own line along, and does not widen its column."""
CERTAINTY_CHANGES = {
    "impossible": "now impossible",
    "certain": "now certain",
    "possible": "now possible",
    "uncertain": "no longer certain",
}
NO_GM_FOLDER = (
    "this book has text for the GM, so the report shows only the players' pages; "
    "for the whole report, add `variants: {gm: {gm: true}}` to book.yaml"
)
BOLD, FAINT, RED, GREEN, PLAIN = "1", "2", "31", "32", ""

StyledText = tuple[str, str]
"""Text, and its ANSI style."""
Row = Sequence[StyledText]


def show_comparisons(comparisons: Sequence[Comparison], in_full: bool) -> None:
    blocks = ["\n".join(_comparison_lines(comparison, in_full)) for comparison in comparisons]
    if blocks:
        print("\n\n".join(blocks), flush=True)


def show_reports(reports: Sequence[ChangeReport]) -> None:
    for report in reports:
        rows = [[(each.name, PLAIN), (_pages_to_reprint(each), PLAIN)] for each in report.reprints]
        nothing = ["", f"{report.book}: nothing to reprint"]
        print(
            *list(_section(f"Pages of {report.book} to reprint", rows, "<<")) or nothing, sep="\n"
        )
        for path in report.files:
            print(short_path(path))
        if report.lacks_gm_folder:
            print(NO_GM_FOLDER, file=sys.stderr)


def show_errata(sheets: Sequence[ErrataSheet]) -> None:
    for sheet in sheets:
        count = sheet.corrections
        print(f"{short_path(sheet.file)}  {count} correction{'s' * (count != 1)}")


def _pages_to_reprint(reprint: Reprint) -> str:
    count, before = reprint.page_count, reprint.old_page_count
    if not count:
        return "no longer made"
    length = f" (was {before})" * (before not in (0, count))
    titles = f": {', '.join(reprint.titles)}" * bool(reprint.titles)
    return f"{page_runs(reprint.numbers) or 'none'} of {count}{length}{titles}"


def _comparison_lines(comparison: Comparison, in_full: bool) -> Iterator[str]:
    def cap(limit: int) -> int | None:
        return None if in_full else limit

    sides = f"as it is → with {comparison.settings}"
    if comparison.revision:
        new = " with ".join(filter(None, ["working tree", comparison.settings]))
        sides = f"{comparison.revision} → {new}"
    yield _styled(f"{comparison.id}: {sides}", BOLD)
    if comparison.status != "changed":
        yield {
            "unchanged": "  no rule or figure changed"
            + " in the main book" * bool(comparison.diverging_variants),
            "added": "  this book is new",
            "removed": "  this book was removed",
        }[comparison.status]
    rules = comparison.rules
    own = [row for edit in rules.edits if not edit.is_derived for row in _edit_rows(edit)]
    yield from _section(
        "Changed", [*own, *map(_source_cell_row, rules.source_cells)], "<<<", cap(MAX_EDITS)
    )
    for title, broke in ("Claims that broke", True), ("Claims that were mended", False):
        claims = [row for c in rules.claims if c.broke == broke for row in _claim_rows(c)]
        yield from _section(title, claims, "<")
    chances = [cell for cell in rules.derived_cells if cell.is_chance]
    others = [cell for cell in rules.derived_cells if not cell.is_chance]
    yield from _swings_section("Chances, largest swing first", chances, cap(MAX_CHANCES))
    yield from _swings_section("Other derived cells", others, cap(MAX_LINES))
    turns = list(_certainty_rows(rules, cap(MAX_NAMED)))
    yield from _section("Impossible and certain", turns, "<<<", cap(2 * MAX_LINES))
    yield from _section("Derived tables", list(map(_table_row, rules.derived_tables)), "<><")
    followed = [row for edit in rules.edits if edit.is_derived for row in _edit_rows(edit)]
    yield from _section("Their rows, columns and notes", followed, "<<<", cap(MAX_LINES))
    numbers = [
        [
            (f"{f.span.path}:{f.span.line}", FAINT),
            (f"{f.before}[{f.old} → {f.new}]{f.after}", PLAIN),
        ]
        for f in comparison.quotations
    ]
    yield from _section("Figures in the text", numbers, "<<", cap(MAX_CHANCES))
    variants = [
        [(name, PLAIN), (f"add --variant {name} to see them", FAINT)]
        for name in comparison.diverging_variants
    ]
    yield from _section("Variants with other changes", variants, "<<")


def _edit_rows(edit: Edit) -> Iterator[Row]:
    what = [(edit.name, PLAIN), (edit.part or edit.kind, FAINT)]
    if edit.old is None:
        yield [*what, (f"added{': ' * bool(edit.new)}{edit.new}", GREEN)]
    elif edit.new is None:
        yield [*what, (f"removed{': ' * bool(edit.old)}{edit.old}", RED)]
    elif len(edit.old + edit.new) > MAX_ALIGNED_WIDTH:
        yield [*what, (f"  {edit.old}", FAINT)]
        yield [("", PLAIN), ("", PLAIN), (f"→ {edit.new}", PLAIN)]
    else:
        yield [*what, (f"{edit.old} → {edit.new}", BOLD)]


def _source_cell_row(cell: CellChange) -> Row:
    old, new = (text or "(empty)" for text in cell.texts)
    place = f"{cell.row_name}, {cell.column_name}"
    return [(cell.table, PLAIN), (place, FAINT), (f"{old} → {new}", BOLD)]


def _claim_rows(change: ClaimChange) -> Iterator[Row]:
    claim = change.claim
    moved = " → ".join(filter(None, [change.old, change.new or "cannot be worked out"]))
    stated = f"{'an erratum denies' if claim.erratum else 'claimed'} {claim.stated}"
    yield [(f"{claim.span.path}:{claim.span.line}  {claim.says}", FAINT)]
    yield [(f"  {claim.formula}: {moved} ({stated})", RED if change.broke else GREEN)]


def _swings_section(title: str, cells: Sequence[CellChange], limit: int | None) -> Iterator[str]:
    lines = largest_swings(cells, limit)
    yield from _section(title, [_swing_row(*alike) for alike in lines], "<<<><><")
    yield from _more(len(cells) - len(lines))


def _swing_row(cell: CellChange, *alike: CellChange) -> Row:
    old, new = cell.texts
    remarks = [cell.turn and CERTAINTY_CHANGES[cell.turn], alike and f"and {len(alike)} alike"]
    return [
        (cell.table, PLAIN),
        (cell.row_name, PLAIN),
        (cell.column_name, PLAIN),
        (old, FAINT),
        (f"→ {new}", BOLD),
        (_shift(cell), GREEN if (cell.difference or 0) > 0 else RED),
        (", ".join(str(remark) for remark in remarks if remark), FAINT),
    ]


def _shift(cell: CellChange) -> str:
    return cell.shift + " pts" * bool(cell.is_chance and cell.shift)


def _certainty_rows(rules: RulesDifference, limit: int | None) -> Iterator[Row]:
    for turn, table, cells in turns_by_table(rules):
        named = [f"{cell.row_name}, {cell.column_name}" for cell in cells[:limit]]
        more = [f"and {len(cells) - len(named)} more"] * (len(cells) > len(named))
        listed = "; ".join([*named, *more])
        yield [(CERTAINTY_CHANGES[turn], BOLD), (table.new.id, PLAIN), (listed, PLAIN)]


def _table_row(table: TableChange) -> Row:
    cells, largest = table.cells, table.largest
    reach = f"by up to {_shift(largest)}" if largest and largest.shift else ""
    return [(table.new.id, PLAIN), (f"{len(cells)} of {table.size} cells", PLAIN), (reach, FAINT)]


def _section(
    title: str, rows: Sequence[Row], alignments: str, limit: int | None = None
) -> Iterator[str]:
    """A title over at most `limit` rows. `alignments` has a `<` or a `>` for each column."""
    if not rows:
        return
    shown = rows[:limit]
    lengths = [[cell_len(printable(words)) for words, _ in row] for row in shown]
    widths = [min(max(column), MAX_ALIGNED_WIDTH) for column in zip(*lengths, strict=True)]
    yield ""
    yield _styled(title, BOLD)
    for row, own in zip(shown, lengths, strict=True):
        entries = (
            (_styled(*entry), " " * (width - length), side)
            for entry, length, width, side in zip(row, own, widths, alignments, strict=True)
        )
        padded = (words + pad if side == "<" else pad + words for words, pad, side in entries)
        gaps = (" " if words.startswith("→ ") and row[0][0] else "  " for words, _ in row)
        yield "".join(gap + words for gap, words in zip(gaps, padded, strict=True)).rstrip()
    yield from _more(len(rows) - len(shown))


def _more(count: int) -> Iterator[str]:
    if count:
        yield _styled(f"  and {count:,} more; --all lists them", FAINT)


def _styled(words: str, style: str) -> str:
    words = printable(words.replace("\n", " "))
    has_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and _reads_colours()
    return f"\x1b[{style}m{words}\x1b[0m" if words and style and has_colour else words


def _reads_colours() -> bool:
    """Windows' older console would print the codes."""
    if sys.platform != "win32":
        return True
    from rich.console import detect_legacy_windows

    return not detect_legacy_windows()
