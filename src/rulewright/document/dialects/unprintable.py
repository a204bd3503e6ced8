"""Warns of what another tool would run or draw: queries, diagrams and mathematics."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.document.dialects.dialect import Dialect, Reading, elements_in
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.document.tags.tag_scanner import Macro

_FENCES = {
    "query": "dataview dataviewjs datacore datacorejsx query tasks base folder-overview",
    "diagram": "mermaid plantuml puml dot graphviz d2 goat tikz nomnoml markmap kroki excalidraw",
    "chart": "chart chartsview vega vega-lite vegalite tracker timeline chronos aat-vertical",
    "map": "leaflet zoommap mapview geojson topojson text-mapper",
    "encounter": "encounter encounter-table",
    "control": "button meta-bind meta-bind-button meta-bind-js-view meta-bind-embed calendarium",
    "score": "abc music-abc",
}
_KIND_OF_FENCE = {name: kind for kind, names in _FENCES.items() for name in names.split()}
_MATHS_FENCES = ("math", "katex", "mathjax")
_MATHS = re.compile(
    r"\$\$(?:(?!\n\n)[^$]){1,5000}\$\$"
    r"|\$(?=[^$\n]*[\\^_=])(?![0-9][0-9,.]*[kM]?[,.;)]? \w)"
    r"[^\s$](?:[^$\n`|]{0,300}[^\s$\\])?\$(?!\w)"
    r"|\\\((?=[^\n]*?(?:\\[a-z]{2}|\^))[^\n]{1,300}?\\\)"
    r"|\\\[(?=[^\]]*?(?:\\[a-z]{2}|\^))[^\]]{1,5000}?\\\]"
)
_INLINE_QUERY = re.compile(r"\$=.*|= ?(?:this\.|\[\[).*|(?:INPUT|VIEW|BUTTON)\[.*\]", re.DOTALL)
_OWN_FIELD = re.compile(r"= ?this\.([\w-]+) *|VIEW\[\{([\w-]+)\}\](?:\[text\])?")
_MATHS_WARNING = "this mathematics is not typeset, and prints as it was typed"
_MATHS_HINT = "write it in plain signs, such as `2d6 × 10`, or in a `::: formula`"


class Unprintable(Dialect):
    macro_start = r"(?<![\\\w])\$|\\[(\[]"

    @property
    def cache_key(self) -> str:
        return repr((self.file.fields, self.file.is_in_vault))

    def macro_at(self, source: str, start: int) -> Macro | None:
        """It becomes code, so that none of its signs is read as Markdown or as a tag."""
        if not (found := _MATHS.match(source, start)) or "{%" in found[0] or "{{ " in found[0]:
            return None
        typed = " ".join(re.sub(r"\n[ \t]*>", " ", found[0]).replace("`", "").split())
        size = 1 if typed[0] == "$" and typed[1] != "$" else 2
        code = f"`{typed[size:-size].strip()}`"
        return Macro(found.end(), code, warning=_MATHS_WARNING, hint=_MATHS_HINT)

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        for block in root.walk():
            words = block.info.lower().split() if block.kind == "fence" else []
            language = words[1] if len(words) > 1 else ""
            if language in _MATHS_FENCES:
                reading.messages.warn(_MATHS_WARNING, block.first, _MATHS_HINT)
            elif kind := _KIND_OF_FENCE.get(language):
                hint = "put its result here, as a picture or a table; `text` prints it as code"
                reading.cannot_print(f"this `{language}` {kind}", block.first, hint=hint)
                reading.discard(block)
                block.kind, block.info, block.lines = "wrapper", "div", []

    def change_elements(self, root: Element, reading: Reading) -> None:
        in_blocks = {code for block in root.iter("pre") for code in block}
        for element, line in elements_in(root):
            typed = element.text or ""
            is_query = _INLINE_QUERY.fullmatch(typed) or (
                self.file.is_in_vault and typed[:2] == "= "
            )
            if element.tag != "code" or element in in_blocks or not is_query:
                continue
            own = _OWN_FIELD.fullmatch(typed)
            value = self.file.fields.get((own[1] or own[2]).lower(), "") if own else ""
            # A list or a link would need Obsidian to print it.
            if not value or value.startswith(("[", "-", "{")):
                reading.cannot_print(f"the query `{typed[:40]}`", line, typed[:20])
                value = ""
            reading.rewrite(element, line, text=value)
