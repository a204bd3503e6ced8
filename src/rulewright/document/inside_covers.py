"""Finds what `book.yaml` puts inside a cover: a Markdown file or a picture."""

from __future__ import annotations

from dataclasses import replace

from markupsafe import escape

from rulewright.diagnostics import Text, fault
from rulewright.document.chapter_set import ChapterSet
from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Picture
from rulewright.document.outline import ChapterSource
from rulewright.pictures.checks import SUFFIXES


def inside_text(chapters: ChapterSet, entry: Text | None) -> list[ChapterSource]:
    """Empty for a picture, and for a file that this copy of the book leaves out."""
    if not entry or _is_picture(entry):
        return []
    with chapters.context.report.collecting():
        if ".md#" in entry.lower():
            hint = f"name a new file, and write `![[{entry}]]` in it"
            raise fault("an inside cover takes a whole file, not a section", entry.span, hint)
        return chapters.select([entry])
    return []


def inside_picture(chapters: ChapterSet, entry: Text | None, side: str) -> tuple[Chapter, ...]:
    """The picture as a chapter, if `entry` names one. `side` is the key that it was typed under."""
    if entry and _is_picture(entry):
        with chapters.context.report.collecting():
            title, span = chapters.context.labels[side], entry.span
            body = (Picture(span=span, source=chapters.pictures.address(entry, span), alt=title),)
            chapter = Chapter(f"_{side}", title, escape(title), body, span)
            return (replace(chapter, numbered=False, is_picture=True),)
    return ()


def _is_picture(entry: Text) -> bool:
    return entry.lower().endswith(SUFFIXES)
