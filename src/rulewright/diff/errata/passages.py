"""Reads chapters as a reader sees them: sections, each a run of passages with their page."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal
from xml.etree.ElementTree import Element

from rulewright.document.html_reader import content_of, parse_html
from rulewright.document.manuscript import Chapter
from rulewright.document.writers.html import HtmlWriter

Pages = tuple[int, ...]

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset([
    *_HEADINGS, "p", "div", "section", "aside", "figure", "figcaption", "blockquote", "pre",
    "ul", "ol", "li", "dl", "dt", "dd", "table", "details", "summary",
])  # fmt: skip
_UNREAD = frozenset(["style", "del", "s"])
_ENTRY_NAMES = frozenset(["entry-name", "stat-name"])


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    pages: Pages = field(default=(), compare=False)


@dataclass(frozen=True)
class Passage:
    """Two are equal if they print the same words, wherever their lines break."""

    kind: Literal["text", "table", "chart", "picture"]
    text: str
    """Of a table or a chart, its title. Of a picture, its description."""
    pages: Pages = field(default=(), compare=False)
    headings: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    key_columns: int = field(default=1, compare=False)
    drawing: str = ""
    """Differs whenever a chart or a picture does."""

    @property
    def lines(self) -> list[str]:
        """All its words: a line for its text, and one for each row of a table."""
        return [self.text, *map(" ".join, [self.headings, *(row.cells for row in self.rows)])]


@dataclass(eq=False)
class Section:
    """A chapter, what stands under a heading, or one of a list's entries, such as a spell."""

    title: str
    parent: Section | None
    level: int
    page: int | None
    passages: list[Passage] = field(default_factory=list)

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.parent.path, self.title) if self.parent else (self.title,)


class SectionReader:
    def __init__(self, pages: Mapping[str, Sequence[int]], identify: Callable[[str], str]) -> None:
        """`pages` are those of each source line. `identify` gives a digest for a picture's URL."""
        self._pages_by_place, self._identify = pages, identify
        self._sections: list[Section] = []
        self._page = 0
        """That of the last heading."""

    def read(self, chapters: Sequence[Chapter]) -> list[Section]:
        for chapter in chapters:
            place = f"{chapter.span.path}:{chapter.span.line}"
            section = self._open(chapter.title, None, 1, place)
            self._read_block(parse_html(HtmlWriter().write(chapter.body)), section, place)
        return self._sections

    def _open(self, title: str, parent: Section | None, level: int, place: str) -> Section:
        while parent and parent.parent and parent.level >= level:
            parent = parent.parent
        self._page = next(iter(self._pages(place)), self._page)
        self._sections.append(section := Section(title, parent, level, self._page or None))
        return section

    def _pages(self, place: str) -> Pages:
        """A line may be printed several times: this is its first run of pages in the section."""
        every = self._pages_by_place.get(place, ())
        pages = [page for page in every if page >= self._page] or every[-1:]
        run = tuple(page for step, page in enumerate(pages) if page == pages[0] + step)
        return run or (self._page,) * bool(self._page)

    def _read_block(self, block: Element, section: Section, place: str) -> Section:
        """Add a block's passages. Returns the section that is open after it."""
        place, classes = block.get("data-at", place), block.get("class", "").split()
        if block.tag in _HEADINGS:
            return self._read_heading(block, section, place)
        if "odds-key" in classes:
            return section
        if "map-overlay" in classes and section.passages:
            # The numbers are part of the map just above. As text, rooms 1 and 2 would read 12.
            numbers = repr([(mark.text, mark.get("style")) for mark in block])
            plan = section.passages.pop()
            section.passages.append(replace(plan, drawing=plan.drawing + numbers))
        elif block.tag == "section" and (name := _entry_name(block)):
            self._read_content(
                block, entry := self._open(name, section, section.level + 1, place), place
            )
            entry.passages[:] = [passage for passage in entry.passages if passage.text != name]
        elif "chart" in classes and (plot := block.find("svg")) is not None:
            title = words_in(block.findall("figcaption"))
            drawing = plot.get("aria-label", "")
            section.passages.append(Passage("chart", title, self._pages(place), drawing=drawing))
            for note in block.findall("p"):
                self._read_content(note, section, place)
        else:
            after = self._read_content(block, section, place)
            # A heading inside a box does not outlast the box.
            return section if block.tag == "aside" else after
        return section

    def _read_heading(self, heading: Element, above: Section, place: str) -> Section:
        """Its key fact is no part of its title."""
        title, *facts = list(heading) if "has-fact" in heading.get("class", "") else [heading]
        section = self._open(words_in([title]), above, _HEADINGS[heading.tag], place)
        section.passages += self._passages_in([*facts], place, is_figure=False)
        return section

    def _read_content(self, block: Element, section: Section, place: str) -> Section:
        run: list[Element | str] = []
        for item in [*content_of(block), Element("p")]:
            if isinstance(item, str) or item.tag not in _BLOCKS:
                run.append(item)
                continue
            section.passages += self._passages_in(run, place, block.tag == "figure")
            run = []
            if item.tag == "table" and item.get("class") == "stats":
                stats = "; ".join(map(" ".join, zip(*_cells(list(item.iter("tr"))), strict=True)))
                section.passages += self._passages_in([stats], place, is_figure=False)
            elif item.tag == "table":
                section.passages.append(self._table(item, block, place))
            elif len(item) or item.text:
                section = self._read_block(item, section, place)
        return section

    def _passages_in(self, run: list[Element | str], place: str, is_figure: bool) -> list[Passage]:
        images = (i for item in run if not isinstance(item, str) for i in item.iter("img"))
        pages = self._pages(place) if run else ()
        pictures = [
            Passage("picture", i.get("alt", ""), pages, drawing=self._identify(i.get("src", "")))
            for i in images
        ]
        text = "" if is_figure and pictures else words_in(run)
        return [*([Passage("text", text, pages)] if text else []), *pictures]

    def _table(self, table: Element, figure: Element, place: str) -> Passage:
        lines = list(table.iter("tr"))
        cells = list(_cells(lines))
        depth = len(table.findall("thead/tr"))
        columns = zip(*cells[:depth], strict=False)
        headings = tuple(" ".join(filter(None, dict.fromkeys(column))) for column in columns)
        rows = [
            Row(own, self._pages(line.get("data-at", place)))
            for line, own in zip(lines[depth:], cells[depth:], strict=True)
        ]
        if "folded" in figure.get("class", "").split():
            headings, rows = _unfolded(headings, rows)
        keys = int(figure.get("data-keys", 1))
        title = words_in(table.findall("caption"))
        pages = rows[0].pages if rows else self._pages(place)
        return Passage("table", title, pages, headings, tuple(_with_keys(rows, keys)), keys)


