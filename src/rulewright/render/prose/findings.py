"""What the lists of a book gather from a chapter while it is written."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from markupsafe import Markup

from rulewright.diagnostics import Span
from rulewright.render.manuscript import Mark


@dataclass(frozen=True)
class Definition:
    term: str
    html: Markup
    id: str
    span: Span


@dataclass
class Findings:
    headings: list[Mark] = field(default_factory=list)
    tables: list[Mark] = field(default_factory=list)
    terms: list[Mark] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    charts: dict[str, Callable[[float], str]] = field(default_factory=dict)
    notes_embedded: int = 0
    figure_characters: int = 0
