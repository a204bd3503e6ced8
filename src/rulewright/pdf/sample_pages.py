"""Chooses the pages of a book that a store's listing shows."""

from __future__ import annotations

import re
from dataclasses import dataclass

import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageStat
from pypdfium2 import raw

from rulewright.diagnostics import Text, UsageError, did_you_mean, fault
from rulewright.pdf.page_pictures import open_pdf, page_picture

Sample = tuple[int, ...]
"""The indices of one page, or of two that face each other."""

THUMBNAIL_SIDE = 240
CELL = 12
"""In a thumbnail's pixels. A page is as full as the share of its cells that have ink in them."""
LEAST_INK = 40
"""Out of 255: how far from the paper's shade a pixel must be."""
ENOUGH_ART, ENOUGH_LETTERS = 0.3, 1200
"""A spread gains nothing from more than this share of art, or this much text."""
LETTERS_PER_LINK = 45
"""A page with fewer is a list of contents or an index."""


@dataclass(frozen=True)
class _PageLook:
    fullness: float
    art: float
    """The share of the page that has ink and is not text."""
    letters: int
    is_list: bool


def best_spreads(data: bytes, count: int) -> list[Sample]:
    """The best of each of `count` equal parts of the book, unless it is far behind the others."""
    with open_pdf(data) as pdf:
        looks = {index: _look(pdf, index) for index in range(1, len(pdf))}
    samples: list[Sample] = [(index, index + 1) for index in range(1, len(looks), 2)]
    samples = samples or [(index,) for index in looks]
    scores = {sample: _score([looks[index] for index in sample]) for sample in samples}
    least = max(scores.values(), default=0) / 2
    good = [sample for sample in samples if scores[sample] > least]
    parts = (good[len(good) * n // count : len(good) * (n + 1) // count] for n in range(count))
    return [max(part, key=scores.__getitem__) for part in parts if part]


def _score(pages: list[_PageLook]) -> float:
    """A spread looks best when both pages are full, and it has both art and text."""
    art = min(1.0, sum(page.art for page in pages) / len(pages) / ENOUGH_ART)
    text = min(1.0, sum(page.letters for page in pages) / ENOUGH_LETTERS)
    fullness = 0.1 + min(page.fullness for page in pages)
    return fullness * (1 + 1.5 * art) * text * (0.1 if any(p.is_list for p in pages) else 1)


def _look(pdf: pypdfium2.PdfDocument, index: int) -> _PageLook:
    page, greys = pdf[index], page_picture(pdf, index, THUMBNAIL_SIDE).convert("L")
    counts = greys.histogram()
    paper = Image.new("L", greys.size, counts.index(max(counts)))
    ink = ImageChops.difference(greys, paper).point(lambda level: 255 * (level > LEAST_INK))
    fullness = _share(ink.reduce(CELL).point(lambda level: 255 * (level > 8)))
    text, scale = page.get_textpage(), greys.height / page.get_height()
    for run in range(text.count_rects()):
        left, bottom, right, top = (scale * edge for edge in text.get_rect(run))
        box = left - 1, greys.height - top - 1, right + 1, greys.height - bottom + 1
        ImageDraw.Draw(ink).rectangle(box, fill=0)
    letters, links = text.count_chars(), raw.FPDFPage_GetAnnotCount(page)
    is_list = links > 1 and letters < LETTERS_PER_LINK * links
    return _PageLook(fullness, _share(ink), letters, is_list)


def _share(mask: Image.Image) -> float:
    return ImageStat.Stat(mask).mean[0] / 255


def named_sample(data: bytes, name: str) -> Sample:
    """A page's number, two such as `6-7`, or a heading, for the spread that it is on."""
    if not data:
        hint = "name only outputs that the book has, such as `sheet`"
        raise _mistake(name, f"there is no handbook or zine to take `{name}` from", hint)
    with pypdfium2.PdfDocument(data) as pdf:
        count = len(pdf)
        marks = [(mark.get_title(), mark.get_dest().get_index()) for mark in pdf.get_toc()]
    if numbers := re.fullmatch(r"\s*(\d{1,6})(?:\s*[-–]\s*(\d{1,6}))?\s*", name):
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
        if not (first >= 1 and max(first, last) <= count):
            raise _mistake(name, f"the book has no page {name}", f"it has {count} pages")
        if numbers[2] and (first % 2 or last != first + 1):
            left = max(2, min(first, count - 1) // 2 * 2)
            hint = f"a spread starts on an even page, as in `{left}-{left + 1}`"
            raise _mistake(name, f"pages {name} are not two that face each other", hint)
        return tuple(range(first - 1, last))
    wanted = name.casefold().split()
    index = next((index for title, index in marks if title.casefold().split() == wanted), None)
    if index is None:
        message = f"the book has no heading `{name}` to take a sample from"
        raise _mistake(name, message, did_you_mean(name, [title for title, _ in marks]))
    left = index - 1 + index % 2
    return tuple(each for each in (left, left + 1) if 0 <= each < count)


def _mistake(name: str, message: str, hint: str | None) -> Exception:
    """In `book.yaml`, or on the command line."""
    return fault(message, name.span, hint) if isinstance(name, Text) else UsageError(message, hint)
