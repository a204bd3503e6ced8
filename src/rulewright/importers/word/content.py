"""What a Word file shows, with its styles, fields and revisions already worked out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

Role = Literal["text", "title", "subtitle", "caption", "contents"]


class RunFormat(NamedTuple):
    bold: bool = False
    italic: bool = False
    tags: tuple[str, ...] = ()
    """The HTML tags for what Markdown lacks, such as `sup`."""


UNFORMATTED = RunFormat()


@dataclass(frozen=True)
class WordRun:
    text: str
    format: RunFormat = UNFORMATTED
    size: float = 0
    link: str = ""
    """A web address, or `#` and a bookmark's name."""


@dataclass(frozen=True)
class WordBookmark:
    name: str


@dataclass(frozen=True)
class WordPageReference:
    """Stands for the number of the page that a bookmark is on."""

    bookmark: str
    words: str = ""


@dataclass(frozen=True)
class WordIndexMark:
    entry: str


@dataclass(frozen=True)
class WordNote:
    blocks: tuple[WordBlock, ...]


@dataclass(frozen=True)
class WordPicture:
    path: str
    description: str
    width: float
    """In millimetres, as is the height. It is 0 if the file does not say."""
    height: float
    side: str = ""
    """`left` or `right`, if text wraps round it."""
    caption: WordParagraph | None = None


class ListMarker(NamedTuple):
    depth: tuple[int, int]
    """Its indent and its level. An item with a greater depth is inside the one above."""
    label: str
    """As Word shows it, such as `2.1` or `Step 3:`. A bullet has none."""
    number: int = 0
    style: str = ""
    """One of `1aAiI`, if the label is only a number that a list of ours can show."""


@dataclass(frozen=True)
class WordParagraph:
    inlines: tuple[WordInline, ...]
    role: Role = "text"
    level: int | None = None
    """Of a heading. The top level is 1."""
    marker: ListMarker | None = None
    alignment: str = ""

    @property
    def runs(self) -> list[WordRun]:
        """Those that are more than white space."""
        return [item for item in self.inlines if isinstance(item, WordRun) and item.text.strip()]

    @property
    def raw_text(self) -> str:
        return "".join(item.text for item in self.inlines if isinstance(item, WordRun))

    @property
    def text(self) -> str:
        return " ".join(self.raw_text.split())

    @property
    def is_bold(self) -> bool:
        return bool(runs := self.runs) and all(run.format.bold for run in runs)

    @property
    def is_only_text(self) -> bool:
        return all(isinstance(item, WordRun | WordBookmark) for item in self.inlines)


@dataclass(frozen=True)
class WordCell:
    blocks: tuple[WordBlock, ...]
    columns: int = 1
    rows: int = 1
    ground: str | None = None


@dataclass(frozen=True)
class WordTable:
    rows: tuple[tuple[WordCell, ...], ...]
    header_rows: int = 0
    caption: WordParagraph | None = None


@dataclass(frozen=True)
class WordBox:
    kind: str
    """One of our kinds of box, or `quote` for a plain quotation."""
    blocks: tuple[WordBlock, ...]
    joins_neighbours: bool = False
    """Whether it is one paragraph of a run that Word draws as a single box."""


WordInline = WordRun | WordBookmark | WordPageReference | WordIndexMark | WordNote | WordPicture
WordBlock = WordParagraph | WordPicture | WordTable | WordBox


def leaves(blocks: Iterable[WordBlock]) -> Iterator[WordParagraph | WordPicture]:
    """Each paragraph and picture in reading order, with those in boxes, tables and captions."""
    for block in blocks:
        if isinstance(block, WordParagraph | WordPicture):
            yield block
        if isinstance(block, WordPicture | WordTable) and block.caption:
            yield block.caption
        if isinstance(block, WordTable):
            yield from leaves(inner for row in block.rows for cell in row for inner in cell.blocks)
        elif isinstance(block, WordBox):
            yield from leaves(block.blocks)


def paragraphs_in(blocks: Iterable[WordBlock]) -> list[WordParagraph]:
    return [leaf for leaf in leaves(blocks) if isinstance(leaf, WordParagraph)]


def text_in(blocks: Iterable[WordBlock]) -> str:
    return " ".join(paragraph.text for paragraph in paragraphs_in(blocks)).strip()
