"""What a build was asked for."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from rulewright.diagnostics import Report, UsageError, did_you_mean
from rulewright.project.locate import Location
from rulewright.sources.files import Files

OUTPUTS = ("handbook", "screen", "sheet", "cards", "zine", "minizine", "pamphlet", "epub")
PRINT_ONLY = ("cards", "zine", "minizine", "pamphlet")
MEDIA = ("pdf", "web", "epub")
"""The EPUB is both an output and its only medium."""
ONLY_NAMES = tuple(dict.fromkeys(OUTPUTS + MEDIA))
EDITIONS = ("digital", "home", "press")
MAIN_BOOK = ""

Progress = Callable[[str, int, int], None]
"""Called with a book's id, the amount of layout done, and the total that is known so far."""


def unreported(book: str, done: int, total: int) -> None:
    """A `Progress` that shows nothing."""


@dataclass(frozen=True)
class Request:
    out: Path
    only: tuple[str, ...] = ()
    """Outputs and media. With no output named, all are made; likewise with no medium."""
    paper: str | None = None
    columns: int | None = None
    theme: str | None = None
    edition: Literal["digital", "home", "press"] = "digital"
    preset: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    variant: str | None = None
    """One variant's name, or `MAIN_BOOK`. Unless set, the book and all its variants."""
    strict: bool = False
    draft: bool = False
    jobs: int | None = None
    pdfs_follow: bool = False
    """Make only the web pages for now: another build makes the PDFs that they link to."""
    is_first_look: bool = False
    """The preview is waiting for these pages, so art that has yet to be drawn is left out."""

    def __post_init__(self) -> None:
        for name in self.only:
            if name not in ONLY_NAMES:
                raise UsageError(f"unknown output `{name}`", did_you_mean(name, ONLY_NAMES))
            if name in PRINT_ONLY and not self.covers("pdf"):
                hint = "`web` keeps only the web pages of the outputs named; "
                hint += f"drop it, or build twice: `--only {name}`, then `--only web`"
                raise UsageError(f"there is no web edition of `{name}`", hint)
        if self.edition not in EDITIONS:
            raise UsageError(
                f"unknown edition `{self.edition}`", did_you_mean(self.edition, EDITIONS)
            )
        if "epub" in self.only and self.edition != "digital":
            raise UsageError(f"there is no {self.edition} edition of `epub`", "drop --edition")
        if self.columns not in (None, 1, 2, 3):
            raise UsageError("a page has 1, 2 or 3 columns")
        if self.jobs is not None and self.jobs < 1:
            raise UsageError("a build needs at least one job")

    @property
    def is_whole(self) -> bool:
        """Whether every output of the edition is to be made."""
        return not self.only and not self.pdfs_follow

    def wants(self, name: str) -> bool:
        """Whether an output or a medium is to be made."""
        return self.covers(name) and not (name in ("pdf", "epub") and self.pdfs_follow)

    def covers(self, name: str) -> bool:
        """Whether it is to be made, now or by the build that follows."""
        if name == "epub":
            return name in self.only or (not self.only and self.edition == "digital")
        if name == "web" and self.edition != "digital":
            return name in self.only  # The site has one edition, and links to the digital PDFs.
        same_kind, named = MEDIA if name in MEDIA else OUTPUTS, set(self.only) - {"epub"}
        if self.only and not named:
            return False
        return name in named or named.isdisjoint(same_kind)


def share_options(
    locations: Sequence[Location], request: Request
) -> list[tuple[Location, Request]]:
    """When several books are built, each takes those of the `--set` options that it has."""
    if len(locations) < 2 or not request.options:
        return [(location, request) for location in locations]
    from rulewright.rules.load import load_rules

    known = {
        at: load_rules(Files(at.root), at.tables_folder, {}, Report()).options for at in locations
    }
    every = [name for options in known.values() for name in options]
    for name in request.options:
        if name not in every:
            raise UsageError(
                f"none of these books has an option `{name}`", did_you_mean(name, every)
            )
    return [
        (at, replace(request, options={n: v for n, v in request.options.items() if n in options}))
        for at, options in known.items()
    ]
