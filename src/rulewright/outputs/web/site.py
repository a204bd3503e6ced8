"""The navigation that a book's web pages share: links to each other and to the downloads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from rulewright.context import Context
from rulewright.diagnostics import BookError
from rulewright.document.cells import cell_text
from rulewright.outputs.request import OUTPUTS
from rulewright.project.sheets import SheetSource, sheet_sources

PAGES = {"handbook": "index", "screen": "screen", "sheet": "sheet"}


@dataclass(frozen=True)
class SiteLink:
    href: str
    text: str
    is_here: bool = False
    format: str = "PDF"
    """Of a download."""


@dataclass(frozen=True)
class WebEdition:
    name: str
    """The stem of this page's files, such as `index`."""
    title: str
    variant: str
    pages: tuple[SiteLink, ...]
    downloads: tuple[SiteLink, ...]


def describe_site(
    context: Context, name: str, title: str, wants: Callable[[str], bool]
) -> WebEdition:
    """Link only to what this build makes. `wants` says whether it makes an output or a medium."""
    outputs, labels = context.book.manifest.outputs, context.labels
    made = [output for output in OUTPUTS if getattr(outputs, output) and wants(output)]
    main = "handbook" if outputs.handbook or not outputs.zine else "zine"
    pages = {main if output == "handbook" else output: page for output, page in PAGES.items()}
    return WebEdition(
        name=name,
        title=cell_text(title),
        variant=cell_text(context.book.variant.title or ""),
        pages=tuple(
            SiteLink(f"{page}.html", labels[f"web_{output}"], page == name.partition("-")[0])
            for output, page in pages.items()
            if output in made
        ),
        downloads=tuple(_downloads(context, made, main, wants("pdf"))),
    )


def _downloads(context: Context, made: list[str], main: str, has_pdfs: bool) -> Iterator[SiteLink]:
    for output in made:
        if output == "epub":
            yield SiteLink("../handbook.epub", context.labels[f"web_{main}"], format="EPUB")
        elif has_pdfs:
            for stem, label in _pdfs_of(context, output):
                yield SiteLink(f"../{stem}{context.edition.suffix}.pdf", label)


def sheet_label(context: Context, source: SheetSource) -> str:
    return context.labels["character_sheet"] if source.is_main else source.label


def _pdfs_of(context: Context, output: str) -> Iterator[tuple[str, str]]:
    """The stem and the label of each PDF that an output has."""
    label = context.labels[f"web_{output}"]
    if output != "sheet":
        yield output, label
        return
    # The sheets report their own faults.
    with suppress(BookError):
        for source in sheet_sources(context.book):
            yield source.pdf_stem, label if source.is_main else source.label
