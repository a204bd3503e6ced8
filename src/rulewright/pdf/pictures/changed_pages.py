"""Finds the pages that print differently, by looking at them."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterator

import pypdfium2
from PIL import Image, ImageChops, ImageFilter

from rulewright.pdf.pictures.page_pictures import open_pdf, page_picture
from rulewright.render.changes.reprints import ChangedPage, Reprint
from rulewright.sources.files import digest

LONGEST_SIDE = 900
"""In pixels. Smoothing makes even a changed full stop show at this size."""
THUMBNAIL_SIDE = 640
HIGHLIGHTER = "#ffd000"
MARK_SIZE = 5
MARK_STRENGTH = 100


def changed_pages(
    name: str, old: bytes | None, new: bytes, *, are_loose: bool, pictures: int
) -> Reprint:
    """Loose pages, such as a screen's panels, may change places. The first few are pictured."""
    with open_pdf(new) as after, open_pdf(old or new) as before:
        count = len(before) if old else 0
        known = {digest(_look(before, n).tobytes()) for n in range(count)} if are_loose else set()
        titles = dict(_titles(after)) if are_loose or len(after) > 1 else {}
        pages: list[ChangedPage] = []
        for index in range(len(after)):
            now = _look(after, index)
            was = _look(before, index) if index < count else None
            if now == was or digest(now.tobytes()) in known:
                continue
            title = next((titles[n] for n in range(index, -1, -1) if n in titles), "")
            picture = _marked(now, was) if len(pages) < pictures else ""
            pages.append(ChangedPage(index + 1, title, picture, now.width > now.height))
        return Reprint(name, len(after), count, tuple(pages))


def _titles(document: pypdfium2.PdfDocument) -> Iterator[tuple[int, str]]:
    """The top bookmarks: a book's chapters, or a screen's panels."""
    for mark in document.get_toc():
        if (
            not mark.level
            and (target := mark.get_dest())
            and (index := target.get_index()) is not None
        ):
            yield index, mark.get_title()


def _look(document: pypdfium2.PdfDocument, index: int) -> Image.Image:
    return page_picture(document, index, LONGEST_SIDE)


def _marked(now: Image.Image, was: Image.Image | None) -> str:
    """A small JPEG in base 64, with a highlighter run over what differs."""
    if was and was.size == now.size:
        differs = (
            ImageChops.difference(now, was).convert("L").point(lambda level: 255 * (level > 8))
        )
        blocks = differs.reduce(MARK_SIZE).filter(ImageFilter.MaxFilter(3))
        mask = blocks.point(lambda level: MARK_STRENGTH * bool(level))
        now = Image.composite(Image.new("RGB", now.size, HIGHLIGHTER), now, mask.resize(now.size))
    now.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    now.save(saved := io.BytesIO(), "JPEG", quality=75)
    return base64.b64encode(saved.getvalue()).decode()
