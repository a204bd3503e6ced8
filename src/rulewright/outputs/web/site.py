"""The navigation that a book's web pages share: links to each other and to the PDFs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.context import Context
from rulewright.document.cells import cell_text
from rulewright.outputs.request import OUTPUTS

PAGES = {"handbook": "index", "screen": "screen", "sheet": "sheet"}


@dataclass(frozen=True)
class SiteLink:
    href: str
    text: str
    is_here: bool = False


@dataclass(frozen=True)
class Site:
    name: str
    """The stem of this page's files, such as `index`."""
    title: str
    variant: str
    pages: tuple[SiteLink, ...]
    downloads: tuple[SiteLink, ...]


def describe_site(context: Context, name: str, title: str, wants: Callable[[str], bool]) -> Site:
    """Link only to what this build makes. `wants` says whether it makes an output or a medium."""
    outputs, labels = context.book.manifest.outputs, context.labels
    made = [output for output in OUTPUTS if getattr(outputs, output) and wants(output)]
    return Site(
        name=name,
        title=cell_text(title),
        variant=cell_text(context.book.variant.title or ""),
        pages=tuple(
            SiteLink(f"{page}.html", labels[f"web_{output}"], page == name)
            for output, page in PAGES.items()
            if output in made
        ),
        downloads=tuple(
            SiteLink(f"../{output}{context.edition.suffix}.pdf", labels[f"web_{output}"])
            for output in made
            if wants("pdf")
        ),
    )
