"""Finds the pages that differ between two PDFs, by comparing their pixels."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterator

import pypdfium2
from PIL import Image, ImageChops, ImageFilter

from rulewright.diff.display.reprints import ChangedPage, Reprint
from rulewright.pdf.page_pictures import open_pdf, page_picture
from rulewright.sources.files import digest

LONGEST_SIDE = 900
"""In pixels. With anti-aliasing, even a changed full stop shows at this size."""
HIGHLIGHT_COLOUR = "#ffd000"
HIGHLIGHT_BLOCK = 5
HIGHLIGHT_OPACITY = 100


def changed_pages(
    name: str, old: bytes | None, new: bytes, *, are_loose: bool, pictures: int
) -> Reprint:
    """The pages of `new` that differ from `old`. The first `pictures` of them are pictured.

    With `are_loose`, as for a screen's panels, a page that has only moved counts as unchanged.
    """
    with open_pdf(new) as after, open_pdf(old or new) as before:
        count = len(before) if old else 0
        known = {digest(_render(before, n).tobytes()) for n in range(count)} if are_loose else set()
        titles = dict(_top_bookmarks(after)) if are_loose or len(after) > 1 else {}
        pages: list[ChangedPage] = []
        for index in range(len(after)):
            new_page = _render(after, index)
            old_page = _render(before, index) if index < count else None
            if new_page == old_page or digest(new_page.tobytes()) in known:
                continue
            title = next((titles[n] for n in range(index, -1, -1) if n in titles), "")
            picture = _highlighted(new_page, old_page) if len(pages) < pictures else ""
            pages.append(ChangedPage(index + 1, title, picture, new_page.width > new_page.height))
        return Reprint(name, len(after), count, tuple(pages))


def _top_bookmarks(document: pypdfium2.PdfDocument) -> Iterator[tuple[int, str]]:
    """The page index and title of each top-level bookmark: a chapter, or a screen's panel."""
    for bookmark in document.get_toc():
        if (
            not bookmark.level
            and (target := bookmark.get_dest())
            and (index := target.get_index()) is not None
        ):
            yield index, bookmark.get_title()


def _render(document: pypdfium2.PdfDocument, index: int) -> Image.Image:
    return page_picture(document, index, LONGEST_SIDE)


def _highlighted(new_page: Image.Image, old_page: Image.Image | None) -> str:
    """A JPEG of the new page in base 64, with what differs highlighted."""
    if old_page and old_page.size == new_page.size:
        differs = (
            ImageChops.difference(new_page, old_page)
            .convert("L")
            .point(lambda level: 255 * (level > 8))
        )
        blocks = differs.reduce(HIGHLIGHT_BLOCK).filter(ImageFilter.MaxFilter(3))
        mask = blocks.point(lambda level: HIGHLIGHT_OPACITY * bool(level))
        new_page = Image.composite(
            Image.new("RGB", new_page.size, HIGHLIGHT_COLOUR), new_page, mask.resize(new_page.size)
        )
    new_page.save(saved := io.BytesIO(), "JPEG", quality=65)
    return base64.b64encode(saved.getvalue()).decode()
