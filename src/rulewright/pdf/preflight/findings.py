"""What preflight is asked about, and what it finds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.book.paper import INCH, MM
from rulewright.diagnostics import Diagnostic, Span, page_runs

Form = Literal["book", "zine", "cover", "loose", "imposed"]
"""A book's pages; a stapled zine with its own covers; a wrap-around cover; single pieces such as
screens and character sheets; or sheets that hold several pages each."""

BOUND: tuple[Form, ...] = ("book", "zine")


@dataclass(frozen=True)
class Finding:
    """`pages` count from 1, in the file's order. With none, the whole file is meant."""

    check: str
    message: str
    remedy: str
    pages: tuple[int, ...] = ()
    is_error: bool = True

    def diagnostic(self, file_name: str, span: Span | None = None) -> Diagnostic:
        where = ", ".join(filter(None, [file_name, page_list(self.pages)]))
        severity: Literal["error", "warning"] = "error" if self.is_error else "warning"
        message = f"{where}: {self.message}" if where else self.message
        return Diagnostic(message, span, self.remedy, severity=severity)


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each fault, however many pages have it."""
    pages: dict[Finding, set[int]] = {}
    for finding in findings:
        pages.setdefault(replace(finding, pages=()), set()).update(finding.pages)
    return [replace(finding, pages=tuple(sorted(found))) for finding, found in pages.items()]


def page_list(pages: tuple[int, ...]) -> str:
    if not pages:
        return ""
    return f"{'page' if len(pages) == 1 else 'pages'} {page_runs(pages)}"


def measure(points: float) -> str:
    return f"{round(points / INCH, 3):g} in ({round(points / MM, 1):g} mm)"
