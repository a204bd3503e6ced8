"""Divides a file into chapters, and cuts sections out of it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.render.prose.documents import Document
from rulewright.render.prose.pieces import Piece, Slot
from rulewright.render.prose.tree import HEADINGS, plain_text

WORDS_FOR_CHAPTERS = 3_000
"""Past this length, the sections under a single file's only title become its chapters."""


@dataclass(frozen=True, eq=False)
class Draft:
    """A chapter before it is written. Without a `heading`, `title` is all that names it."""

    document: Document
    heading: Slot | None
    title: str
    body: list[Piece]
    section: str = ""
    numbered: bool = True


def level_of(piece: Piece) -> int:
    """A top-level heading's level, and 0 for anything else."""
    is_heading = isinstance(piece, Slot) and piece.is_top and piece.tag in HEADINGS
    return int(piece.tag[1]) if is_heading and isinstance(piece, Slot) else 0


def words_of(pieces: list[Piece], document: Document) -> str:
    """A heading's text as far as it is known before references are resolved."""

    def text(piece: Piece) -> str:
        if isinstance(piece, str):
            return piece
        if call := document.call_of(piece):
            is_word = call.name in ("term", "define") and call.args
            return str(call.args[0]).replace("<", "&lt;") if is_word else ""
        return "" if piece.is_footnote else "".join(map(text, piece.children))

    return plain_text("".join(map(text, pieces)))


def loosely(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _is_empty(pieces: list[Piece]) -> bool:
    return all(isinstance(piece, str) and not piece.strip() for piece in pieces)


def _cut(document: Document, pieces: list[Piece], level: int) -> tuple[list[Piece], list[Draft]]:
    """What comes before the first heading of `level`, and a draft for each such heading."""
    assert document.file
    opening: list[Piece] = []
    drafts: list[Draft] = []
    for piece in pieces:
        if isinstance(piece, Slot) and level_of(piece) == level:
            is_numbered = "unnumbered" not in piece.attributes.get("class", "").split()
            numbered = document.file.numbered and is_numbered
            title = words_of(piece.children, document)
            drafts.append(Draft(document, piece, title, [], document.file.section, numbered))
        else:
            (drafts[-1].body if drafts else opening).append(piece)
    return opening, drafts


def _top_level(pieces: list[Piece]) -> int:
    return min(filter(None, map(level_of, pieces)), default=1)


def chapters_of(document: Document) -> list[Draft]:
    """Each top heading starts a chapter. A file with none is one chapter, unless it is empty."""
    file, pieces = document.file, document.pieces
    assert file
    if _is_empty(pieces) and not file.title:
        return []
    level = _top_level(pieces)
    opening, drafts = _cut(document, pieces, level)
    title = file.title or file.title_from_name
    whole = Draft(document, None, title, pieces, file.section, file.numbered)
    is_titled = len(drafts) == 1 and (level == 1 or _is_empty(opening))
    if is_titled and _same_title(file.title, drafts[0].title):
        return [replace(drafts[0], body=opening + drafts[0].body)]
    if len(drafts) < 2 or level > 1:
        return [whole]
    if not _is_empty(opening):
        return [replace(whole, body=opening, numbered=False), *drafts]
    if file.title and not file.section and not _same_title(file.title, drafts[0].title):
        return [replace(draft, section=file.title) for draft in drafts]
    return drafts


def _same_title(in_front_matter: str, heading: str) -> bool:
    """Whether the heading says all that the front matter's title does."""
    return loosely(in_front_matter) in loosely(heading)


def book_of(document: Document) -> tuple[str, list[Draft]]:
    """The title and chapters of a book that is this one file and has no manifest."""
    assert document.file
    drafts = [replace(draft, section="") for draft in chapters_of(document)]
    if not drafts:
        return "", []
    first = drafts[0]
    title = document.file.title or (first.title if first.heading else "")
    if len(drafts) > 1:
        is_plain = first.heading and all(isinstance(piece, str) for piece in first.heading.children)
        if _is_empty(first.body) and is_plain and _same_title(document.file.title, first.title):
            return first.title, drafts[1:]
        return document.file.title, drafts
    opening, parts = _cut(document, first.body, _top_level(first.body))
    if (
        len(parts) < 2
        or sum(len(line.split()) for line in document.expansion.lines) < WORDS_FOR_CHAPTERS
    ):
        return title, [replace(first, numbered=False)]
    preface = [] if _is_empty(opening) else [replace(first, body=opening, numbered=False)]
    return title, [*preface, *parts]


def section_at(document: Document, heading: Slot) -> Draft:
    """A top-level heading, and all up to the next of the same rank or higher."""
    rest = document.pieces[document.pieces.index(heading) + 1 :]
    ends = (index for index, piece in enumerate(rest) if 0 < level_of(piece) <= level_of(heading))
    body = rest[: next(ends, len(rest))]
    return Draft(document, heading, words_of(heading.children, document), body)
