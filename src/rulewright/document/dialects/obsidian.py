"""Obsidian's block ids, embedded files and checkboxes, and the fields and templates of a vault."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.document.dialects.dialect import (
    OPTIONAL,
    Dialect,
    FileFacts,
    Reading,
    SpanRule,
    elements_in,
    holding,
)
from rulewright.document.dialects.table_rules import mend_empty_header
from rulewright.document.markdown.attributes import add_attributes
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock
from rulewright.document.markdown.raw_html import description_of
from rulewright.document.tags.tag_scanner import Macro
from rulewright.project.vaults import TEMPLATE_COMMAND

_ID_LINE = re.compile(r" {0,3}\^([A-Za-z0-9-]+) *")
# Outside a vault, the `^2` of `x ^2` and the `^max` of `d6 ^max` are more likely powers.
_CLOSING_ID = re.compile(
    r"(?:(?<!\d) |(?<=\]\]))\^(?=[0-9]*[A-Za-z])([A-Za-z][A-Za-z0-9-]{2,}|[0-9a-z]{6}) *$"
)
_CLOSING_ID_IN_VAULT = re.compile(r"(?: |(?<=\]\]))\^([A-Za-z0-9-]+) *$")
_CHECKBOX = re.compile(r"\[([^\s\dxX\]])\] +(?=\S)")
_CHECKBOXES = {"-": "☒", "/": "◪", ">": "➤"}
_CHECKBOXES_IN_VAULT = _CHECKBOXES | {"<": "◷", "?": "?", "!": "!", "*": "★"}
_NOT_A_PICTURE = re.compile(
    r"(?i)\.(?:pdf|canvas|base|excalidraw(?:\.md)?|mp[34]|wav|m4a|og[gv]|flac|webm|mov|mkv)(?:#|$)"
)
_PLACES = {"left": "left", "right": "right", "center": "", "centre": "", "token": "right"}
_BROKEN_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w-]+:(?:.*\n)+?---[ \t]*$", re.MULTILINE)
_FIELD_NAME = r"[^\W\d][\w /-]{0,40}"


class Obsidian(Dialect):
    def __init__(self, file: FileFacts) -> None:
        super().__init__(file)
        self._is_drawing = "excalidraw-plugin" in file.fields
        if self._is_drawing:
            self.macro_start = r"\S"
        elif file.is_in_vault:
            self.macro_start = r"<%|\A---"

    def macro_at(self, source: str, start: int) -> Macro | None:
        if self._is_drawing:
            warning = "this Excalidraw drawing cannot be printed, and is left out"
            return Macro(len(source), warning=warning, hint="export it as a PNG or an SVG file")
        if start == 0 and (found := _BROKEN_FRONT_MATTER.match(source)):
            warning = "this front matter cannot be read, and is left out"
            return Macro(found.end(), warning=warning, hint="write each line as `name: value`")
        if self.file.is_in_vault and (found := TEMPLATE_COMMAND.match(source, start)):
            warning = "this is a template's command, and is left out"
            return Macro(found.end(), warning=warning, hint="name the notes to print in `chapters`")
        return None

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        """An id on a line of its own names the block above it."""
        found, above = _ID_LINE.fullmatch(text), parser.previous
        if not found or not above:
            mend_empty_header(text, parser)
            return None
        is_in_paragraph = parser.leaf and parser.leaf.kind == "paragraph"
        if is_in_paragraph and parser.next_line.strip() and parser.matched < len(parser.open):
            # The paragraph goes on below, in a list or a quotation that this line would end.
            return None
        above.attributes["id"] = found[1]
        return ""

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        for parent in root.walk():
            for block in parent.children:
                if block.kind in ("paragraph", "heading", "table") and block.lines:
                    is_item = parent.kind == "item" and block.kind == "paragraph"
                    self._take_id(block, parent if is_item else block, reading)
            if parent.kind == "item" and parent.children and parent.children[0].lines:
                self._draw_checkbox(parent, parent.children[0], reading)

    def _take_id(self, block: MarkdownBlock, owner: MarkdownBlock, reading: Reading) -> None:
        pattern = _CLOSING_ID_IN_VAULT if self.file.is_in_vault else _CLOSING_ID
        if found := pattern.search(block.lines[-1]):
            block.lines[-1] = block.lines[-1][: found.start()]
            owner.attributes["id"] = found[1]
            reading.syntax.append((block.last, found[1]))

    def _draw_checkbox(self, item: MarkdownBlock, text: MarkdownBlock, reading: Reading) -> None:
        found = _CHECKBOX.match(text.lines[0]) if text.kind == "paragraph" else None
        # Some games write `[+]` and `[-]` for advantage and its opposite.
        if not found or "[+]" in self.file.text:
            return
        in_vault = _CHECKBOXES_IN_VAULT.get(found[1], "☑")
        if box := in_vault if self.file.is_in_vault else _CHECKBOXES.get(found[1]):
            text.lines[0] = f"{box} {text.lines[0][found.end() :]}"
            item.attributes["class"] = "task"
            reading.syntax.append((item.first, found[1]))

    def span_rules(self) -> list[SpanRule]:
        """Dataview's fields: `Name:: value`, `[name:: value]`, and `(name:: value)`, which shows
        the value alone."""
        rules: list[SpanRule] = [
            (rf"\({_FIELD_NAME}::\s*([^()]*)\)", lambda found: holding("span", found[1])),
            (rf"\[({_FIELD_NAME})::\s*([^\[\]]*)\]", lambda f: holding("span", f"{f[1]}: {f[2]}")),
            (r"(?<=[\w*])::(?=\s)", lambda _: ":"),
        ]
        return rules if self.file.is_in_vault else []

    def change_elements(self, root: Element, reading: Reading) -> None:
        for element, line in elements_in(root):
            name = element.get("data-note") or element.get("src", "")
            if element.tag == "img" and _NOT_A_PICTURE.search(name):
                hint = "save what should print as a picture"
                reading.cannot_print(f"the embedded file `{name}`", line, name, hint)
                reading.rewrite(element, line)
            elif element.tag == "img":
                _place(element, name, reading, line)
                if self.file.is_in_vault and "://" in name:
                    add_attributes(element.attrib, {"class": OPTIONAL})


def _place(picture: Element, name: str, reading: Reading, line: int) -> None:
    """Obsidian's themes read a side from `![[a.png|right]]` and `![](a.png#right)`."""
    is_picture = bool(re.search(r"\.\w{3,4}#\w+$", name))
    words, fragment = description_of(picture).split("|"), name.partition("#")[2] * is_picture
    sides = [word for word in [*words, fragment] if word.strip().lower() in _PLACES]
    # The one word of `![left](a.png)` describes the picture.
    if sides and (len(words) > 1 or fragment or "data-note" in picture.attrib):
        picture.text = None
        add_attributes(picture.attrib, {"class": _PLACES[sides[0].strip().lower()]})
        picture.set("alt", "|".join(word for word in words if word not in sides))
        reading.syntax.append((line, " ".join(sides)))
