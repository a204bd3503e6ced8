"""What every page of a book's site knows about the others."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.render.context import Context
from rulewright.render.prose.cells import cell_text

PAGES = {"handbook": "index", "screen": "screen", "sheet": "sheet"}
DOWNLOADS = ("handbook", "screen", "sheet", "cards", "zine", "minizine")


@dataclass(frozen=True)
class Link:
    href: str
    text: str
    is_here: bool = False


@dataclass(frozen=True)
class Site:
    name: str
    """Of this page's files."""
    title: str
    variant: str
    pages: tuple[Link, ...]
    downloads: tuple[Link, ...]


def describe_site(context: Context, name: str, title: str, wants: Callable[[str], bool]) -> Site:
    """It links only to what this build makes. `wants` takes an output or a medium."""
    outputs, labels = context.book.manifest.outputs, context.labels
    made = [output for output in DOWNLOADS if getattr(outputs, output) and wants(output)]
    return Site(
        name=name,
        title=cell_text(title),
        variant=cell_text(context.book.variant.title or ""),
        pages=tuple(
            Link(f"{page}.html", labels[f"web_{output}"], page == name)
            for output, page in PAGES.items()
            if output in made
        ),
        downloads=tuple(
            Link(f"../{output}{context.edition.suffix}.pdf", labels[f"web_{output}"])
            for output in made
            if wants("pdf")
        ),
    )