def words_in(content: Sequence[Element | str]) -> str:
    return " ".join("".join(map(_text_of, content)).replace("\N{SOFT HYPHEN}", "").split())


def _text_of(item: Element | str) -> str:
    if isinstance(item, str):
        return item
    if item.tag in _UNREAD or "hidden" in item.attrib:
        return ""
    if item.tag == "svg":
        return f"[{item.get('aria-label', '')}]"
    text = "".join(map(_text_of, content_of(item)))
    if item.tag == "sup" and text.isdecimal():
        return text.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    is_apart = item.tag in _BLOCKS or item.tag in ("br", "td", "th")
    if item.get("class", "").startswith(("entry-fact", "stat ")) or item.get("class") == "stat":
        return f"{text};" if item.tail == " " else text
    return f" {text} " if is_apart else text


def _entry_name(entry: Element) -> str:
    for inner in entry.iter():
        if inner.get("class") in _ENTRY_NAMES:
            content = content_of(inner)
            return words_in([i for i in content if isinstance(i, str) or not i.get("class")])
    return ""


def _cells(lines: Sequence[Element]) -> Iterator[tuple[str, ...]]:
    """A cell that spans several rows or columns is repeated in each."""
    held: dict[tuple[int, int], str] = {}
    for number, line in enumerate(lines):
        column = 0
        for cell in line:
            while (number, column) in held:
                column += 1
            down, across = (int(cell.get(name, 1)) for name in ("rowspan", "colspan"))
            text = words_in([cell]) or " ".join(i.get("alt", "") for i in cell.iter("img"))
            for step in range(min(down, len(lines)) * across):
                held[number + step // across, column + step % across] = text
        while (number, column) in held:
            column += 1
        yield tuple(held.pop((number, at)) for at in range(column))


def _unfolded(headings: tuple[str, ...], rows: list[Row]) -> tuple[tuple[str, ...], list[Row]]:
    """A folded table prints its parts side by side, with an empty column between them."""
    if not headings or headings[0] not in headings[1:]:
        return headings, rows
    step = headings.index(headings[0], 1)
    starts = range(0, len(headings), step)
    width = len(headings) - starts[-1]
    parts = [Row(row.cells[at : at + width], row.pages) for at in starts for row in rows]
    return headings[:width], [row for row in parts if any(row.cells)]


def _with_keys(rows: Sequence[Row], key_columns: int) -> Iterator[Row]:
    """Of several row headings, the outer ones are printed only where they change."""
    above: tuple[str, ...] = ()
    for row in rows:
        outer = zip(row.cells[: key_columns - 1], above, strict=False)
        filled = tuple(own or other for own, other in outer)
        above = filled + row.cells[len(filled) :]
        yield Row(above, row.pages)
