"""Resolved chapters, the same for print and for the web."""

from __future__ import annotations

from dataclasses import dataclass

from markupsafe import Markup

from rulewright.diagnostics import Span
from rulewright.render.prose.nodes import Content


@dataclass(frozen=True)
class Mark:
    """Something that a list points at: a heading, a captioned table or an indexed term."""

    id: str
    text: str
    level: int = 0
    """For a heading, 1 is the chapter's own."""


@dataclass(frozen=True)
class Chapter:
    """`body` lacks the title, which the layout prints, as an `h1` with `id`."""

    id: str
    title: str
    title_html: Markup
    body: Content
    span: Span
    headings: tuple[Mark, ...] = ()
    tables: tuple[Mark, ...] = ()
    terms: tuple[Mark, ...] = ()
    section: str = ""
    """The part of the book that holds it, such as the name of its subfolder."""
    numbered: bool = True
    """False for a preface, an appendix or the glossary."""


@dataclass(frozen=True)
class Manuscript:
    """Every id is unique in the manuscript, and every `#` link has its target in it."""

    title: str
    chapters: tuple[Chapter, ...]
