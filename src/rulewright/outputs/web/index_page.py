"""The index page, which lists every book in the output folder."""

from __future__ import annotations

import base64
import io
import posixpath
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from html import unescape
from itertools import chain
from typing import Any
from urllib.parse import quote
from xml.etree import ElementTree

from rulewright.outputs.request import OUTPUTS
from rulewright.outputs.web.site import PAGES, SiteLink
from rulewright.sources.cache import Cache, key_of
from rulewright.sources.files import Files, digest, natural_order
from rulewright.theme.templates import Templates

THUMBNAIL_HEIGHT = 330
"""In pixels, for a screen of twice the usual density."""
PAGES_SHOWN = {"handbook": 5, "screen": 3}
_META_TAG = re.compile(r'<meta name="([\w-]+)" content="([^"]*)"')


@dataclass(frozen=True)
class Thumbnail:
    page: int
    width: int
    height: int
    data: str


@dataclass(frozen=True)
class ListedPdf:
    name: str
    href: str
    title: str
    pages: int
    thumbnails: tuple[Thumbnail, ...]


@dataclass(frozen=True)
class ListedBook:
    folder: str
    title: str
    description: str
    colour: str
    pages: tuple[SiteLink, ...]
    documents: tuple[ListedPdf, ...]
    ebooks: tuple[SiteLink, ...]


def index_page(out: Files, written: Iterable[str], project: Files, cache: Cache) -> str:
    """`written` has the paths in `out` of the PDFs, web pages and EPUBs to list."""
    folders: dict[str, list[str]] = {}
    for path in sorted(set(written), key=natural_order):
        folder, _, name = path.partition("/")
        folders.setdefault(folder, []).append(name)
    books = [_listed_book(out, folder, names, cache) for folder, names in folders.items()]
    return Templates(project.bundled, {}).render("web/shelf.html", books=books)


def _listed_book(out: Files, folder: str, names: list[str], cache: Cache) -> ListedBook:
    heads = {
        name: _meta_tags(out.read_bytes(f"{folder}/{name}"))
        for name in (f"web/{page}.html" for page in PAGES.values())
        if name in names
    }
    documents: list[ListedPdf] = []
    pictured: set[str] = set()
    # Shortest name first, so that the thumbnails are of an output's digital edition.
    for name in sorted((n for n in names if n.endswith(".pdf")), key=lambda n: (_rank(n), len(n))):
        output = _output_of(name)
        count = 0 if output in pictured or "/" in name else PAGES_SHOWN.get(output, 1)
        pictured.add(output)
        documents += _listed_pdf(out, folder, name, count, cache)
    head = next(iter(heads.values()), {})
    ebooks = [name for name in names if name.endswith(".epub")]
    titles = chain(
        [head.get("application-name"), *(document.title for document in documents)],
        (_epub_title(out.read_bytes(f"{folder}/{name}", limit=2**32)) for name in ebooks),
        [folder],
    )
    return ListedBook(
        folder=folder,
        title=next(filter(None, titles)),
        description=head.get("description", ""),
        colour=head.get("theme-color", ""),
        pages=tuple(SiteLink(quote(f"{folder}/{n}"), h.get("page", n)) for n, h in heads.items()),
        documents=tuple(documents),
        ebooks=tuple(SiteLink(quote(f"{folder}/{name}"), name) for name in ebooks),
    )


def _epub_title(data: bytes) -> str | None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return ElementTree.fromstring(archive.read("EPUB/package.opf")).findtext(".//{*}title")


def _output_of(name: str) -> str:
    return posixpath.splitext(name)[0].partition("-")[0]


def _rank(name: str) -> int:
    return OUTPUTS.index(_output_of(name)) if _output_of(name) in OUTPUTS else len(OUTPUTS)


def _meta_tags(page: bytes) -> dict[str, str]:
    head = page.partition(b"</head>")[0].decode(errors="replace")
    return {name: unescape(content) for name, content in _META_TAG.findall(head)}


def _listed_pdf(out: Files, folder: str, name: str, count: int, cache: Cache) -> list[ListedPdf]:
    data = out.read_bytes(f"{folder}/{name}", limit=2**32)
    key = key_of("thumbnails", digest(data), str(count))
    title, pages, thumbnails = cache.remember(key, lambda: _read_pdf(data, count))
    pictures = tuple(Thumbnail(*thumbnail) for thumbnail in thumbnails)
    return [ListedPdf(name, quote(f"{folder}/{name}"), title, pages, pictures)] if pages else []


def _read_pdf(data: bytes, count: int) -> list[Any]:
    """A PDF's title, its page count, and thumbnails of `count` evenly spaced pages."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as pdf:
            thumbnails = []
            for index in sorted({len(pdf) * step // count for step in range(count)}):
                page = pdf[index]
                scale = THUMBNAIL_HEIGHT / max(page.get_height(), page.get_width() / 2)
                picture = page.render(scale=scale).to_pil()
                picture.save(saved := io.BytesIO(), "WEBP", quality=80, method=1)
                encoded = base64.b64encode(saved.getvalue()).decode()
                thumbnails.append([index + 1, *picture.size, encoded])
            return [pdf.get_metadata_value("Title"), len(pdf), thumbnails]
    except pypdfium2.PdfiumError:
        # The file was damaged after we built it, so it is left off the page.
        return ["", 0, []]
