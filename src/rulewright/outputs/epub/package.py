"""Describes the EPUB and its files, and zips them."""

from __future__ import annotations

import posixpath
import uuid
from collections.abc import Mapping
from dataclasses import dataclass

from rulewright.document.cells import cell_text
from rulewright.document.nodes import Picture, find
from rulewright.document.passes.pictures import default_alt
from rulewright.outputs.job import Job
from rulewright.project.manifest import Epub
from rulewright.sources.zips import zipped

MEDIA_TYPES = {
    ".xhtml": "application/xhtml+xml",
    ".ncx": "application/x-dtbncx+xml",
    ".css": "text/css",
    ".txt": "text/plain",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    **{f".{kind}": f"font/{kind}" for kind in ("ttf", "otf", "woff", "woff2")},
}
FOLDER = "EPUB"
UNDATED = "2000-01-01"
"""An EPUB must say when it was changed, and the clock would make each build differ."""


@dataclass(frozen=True)
class Publication:
    identifier: str
    """What a library tells books apart by."""
    isbn: str
    """As it is printed."""
    source: str
    """The ISBN of the book that it is a form of, as a URN, if that is not its own."""
    title: str
    date: str
    modified: str
    describes_pictures: bool


@dataclass(frozen=True)
class PackageItem:
    id: str
    path: str
    media_type: str
    properties: str


def publication_of(job: Job, settings: Epub) -> Publication:
    book, manifest = job.book, job.book.manifest
    title = ": ".join(filter(None, [job.cover.title, cell_text(book.variant.title or "")]))
    isbn = settings.isbn or manifest.isbn or ""
    # A variant is another book, which must not replace the main one in a reader's library.
    name = "\n".join([book.id, job.cover.title, book.variant_name or "", manifest.language])
    identifier = _urn(isbn) if isbn and not book.variant_name else _uuid(name)
    chapters = job.manuscript.with_inside_covers
    pictures = (picture for chapter in chapters for picture in find(chapter.body, Picture))
    return Publication(
        identifier=identifier,
        isbn=isbn,
        source=next((_urn(n) for n in (isbn, manifest.isbn) if n and _urn(n) != identifier), ""),
        title=title,
        date=str(settings.date or ""),
        modified=f"{settings.date or UNDATED}T00:00:00Z",
        describes_pictures=all(picture.alt != default_alt(picture) for picture in pictures),
    )


def _urn(isbn: str) -> str:
    return f"urn:isbn:{isbn.replace('-', '')}"


def _uuid(name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"rulewright:{name}").urn


def package_items(files: Mapping[str, bytes], properties: Mapping[str, str]) -> list[PackageItem]:
    """`properties` has those that a file's contents do not show."""
    items = []
    for path, data in files.items():
        suffix = posixpath.splitext(path)[1]
        own = [properties.get(path), "svg" if suffix == ".xhtml" and b"<svg" in data else None]
        id = path.replace("/", "-")
        items.append(PackageItem(id, path, MEDIA_TYPES[suffix], " ".join(filter(None, own))))
    return items


def epub_file(container: bytes, files: Mapping[str, bytes]) -> bytes:
    """`files` are by their paths from the package document."""
    entries = {"mimetype": b"application/epub+zip", "META-INF/container.xml": container}
    entries |= {f"{FOLDER}/{path}": data for path, data in files.items()}
    return zipped(entries.items(), uncompressed=("mimetype", ".jpg", ".png"))
