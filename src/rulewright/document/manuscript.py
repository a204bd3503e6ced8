"""A book's chapters with their references resolved, ready to be written for print or the web."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

from markupsafe import Markup

from rulewright.diagnostics import Span
from rulewright.document.nodes import Content, plain_text

LONGEST_BRIEF = 5000
"""In characters: about one spread of a small book."""


@dataclass(frozen=True)
class Anchor:
    """What the contents or the index links to: a heading, a captioned table or an indexed term."""

    id: str
    text: str
    level: int = 0
    """A heading's level, where 1 is the chapter's title."""


@dataclass(frozen=True)
class Chapter:
    """One chapter. `body` leaves out the title, which the template prints as an `h1` with `id`."""

    id: str
    title: str
    title_html: Markup
    body: Content
    span: Span
    headings: tuple[Anchor, ...] = ()
    tables: tuple[Anchor, ...] = ()
    terms: tuple[Anchor, ...] = ()
    section: str = ""
    """The part of the book that holds it, such as the name of its subfolder."""
    numbered: bool = True
    """False for a preface, an appendix or the glossary."""
    pages: int | None = None
    """How many it must fill, if its title is marked `.page` or `.spread`."""
    columns: int | None = None
    is_picture: bool = False
    """Whether it stands for a picture's file, which is printed without a title."""

    @property
    def is_brief(self) -> bool:
        """Whether it is short enough for long contents to leave its headings out."""
        lengths = accumulate(len(plain_text([block])) for block in self.body)
        return all(length <= LONGEST_BRIEF for length in lengths)


@dataclass(frozen=True)
class Manuscript:
    """The chapters of one output. Every id is unique, and every `#` link has its target here."""

    title: str
    chapters: tuple[Chapter, ...]
    inside_front: tuple[Chapter, ...] = ()
    inside_back: tuple[Chapter, ...] = ()
    """These two are printed inside the covers, and are not among `chapters`."""

    @property
    def with_inside_covers(self) -> tuple[Chapter, ...]:
        return self.inside_front + self.chapters + self.inside_back
