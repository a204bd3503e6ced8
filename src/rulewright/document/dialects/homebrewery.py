"""The Homebrewery, V3 and legacy, and GM Binder. This module reads their syntax. `brew_styles`
reads their CSS, `brew_boxes` gives their classes a meaning, and `brew_pages` undoes their pages."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.document.dialects import brew_styles
from rulewright.document.dialects.brew_boxes import with_boxes
from rulewright.document.dialects.brew_pages import PAGE_END, without_pages
from rulewright.document.dialects.brew_tables import join_cells
from rulewright.document.dialects.brew_variables import fill_in_variables
from rulewright.document.dialects.definitions import (
    group_definitions,
    read_definition,
    read_property,
)
from rulewright.document.dialects.dialect import Dialect, FileFacts, Reading, SpanRule, holding
from rulewright.document.dialects.extras import leave_out_icons
from rulewright.document.dialects.html_containers import read_html_container
from rulewright.document.dialects.own_names import own_names
from rulewright.document.dialects.table_rules import read_loose_rule
from rulewright.document.markdown.attributes import add_attributes
from rulewright.document.markdown.blocks import COLONS, BlockParser, MarkdownBlock
from rulewright.document.nodes import Content
from rulewright.document.tags.tag_scanner import Macro

_END = "}}"
_SETTINGS = r"""(?:"[^"\n]*"|\([^(){}\n]*\)|[,:;] (?=[-\w]+[,:;}]|[-\w]+$)|[^"{}\s])*+"""
_OPENING = re.compile(rf" *\{{\{{({_SETTINGS}) *")
_INJECTION = r"\{(?![:.{%])((?:\"[^\"\n]*\"|[^\"{}\s]|(?<=[,:;]) )+)\}"
_OUR_TAG = re.compile(r"\{\{-?\s*(?P<name>\w+)(?P<call>\()?|\{\{")
_SPACED_TAG = re.compile(r"\{\{\s+(?!\w+ \w)[^{}]*\s\}\}")
_DIE = re.compile(r":df_(?:\w+_)?d(\d+)(?:_(\d+))?:")
_PAGE = re.compile(r" *(?:\\page(?:break)?(?:num)?(?: *\{[^{}]*\})?|@?={6,}) *", re.IGNORECASE)
_COLUMN = re.compile(r" *\\column(?:break)?(?: *\{[^{}]*\})? *")


class Homebrewery(Dialect):
    macro_start = ":df_"

    def __init__(self, file: FileFacts) -> None:
        super().__init__(file)
        self._own_names = own_names(file.text)
        self._has_our_boxes = bool(re.search(r"::: *[{.\w]", file.text))
        self._hidden = brew_styles.hidden_selectors(file.text)

    @property
    def cache_key(self) -> str:
        return f"Homebrewery {sorted(self._hidden)} {sorted(self.file.own_classes)}"

    def macro_at(self, source: str, start: int) -> Macro | None:
        if (die := _DIE.match(source, start)) and die[2]:
            return Macro(die.end(), f"{{{{ die({int(die[2])}, sides={int(die[1])}) }}}}")
        if die:
            return Macro(die.end(), f"d{die[1]}")
        tag = _OUR_TAG.match(source, start)
        if not tag or tag["call"] or tag["name"] in self._own_names:
            return None
        # Curly braces stay in the text, to be read with the Markdown.
        return None if _SPACED_TAG.match(source, start) else Macro(start + 2, "{{")

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        rules = (
            _read_break,
            self._read_space,
            _read_curly_block,
            _read_injection,
            lambda text, parser: read_html_container(text, parser, "div"),
            read_loose_rule,
            _read_definition,
        )
        rests = (rule(text, parser) for rule in rules)
        heading = re.sub(r"^( {0,3}#{1,6})(?=[^\W\d])", r"\1 ", text)
        return next(
            (rest for rest in rests if rest is not None), heading if heading != text else None
        )

    def _read_space(self, text: str, parser: BlockParser) -> str | None:
        """A line of colons. One that could close a box of ours is left to do so."""
        bare = text.strip(" ")
        is_space = not bare.strip(":") and not (self._has_our_boxes and COLONS in bare)
        return "" if is_space else None

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        for parent in root.walk():
            if parent.closer == _END and not parent.closed:
                hint = "end it with `}}` on a line of its own"
                reading.messages.warn("this block is never closed", parent.first, hint)
            kept = (b for b in parent.children if not brew_styles.is_styling(b, root, reading))
            parent.children = list(kept)
        fill_in_variables(root, reading)
        group_definitions(root)
        join_cells(root)

    def span_rules(self) -> list[SpanRule]:
        # Spans may lie inside each other, so the pattern for the innermost is tried several times.
        curly = rf"\{{\{{({_SETTINGS}) *((?:(?!\{{\{{|\}}\}}).)*?)\}}\}}(?!\}}(?!\}}))"
        return [
            (rf"(?<!\{{) *{_INJECTION}(?<!\{{\}})", _injection),
            *[(curly, _curly_span)] * 4,
            (r"\^\^([^\s^](?:[^^\n]*[^\s^])?)\^\^", lambda found: holding("sub", found[1])),
            (r"\^([^\s^](?:[^^\n]*[^\s^])?)\^", lambda found: holding("sup", found[1])),
            (r":>+", lambda found: "\N{NO-BREAK SPACE}" * (len(found[0]) - 1)),
        ]

    def change_elements(self, root: Element, reading: Reading) -> None:
        brew_styles.apply_injections(root)
        leave_out_icons(root, reading)
        brew_styles.translate_styles(root, self._hidden, reading)

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return without_pages(with_boxes(tree, reading, self.file.own_classes), reading)


def _read_break(text: str, parser: BlockParser) -> str | None:
    if _COLUMN.fullmatch(text):
        return ""
    is_underline = text.strip(" ")[0] == "=" and parser.leaf and parser.leaf.kind == "paragraph"
    if not _PAGE.fullmatch(text) or is_underline:
        return None
    # Each page is read by itself, so nothing stays open past its end. A box of ours does.
    while parser.matched > 1 and not any(block.kind == "div" for block in parser.open):
        parser.matched -= 1
    parser.start("break", "page").attributes = {"class": PAGE_END}
    return ""


def _read_curly_block(text: str, parser: BlockParser) -> str | None:
    bare, surplus = text.strip(" "), _braces(text)
    if surplus > 0 and (found := _OPENING.match(text)):
        parser.enter("wrapper", "div", closer=_END).attributes = brew_styles.attributes(found[1])
        return text[found.end() :]
    if surplus < 0 and bare.startswith(_END):
        parser.close(_END)
        return bare[2:]
    if surplus < 0 and bare.endswith(_END) and parser.is_in(_END):
        parser.close_after_line(_END)
        return text.rstrip(" ")[:-2]
    return None


def _braces(text: str) -> int:
    """How many more pairs the line opens than it closes."""
    plain = re.sub(r"`[^`]*`|\\.|(?<!\{)\{[^{}]*\}", "", text) if "{" in text or "}" in text else ""
    return plain.count("{{") - plain.count(_END)


def _read_injection(text: str, parser: BlockParser) -> str | None:
    """On a line of its own, it styles the block above. After a picture, `_injection` reads it."""
    found, above = re.fullmatch(f" *{_INJECTION} *", text), parser.previous
    is_after_picture = parser.leaf and re.search(r"!\[.*[)}] *$", "".join(parser.leaf.lines[-1:]))
    if not found or not above or is_after_picture:
        return None
    add_attributes(above.attributes, brew_styles.attributes(found[1]))
    return ""


def _read_definition(text: str, parser: BlockParser) -> str | None:
    rest = read_property(text, parser)
    return read_definition(text, parser, "::(?!:) *") if rest is None else rest


def _curly_span(found: re.Match[str]) -> Element:
    span = holding("span", found[2])
    span.attrib |= brew_styles.attributes(found[1])
    return span


def _injection(found: re.Match[str]) -> Element | None:
    """Braces after plain words are text, unless they hold a style."""
    before = found.string[: found.start()].rstrip("\n")[-1:]
    follows_markup = before in ("\x03", "*", "_", "}") and len(found[1]) > 2
    if not (follows_markup or re.search(r"[a-z]:\S|: ", found[1])):
        return None
    return Element("span", brew_styles.attributes(found[1]) | {brew_styles.INJECTED: "yes"})
