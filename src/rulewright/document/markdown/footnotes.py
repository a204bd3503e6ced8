"""Finds a file's footnotes, and which of them are called."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulewright.document.box_kinds import BoxKinds
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.document.markdown.boxes import is_for_gm
from rulewright.document.markdown.inline import FOOTNOTE_CALL
from rulewright.document.markdown.messages import Messages


def footnote_texts(blocks: Iterable[MarkdownBlock]) -> dict[str, str]:
    """The Markdown of each footnote among `blocks`, by its label."""
    texts: dict[str, str] = {}
    for note in (block for block in blocks if block.kind == "footnote"):
        text = "  \n".join("\n".join(part.lines).strip() for part in note.walk() if part.lines)
        # A call inside a note is an error already, and must not multiply.
        texts.setdefault(note.info.casefold(), text.replace("[^", "[\\^") if _calls(note) else text)
    return texts


def check_footnotes(root: MarkdownBlock, messages: Messages, kinds: BoxKinds) -> None:
    labels: set[str] = set()
    for note in (block for block in root.walk() if block.kind == "footnote"):
        if note.info.casefold() in labels:
            messages.error(f"there are two footnotes `{note.info}`", note.first, "rename one")
        labels.add(note.info.casefold())
        if any(is_for_gm(block, kinds) for block in note.walk()):
            hint = "use `{% if gm %}` there"
            messages.leak("a box in a footnote is not hidden", note.first, hint)
        elif any(block.kind not in ("paragraph", "footnote") for block in note.walk()):
            messages.error("a footnote holds only paragraphs", note.first, "move the rest to a box")
        elif _calls(note):
            messages.error("a footnote cannot call another", note.first, "join the two")


def uncalled_footnotes(root: MarkdownBlock, source: str) -> frozenset[str]:
    """Not those whose call a condition left out, and which only `source` still shows."""
    labels = {block.info.casefold() for block in root.walk() if block.kind == "footnote"}
    if not labels:
        return frozenset()
    text = re.sub(r"(`+)[^`\n]+\1", "", source)
    ever = {label.casefold() for label in re.findall(FOOTNOTE_CALL + "(?!:)", text)}
    return frozenset(labels - _calls(root) - ever)


def _calls(root: MarkdownBlock) -> set[str]:
    prose = (block for block in root.walk() if block.kind not in ("fence", "code", "html"))
    text = "\n".join(line for block in prose for line in block.lines)
    text = re.sub(r"\\.|(`+)[^`\n]+\1", "", text) if "[^" in text else ""
    return {label.casefold() for label in re.findall(FOOTNOTE_CALL, text)}
