"""Makes preflight's diagnostics, merges those that repeat, and words their page numbers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rulewright.diagnostics import Diagnostic, Span, page_runs
from rulewright.project.paper import INCH, MM
from rulewright.project.printing import Printer


def error(check: str, message: str, hint: str, *pages: int) -> Diagnostic:
    return Diagnostic(message, hint=hint, check=check, pages=pages)


def warning(check: str, message: str, hint: str, *pages: int) -> Diagnostic:
    return Diagnostic(message, hint=hint, severity="warning", check=check, pages=pages)


def profile_hint(printer: Printer) -> str:
    """How to give a book the printer's colour profile."""
    if printer.profile_file:
        return f"get `{printer.profile_file}` from {printer.name}, and put it beside book.yaml"
    return "put the printer's ICC profile beside book.yaml, and name it as `profile` under `press`"


def merge_pages(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Merge the diagnostics that differ only in their pages."""
    pages: dict[Diagnostic, set[int]] = {}
    for diagnostic in diagnostics:
        pages.setdefault(replace(diagnostic, pages=()), set()).update(diagnostic.pages)
    return [replace(merged, pages=tuple(sorted(numbers))) for merged, numbers in pages.items()]


def with_location(diagnostic: Diagnostic, span: Span | None, file_name: str = "") -> Diagnostic:
    """The diagnostic as it is reported: at `span`, with its message led by the file and pages."""
    where = ", ".join(filter(None, [file_name, page_list(diagnostic.pages)]))
    message = f"{where}: {diagnostic.message}" if where else diagnostic.message
    return replace(diagnostic, message=message, span=span)


def page_list(pages: tuple[int, ...]) -> str:
    if not pages:
        return ""
    return f"{'page' if len(pages) == 1 else 'pages'} {page_runs(pages)}"


def format_length(points: float) -> str:
    return f"{round(points / INCH, 3):g} in ({round(points / MM, 1):g} mm)"
