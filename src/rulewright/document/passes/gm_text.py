"""The pass that takes text for the GM out of the players' copy."""

from __future__ import annotations

import re

from rulewright.diagnostics import Diagnostic, Source
from rulewright.document.nodes import Callout, Content, Node, rewrite
from rulewright.sources.gm_marks import HOW_TO_HIDE, ineffective_hiding_at

_NOT_PROSE = re.compile(r"(`+).+?\1|%%.*?%%|<!--.*?-->", re.DOTALL)
_NOTE_EMBED = re.compile(r"!\[\[([^\[\]|#\n]+)")


def without_gm_text(tree: Content) -> Content:
    def removed(node: Node) -> Content | None:
        return () if isinstance(node, Callout) and node.is_for_gm else None

    return rewrite(tree, removed)


def failed_switches(source: Source) -> list[Diagnostic]:
    """Comments and conditions that look as if they hide the text after them, and do not.

    They are looked for in the source, since none of them reaches the tree.
    """
    return [
        Diagnostic("the text after this is not hidden", source.span(number, at + 1), HOW_TO_HIDE)
        for number, line in enumerate(source.lines, 1)
        if (at := ineffective_hiding_at(line)) is not None and line.count("`", 0, at) % 2 == 0
    ]


def embedded_names(source: Source) -> set[str]:
    """The notes that a file embeds in any copy of the book."""
    text = "\n".join(source.lines)
    found = _NOTE_EMBED.findall(_NOT_PROSE.sub("", text)) if "![[" in text else []
    return {name.strip().removesuffix("\\") for name in found}
