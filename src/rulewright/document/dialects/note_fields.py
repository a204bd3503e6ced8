"""Inline queries of Obsidian's Dataview and Meta Bind. Those for a note's own fields are filled."""

from __future__ import annotations

import posixpath
import re
from contextlib import suppress
from functools import cached_property, partial

from rulewright.diagnostics import BookError
from rulewright.document.dialects.creature_fields import words_of
from rulewright.document.dialects.dialect import Dialect, Reading
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.project.front_matter import read_front_matter
from rulewright.sources.foreign_yaml import read_foreign_yaml

_CODE_SPAN = re.compile(r"(?<![`\\])(`++)(.+?)(?<!`)\1(?!`)")
_QUERY = re.compile(r"\$= ?(?:await |dv\.).*|= ?(?:this\.|\[\[).*|(?:INPUT|VIEW|BUTTON)\[.*\]")
_QUERY_IN_VAULT = re.compile(r"\$=.*|= ?[\w(\"].*")
_OWN_FIELD = re.compile(
    r"""=\ ?this\.(file\.name|[\w-]+)\ *
      | VIEW\[\{([\w-]+)\}\](?:\[(?:text|link)(?:\(.*\))?\])?
      | INPUT\[.*:([\w-]+)\]""",
    re.VERBOSE,
)
# Pathfinder's vaults draw these with a plug-in's font.
_ACTIONS = {"pf2:0": "◇", "pf2:1": "◆", "pf2:2": "◆◆", "pf2:3": "◆◆◆", "pf2:r": "↺"}


class NoteFields(Dialect):
    @cached_property
    def _values(self) -> dict[str, str]:
        """As Markdown, by their names in lower case."""
        text, values = self.file.text, dict(self.file.fields)
        with suppress(BookError):
            front_matter = text[: read_front_matter(text)[1]].strip().strip("-")
            typed = read_foreign_yaml(front_matter, "the front matter")
            values |= {name.lower(): words_of(value) for name, value in typed.items()}
        values["file.name"] = posixpath.splitext(posixpath.basename(self.file.path))[0]
        return values

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        for block in root.walk():
            if block.kind in ("paragraph", "heading", "table", "wrapper"):
                block.lines = [
                    _CODE_SPAN.sub(partial(self._answer, reading, block, number), line)
                    for number, line in enumerate(block.lines, block.first_of_text)
                ]

    def _is_query(self, code: str) -> bool:
        in_vault = self.file.is_in_vault and _QUERY_IN_VAULT.fullmatch(code)
        return bool(in_vault or _QUERY.fullmatch(code))

    def _answer(
        self, reading: Reading, block: MarkdownBlock, line: int, code: re.Match[str]
    ) -> str:
        query, line = code[2].strip(), min(line, block.last)
        if not self._is_query(query) and query not in _ACTIONS:
            return code[0]
        reading.syntax.append((line, query))
        own = _OWN_FIELD.fullmatch(query)
        value = self._values.get("".join(own.groups("")).lower()) if own else _ACTIONS.get(query)
        if value is None:
            reading.cannot_print(f"the query `{query[:40]}`", line, query[:20])
            return ""
        return value.replace("|", "\\|") if block.kind == "table" else value
