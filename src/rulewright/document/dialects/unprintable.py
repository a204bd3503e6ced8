"""Warns of what another tool would run or draw: queries, diagrams and mathematics."""

from __future__ import annotations

import re

from rulewright.document.dialects.dialect import Dialect, Reading
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.document.tags.tag_scanner import Macro

_FENCES = {
    "query": "dataview dataviewjs datacore datacorejsx folder-overview",
    "diagram": "mermaid plantuml puml graphviz tikz nomnoml markmap kroki excalidraw",
    "chart": "chartsview vega vega-lite vegalite chronos aat-vertical",
    "map": "leaflet zoommap mapview geojson topojson text-mapper",
    "tracker": "encounter-table",
    "control": "meta-bind meta-bind-button meta-bind-js-view meta-bind-embed calendarium",
    "score": "music-abc",
}
_KIND_OF_FENCE = {name: kind for kind, names in _FENCES.items() for name in names.split()}
_PLAIN_WORDS = re.compile(
    "query|tasks|base|dot|d2|goat|chart|tracker|timeline|encounter|button|abc"
)
"""In a vault these are plug-ins. Elsewhere they may only say what the author's text is."""
_STILL_READABLE = re.compile(r".*statblock.*|[ps]f2e-stats|ds-\w+|adversary|daggerheart|mdx-.*")
_MATHS_FENCES = ("math", "katex", "mathjax")
_MATHS = re.compile(
    r"""(?<!\$)\$\$(?P<display>(?:(?!\n\n)[^$]){1,5000})\$\$(?!\$)
      | (?<!\$)\$(?![0-9][0-9,.]*[kM]?[,.;)]?\ \w)  # Not a price before a word.
        (?P<inline>[^\s$](?:[^$\n`|]{0,300}[^\s$\\])?)\$(?![\w$])
      | \\\((?P<round>[^\n]{1,300}?)\\\)
      | \\\[(?P<square>[^\[\]]{1,5000}?)\\\]""",
    re.VERBOSE,
)
_TEX = re.compile(r"\\[a-zA-Z]{2}|[\^_]\{")
_ALGEBRA = re.compile(r"[\w)]\^|[a-zA-Z]_\d|[\w)] ?= ?[\w(-]|^\d*d\d[\dd +*/-]*$")
_MARKDOWN_OR_TAG = re.compile(r"\*\*|\{%|\{\{ |\n *\|")
_MATHS_WARNING = "this mathematics is not typeset, and prints as it was typed"
_FENCE_HINT = "put its result here, as a picture or a table; `text` prints it as code"
_MATHS_HINT = "write it in plain signs, such as `2d6 × 10`, or in a `::: formula`"


class Unprintable(Dialect):
    macro_start = r"(?<![\\\w])\$|\\[(\[]"

    def macro_at(self, source: str, start: int) -> Macro | None:
        """It becomes code, so that none of its signs is read as Markdown or as a tag."""
        found = _MATHS.match(source, start)
        if not (found and found.lastgroup and self._is_maths(found, found.lastgroup)):
            return None
        unquoted = re.sub(r"\n[ \t]*>", " ", found[found.lastgroup])
        code = " ".join(unquoted.replace("`", "").split())
        return Macro(found.end(), f"`{code}`", warning=_MATHS_WARNING, hint=_MATHS_HINT)

    def _is_maths(self, found: re.Match[str], delimiters: str) -> bool:
        """Dollar signs are also prices, and `\\[` is also how Markdown writes a bracket."""
        inside = found[delimiters]
        if _MARKDOWN_OR_TAG.search(inside) or not inside.strip():
            return False
        has_own_lines = delimiters == "display" and inside.startswith("\n")
        may_be_algebra = self.file.site or delimiters in ("display", "inline")
        is_algebra = may_be_algebra and _ALGEBRA.search(inside.strip())
        return bool(has_own_lines or is_algebra or _TEX.search(inside))

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        for block in root.walk():
            words = block.info.lower().split() if block.kind == "fence" else []
            language = words[1] if len(words) > 1 else ""
            is_plain_word = _PLAIN_WORDS.fullmatch(language)
            if language in _MATHS_FENCES:
                reading.messages.warn(_MATHS_WARNING, block.first, _MATHS_HINT)
            elif language in _KIND_OF_FENCE or (is_plain_word and self.file.is_in_vault):
                what = f"this `{language}` {_KIND_OF_FENCE.get(language, 'block')}"
                reading.cannot_print(what, block.first, hint=_FENCE_HINT)
                reading.discard(block)
                block.kind, block.info, block.lines = "wrapper", "div", []
            elif is_plain_word or _STILL_READABLE.fullmatch(language):
                message = f"this `{language}` block is not drawn, and prints as code"
                reading.messages.warn(message, block.first, _FENCE_HINT)
