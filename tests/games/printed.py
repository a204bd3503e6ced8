"""Finds tables and phrases in the text of a built PDF."""

import html
import re
from functools import cache
from itertools import zip_longest
from math import ceil

import pikepdf

from rulewright.document.cells import cell_text
from tests.support import page_texts

TYPOGRAPHY = str.maketrans("–−‐‑‘’“”", "----''\"\"", "\u00ad\u2060")


def plain(text):
    """Text with the typesetter's choices undone: short dashes, curled quotes, kinds of space."""
    return " ".join(text.translate(TYPOGRAPHY).split())


@cache
def _pages(pdf, _modified):
    return [f" {plain(text)} " for text in page_texts(pdf)]


def pages(pdf):
    return _pages(pdf, pdf.stat().st_mtime_ns)


def text_of(pdf):
    return plain(" ".join(pages(pdf)))


def web_text(folder):
    markup = " ".join(page.read_text("utf-8") for page in sorted(folder.glob("web/*.html")))
    return plain(html.unescape(re.sub("<[^>]+>", "", markup)))


def filled(sheet, names):
    """What these fields of a PDF form hold."""
    with pikepdf.open(sheet) as pdf:
        fields = {str(field.T): str(field.get("/V", "")) for field in pdf.Root.AcroForm.Fields}
    return {name: fields[name] for name in names}


def transposed(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def _folded(rows, parts):
    height = ceil(len(rows) / parts)
    pieces = [rows[start : start + height] for start in range(0, len(rows), height)]
    return [[cell for row in line for cell in row] for line in zip_longest(*pieces, fillvalue=())]


def _run_length(lines, text):
    """How many of the first lines stand in the text one after another, with nothing between."""
    count = 0
    while count < len(lines) and f" {' '.join(lines[: count + 1])} " in text:
        count += 1
    return count


def _most_found(lines, texts):
    """A table may break once in each text, where a column ends, and again where the text does."""
    found = 0
    for text in texts:
        run = _run_length(lines[found:], text)
        if not run:
            break
        found += run
        if found < len(lines) and (at := text.find(" continued")) >= 0:
            found += _run_length(lines[found:], text[at:])
    return found


def assert_printed(rows, pdf, *, after="", fold=1, bare=False):
    """Every cell is in the PDF in order, with nothing between rows but a page or column break.

    `rows` are lists of text. `after` is the table's title, or other text just before it on its
    page. `fold` and `bare` are as given to `table()`.
    """
    lines = [plain(" ".join(map(cell_text, row))) for row in _folded(rows, fold)]
    if bare:
        lines = [line.replace("%", "") for line in lines]
    assert lines, "there are no rows to look for"
    texts = pages(pdf)
    found = [
        _most_found(lines, [text[at:], *texts[number + 1 :]])
        for number, text in enumerate(texts)
        if (at := text.casefold().find(plain(after).casefold())) >= 0
    ]
    assert found, f"{pdf.name} lacks `{after}`"
    assert max(found) == len(lines), f"{pdf.name} lacks the row `{lines[max(found)]}`"
