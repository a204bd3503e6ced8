"""The creatures that a vault's notes define for Fantasy Statblocks, for other notes to name."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property

from rulewright.diagnostics import BookError
from rulewright.project.chapters import ChapterFile, ChapterFiles
from rulewright.project.front_matter import read_front_matter
from rulewright.project.load import Book
from rulewright.project.locate import MARKDOWN_SUFFIXES
from rulewright.sources.gm_marks import comment_start, gm_mark

_FENCE = re.compile(r"^(```++|~~~++) ?statblock *\n(.*?)(?:\n\1|\Z)", re.MULTILINE | re.DOTALL)
_NAME = re.compile(r"""^["']?name["']?: *["']?(.*?)["']? *$""", re.MULTILINE)
_RECALL = re.compile(r"^(?:monster|creature):", re.MULTILINE)
# A tag, a box or some HTML that opens above a fence may hide it.
_MAY_ENCLOSE = re.compile(r"\{[{%]|(?:```|~~~) ?ad-|^(?::::|///|<\w)", re.MULTILINE)


class Bestiary:
    def __init__(self, book: Book, chapters: ChapterFiles) -> None:
        self._book, self._chapters = book, chapters

    @cached_property
    def creatures(self) -> dict[str, str]:
        """The YAML of each, by its folded name."""
        creatures: dict[str, str] = {}
        for path in self._book.original_files(MARKDOWN_SUFFIXES):
            # A note that cannot be read is reported when it is printed.
            with suppress(BookError):
                typed = self._defined_in(self._chapters.read(path))
                if name := _NAME.search(typed):
                    creatures.setdefault(name[1].casefold(), typed)
        return creatures

    def _defined_in(self, file: ChapterFile) -> str:
        """Nothing, if the note or the part of it that holds the creature may be hidden."""
        is_gm = self._book.variant.gm
        if "statblock" not in file.text or (file.gm_only and not is_gm):
            return ""
        if read_front_matter(file.text)[0].get("statblock", "").lower() == "true":
            return file.text[: file.body_start].strip().strip("-")
        fence = _FENCE.search(file.text)
        if not fence or _RECALL.search(fence[2]):
            return ""
        above = file.text[: fence.start()]
        may_be_hidden = gm_mark(above) or comment_start(above) or _MAY_ENCLOSE.search(above)
        return fence[2] if is_gm or not may_be_hidden else ""
