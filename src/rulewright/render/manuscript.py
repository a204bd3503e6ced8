"""Rendered chapters, the same for print and for the web."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from rulewright.diagnostics import Span


@dataclass(frozen=True)
class Mark:
    """Something that a list points at: a heading, a captioned table or an indexed term."""

    id: str
    text: str
    level: int = 0
    """For a heading, 1 is the chapter's own."""


@dataclass(frozen=True)
class Chapter:
    """`html` is the body alone: the layout prints the title, as an `h1` with `id`."""

    id: str
    title: str
    title_html: Markup
    html: Markup
    span: Span
    headings: tuple[Mark, ...] = ()
    tables: tuple[Mark, ...] = ()
    terms: tuple[Mark, ...] = ()
    section: str = ""
    """The part of the book that holds it, such as the name of its subfolder."""
    numbered: bool = True
    """False for a preface, an appendix or the glossary."""
    charts: Mapping[str, Callable[[float], str]] = field(default_factory=dict, compare=False)
    """By each chart's HTML, a way to draw it again at another width, in em."""


@dataclass(frozen=True)
class Manuscript:
    """Every id is unique in the manuscript, and every `#` link has its target in it."""

    title: str
    chapters: tuple[Chapter, ...]
