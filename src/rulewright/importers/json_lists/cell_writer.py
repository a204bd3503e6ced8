"""Writes any JSON value as the text of a cell, and notes what it leaves out."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rulewright.importers.json_lists.inline_tags import without_5etools_tags, without_foundry_tags
from rulewright.importers.json_lists.markup import CELL_SEPARATOR, MarkupReader
from rulewright.importers.json_lists.values import (
    Record,
    as_list,
    as_record,
    is_empty,
    is_unset,
    label_of,
    listed,
    take,
    with_note,
)
from rulewright.importers.omissions import Omission, Omissions
from rulewright.sources.gm_marks import names_gm_text, says_gm_only

LONGEST_PHRASE = 96

UNUSED_FIELDS = Omission(
    "these fields are for programs, or repeat others, and were left out", lists_all=True
)
_PICTURES = Omission("a picture was left out of", "`entries` can print a column of picture files")
_UNRESOLVED = Omission(
    "Foundry works out the words of some tags, which were kept in brackets",
    "type the right words in their place in the YAML",
)

_TECHNICAL = re.compile(
    r"_\w+|\$\w+|id|uuid|pk|model|slug|index|key|url|href|ima?ge?(?:_\w+)?|icon|token(?:Url)?"
    r"|(?:created|updated)_?[aA]t|document(?:__\w+)?"
)
_YES, _NO = ("true", "yes", "1"), ("false", "no")
_BODIES = ("desc", "description", "text", "entries", "entry", "items")
_LAYOUT = ("style", "colStyles", "columns", "page", "source", "data")


@dataclass
class CellWriter:
    """Call it with a value to get the text of its cell."""

    prints_secrets: bool
    omissions: Omissions = field(default_factory=Omissions)
    name: str = ""
    """Of the record at hand."""
    has_met_secret: bool = False

    def shows_secret(self) -> bool:
        self.has_met_secret = True
        return self.prints_secrets

    def drop(self, record: Record, keys: Iterable[str], prefix: str = "") -> None:
        for key in list(keys):
            if not is_unset(record.pop(key, None)):
                self.omissions.add(UNUSED_FIELDS, f"`{prefix}{key}`")

    def remove_secrets(self, value: Any) -> bool:
        """Take out what is marked for the GM, at any depth. Return whether `value` stays."""
        if isinstance(value, list):
            value[:] = [item for item in value if self.remove_secrets(item)]
        elif isinstance(value, dict):
            marked = {key for key, each in value.items() if _is_secret_field(key, each)}
            flags = {
                key for key in marked if str(value[key]).lower() in _YES or key == "visibility"
            }
            if flags and not self.shows_secret():
                return False
            for key in list(value):
                is_left_out = key in flags or (key in marked and not self.shows_secret())
                if is_left_out or not self.remove_secrets(value[key]):
                    del value[key]
        return True

    def without_technical(self, record: Record) -> Record:
        self.drop(record, filter(_TECHNICAL.fullmatch, record))
        return record

    def __call__(self, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            texts = list(filter(None, map(self, value)))
            return listed(texts, "\n\n" if any(map(is_prose, texts)) else ", ")
        if isinstance(value, dict):
            return self._record(dict(value))
        return self._text(value) if value else ""

    def paragraphs(self, value: Any) -> str:
        parts = as_list(value)
        # The rows of one Markdown table may be a string each.
        if all(isinstance(part, str) for part in parts):
            return self._text("\n\n".join(parts))
        return listed(map(self, parts), "\n\n")

    def _text(self, text: str) -> str:
        if text.isalnum():
            return text
        reader = MarkupReader(self.shows_secret, self._drop_picture)
        text = without_foundry_tags(
            without_5etools_tags(reader.without_html(text)),
            self.name,
            lambda _: self.omissions.add(_UNRESOLVED, f"in {self.name}"),
        )
        return reader.as_cell(text)

    def _drop_picture(self) -> None:
        self.omissions.add(_PICTURES, self.name)

    def _record(self, record: Record) -> str:
        self.without_technical(record)
        if record.get("type") in ("image", "gallery"):
            self._drop_picture()
            return ""
        if "rows" in record and ("colLabels" in record or record.get("type") == "table"):
            return self._table(record)
        kind = record.get("type") if {"entries", "entry", "items"} & record.keys() else None
        if kind:
            self.drop(record, _LAYOUT)
            del record["type"]
        name, body = self(take(record, "name", "title")), take(record, *_BODIES)
        if kind == "list":
            text = listed((f"• {self(item)}" for item in as_list(body)), "\n")
        else:
            text = listed(map(self, as_list(body)), "" if kind == "inline" else "\n\n")
        value = self(take(record, "value"))
        pairs = (self._pair(key, each) for key, each in record.items() if not is_empty(each))
        details = listed([value, *pairs])
        if name and text:
            stop = "" if name.endswith((".", ":", "!", "?")) else "."
            gap = "\n" if text.startswith("•") else " "
            return f"***{with_note(name.replace('*', ''), details)}{stop}***{gap}{text}"
        return with_note(name or text, details) if name or text else details

    def _pair(self, key: str, value: Any) -> str:
        label = label_of(key)
        label = self._text(label if label.isupper() or key[:1].isupper() else label.lower())
        if value is True:
            return label
        text = self(value)
        return with_note(label, text) if isinstance(value, dict | list) else f"{label} {text}"

    def _table(self, record: Record) -> str:
        """A cell cannot hold a table, so each of its rows is a line."""
        lines = [f"**{caption}**" if (caption := self(take(record, "caption"))) else ""]
        headings = [f"**{text}**" for text in map(self, as_list(take(record, "colLabels"))) if text]
        lines.append(CELL_SEPARATOR.join(headings))
        for row in as_list(take(record, "rows")):
            cells = as_list(as_record(row).get("row", row))
            lines.append(CELL_SEPARATOR.join(self._cell(cell) or "—" for cell in cells))
        self.drop(record, _LAYOUT)
        record.pop("type", None)
        return listed([*lines, self(record)], "\n")

    def _cell(self, cell: Any) -> str:
        roll = as_record(as_record(cell).get("roll"))
        numbers = listed((self(roll.get(key)) for key in ("exact", "min", "max")), "–")
        return self(cell["entry"]) if roll and "entry" in cell else numbers or self(cell)


def is_prose(text: str) -> bool:
    is_sentence = (
        text.endswith((".", "!", "?")) and not text.endswith("ft.") and text.count(" ") > 2
    )
    return "\n" in text or text.startswith("***") or is_sentence or len(text) > LONGEST_PHRASE


def is_for_gm(key: str) -> bool:
    # A beast's `hide` is its skin, and a thief's is a skill.
    label = label_of(key)
    return label != "Hide" and names_gm_text(label)


def _is_secret_field(key: str, value: Any) -> bool:
    if key == "visibility":
        return isinstance(value, str) and says_gm_only(value)
    # 5etools has a list under `hidden`, which holds no secret.
    if key == "hidden" and isinstance(value, list):
        return False
    return is_for_gm(key) and not is_unset(value) and str(value).lower() not in _NO
