"""All that a chapter's tree depends on, apart from its own text."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.context import Context
from rulewright.diagnostics import Text
from rulewright.document.box_kinds import BoxKinds
from rulewright.project.vaults import is_vault

_STRAIGHT = "\"\"''"


@dataclass(frozen=True)
class Settings:
    gm: bool
    has_gm_copy: bool
    quotes: str
    kinds: BoxKinds
    marked: str
    """What a screen reader says of a marked cell."""
    keep_lines: bool
    """Obsidian shows each line break, and a vault's notes are written for that."""
    one_paragraph: bool = False
    """For a title or a label, in which `1.` starts no list."""

    @classmethod
    def of(cls, context: Context) -> Settings:
        labels = context.labels
        quotes = "".join(labels["quotes"].split())
        if len(quotes) != len(_STRAIGHT):
            typed = context.book.manifest.labels.get(Text("quotes"))
            hint = "give the double pair and then the single pair, as in `“”‘’`"
            context.report.error(
                "the label `quotes` is four marks", typed.span if typed else None, hint
            )
            quotes = _STRAIGHT
        book = context.book
        has_gm_copy = any(variant.gm for variant in book.manifest.variants.values())
        kinds = BoxKinds.of(book.manifest.boxes, labels)
        return cls(book.variant.gm, has_gm_copy, quotes, kinds, labels["marked"], is_vault(book))
