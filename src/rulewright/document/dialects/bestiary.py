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

_FENCE = re.compile(r"^(```+|~~~+) ?statblock *\n(.*?)\n\1", re.MULTILINE | re.DOTALL)
_NAME = re.compile(r"""^["']?name["']?: *["']?(.*?)["']? *$""", re.MULTILINE)


class Bestiary:
    def __init__(self, book: Book, chapters: ChapterFiles) -> None:
        self._book, self._chapters = book, chapters

    def creature(self, name: str) -> str | None:
        """Its YAML."""
        return self._creatures.get(name.casefold())

    @cached_property
    def _creatures(self) -> dict[str, str]:
        creatures: dict[str, str] = {}
        for path in self._book.original_files(MARKDOWN_SUFFIXES):
            with suppress(BookError):
                file = self._chapters.read(path)
                if (typed := self._defined_in(file)) and (name := _NAME.search(typed)):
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
        above = file.text[: fence.start()] if fence else ""
        may_be_hidden = gm_mark(above) or comment_start(above) or "{%" in above or "ad-" in above
        is_own = fence and not re.search(r"^(?:monster|creature):", fence[2], re.MULTILINE)
        return fence[2] if fence and is_own and (is_gm or not may_be_hidden) else ""
