"""The Homebrewery, V3 and legacy, and GM Binder. This module reads their syntax. `brew_styles`
and `brew_hiding` read their CSS, `brew_boxes` gives their classes a meaning, and `brew_pages`
undoes their pages."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from markdown.util import ETX

from rulewright.document.dialects import brew_styles
from rulewright.document.dialects.brew_boxes import with_boxes
from rulewright.document.dialects.brew_hiding import PAGE_NUMBER, HidingRules
from rulewright.document.dialects.brew_pages import PAGE_END, without_pages
from rulewright.document.dialects.brew_tables import drop_spacer_columns, join_cells
from rulewright.document.dialects.brew_variables import fill_in_variables
from rulewright.document.dialects.definitions import (
    group_definitions,
    read_definition,
    read_property,
)
from rulewright.document.dialects.dialect import Dialect, FileFacts, Reading, SpanRule, holding
from rulewright.document.dialects.extras import leave_out_icons
from rulewright.document.dialects.html_containers import read_html_container
from rulewright.document.dialects.table_rules import read_loose_rule
from rulewright.document.markdown.attributes import add_attributes
from rulewright.document.markdown.blocks import COLONS, BlockParser, MarkdownBlock
from rulewright.document.nodes import Content
from rulewright.document.tags.tag_scanner import Macro
from rulewright.project.brews import KNOWN_CLASS

_END = "}}"
# Classes and styles. A space ends them, unless it is in quotes or brackets, or between two of them.
_SETTINGS = r"""(?:"[^"\n]*"|\([^(){}\n]*\)|[,:;] (?=[-\w]+[,:;}]|[-\w]+$)|[^"{}\s])*+"""
_OPENING = re.compile(rf" *\{{\{{({_SETTINGS}) *")
# Settings in single braces, for what stands before them. `{:` and `{.` start lists of ours.
_INJECTION = r"\{(?![:.{%])((?:\"[^\"\n]*\"|[^\"{}\s]|(?<=[,:;]) )+)\}"
_OPENING_BRACES = re.compile(r"\{\{(?:-?\s*(?P<name>\w+)(?P<call>\()?)?")
# `{{ name }}`, where a brew's `{{ two words }}` is a span with no class.
_SPACED_TAG = re.compile(r"\{\{\s++(?!\w+ \w)[^{}]*\s\}\}")
_SPAN_FOR_GM = re.compile(r"\{\{gm (?!(?:if|and|or|is|in|not) )\w")
_LONE_WORD = re.compile(rf"\{{\{{(?!(?:{KNOWN_CLASS})\}})([a-z_]+)\}}\}}")
_V3 = re.compile(r"^renderer: *V3|\{\{|\^\||^:+ *$", re.MULTILINE)
_DASHES = re.compile(r"(?<!-)-{2,3}(?!-)")
_DIE = re.compile(r":df_(?:\w+_)?d(\d+)(?:_(\d+))?:")
_PAGE = re.compile(r" *(?:\\page(?:break)?(?:num)?(?: *\{[^{}]*\})?|@?={6,}) *", re.IGNORECASE)
_COLUMN = re.compile(r" *\\column(?:break)?(?: *\{[^{}]*\})? *")


class Homebrewery(Dialect):
    macro_start = ":df_"

    def __init__(self, file: FileFacts) -> None:
        super().__init__(file)
        self._has_our_boxes = bool(re.search(r"::: *[{.\w]", file.text))
        self._hidden = HidingRules(file.text, file.path)

    @property
    def cache_key(self) -> str:
        return repr((super().cache_key, self._hidden.selectors))

    def macro_at(self, source: str, start: int) -> Macro | None:
        if (die := _DIE.match(source, start)) and die[2]:
            return Macro(die.end(), f"{{{{ die({int(die[2])}, sides={int(die[1])}) }}}}")
        if die:
            return Macro(die.end(), f"d{die[1]}")
        if not (tag := _OPENING_BRACES.match(source, start)):
            return None
        is_own_name = tag["name"] in self.file.own_names and not _SPAN_FOR_GM.match(source, start)
        if is_own_name or tag["call"] or _SPACED_TAG.match(source, start):
            return None
        word = _LONE_WORD.match(source, start)
        if word and f".{word[1]}" not in source:
            warning = f"`{word[0]}` is read as an empty span, and prints nothing"
            hint = f'delete it, or for one of our options write `{{{{ value("{word[1]}") }}}}`'
            return Macro(word.end(), warning=warning, hint=hint)
        # Curly braces stay in the text, to be read with the Markdown.
        return Macro(start + 2, "{{")

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        rules = (
            _read_break,
            self._read_space,
            _read_curly_block,
            _read_injection,
            lambda text, parser: read_html_container(text, parser, "div"),
            read_loose_rule,
            _read_definition,
            _read_tight_heading,
        )
        rests = (rule(text, parser) for rule in rules)
        return next((rest for rest in rests if rest is not None), None)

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
        if _V3.search(self.file.text):
            join_cells(root)
        else:
            drop_spacer_columns(root)
        if self._hidden.names_pages:
            _number_pages(root)

    def span_rules(self) -> list[SpanRule]:
        # Spans may lie inside each other, so the pattern for the innermost is tried several times.
        curly = rf"\{{\{{({_SETTINGS}) *((?:(?!\{{\{{|\}}\}}).)*?)\}}\}}(?!\}}(?!\}}))"
        return [
            (rf"(?<![{{ ]) *{_INJECTION}(?<!\{{\}})", _injection),
            *[(curly, _curly_span)] * 4,
            (r"\^\^([^\s^](?:[^^\n]*[^\s^])?)\^\^", lambda found: holding("sub", found[1])),
            (r"\^([^\s^](?:[^^\n]*[^\s^])?)\^", lambda found: holding("sup", found[1])),
            (r":>+", lambda found: "\N{NO-BREAK SPACE}" * (len(found[0]) - 1)),
        ]

    def change_elements(self, root: Element, reading: Reading) -> None:
        brew_styles.apply_injections(root)
        self._hidden.leave_out(root, reading)
        leave_out_icons(root, reading)
        brew_styles.translate_styles(root)
        _set_dashes(root)

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return without_pages(with_boxes(tree, reading, self.file.own_classes), reading)


def _number_pages(root: MarkdownBlock) -> None:
    number = 1
    for block in root.children:
        number += block.attributes.get("class") == PAGE_END
        block.attributes[PAGE_NUMBER] = str(number)


def _set_dashes(root: Element) -> None:
    """The Homebrewery prints `--` and `---` as dashes. Its monsters have `--1` for minus one."""

    def dashed(text: str | None) -> str | None:
        return text and _DASHES.sub(lambda found: "–" if found[0] == "--" else "—", text)

    for element in root.iter():
        is_literal = element.tag == "code" or element.text == element.get("href")
        element.text = element.text if is_literal else dashed(element.text)
        element.tail = dashed(element.tail)


def _read_tight_heading(text: str, parser: BlockParser) -> str | None:
    """`##Title` needs no space."""
    found = re.match(r" {0,3}#{1,6}(?=[^\W\d])", text)
    return f"{found[0]} {text[found.end() :]}" if found else None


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
    if "{" not in text and "}" not in text:
        return 0
    # Without code, escapes and single braces.
    plain = re.sub(r"`[^`]*`|\\.|(?<!\{)\{[^{}]*\}", "", text)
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
    before = found.string[max(found.start() - 2, 0) : found.start()].rstrip("\n")[-1:]
    # Python-Markdown has put a token that ends in ETX in place of each link and picture.
    follows_markup = before in (ETX, "*", "_", "}") and len(found[1]) > 2
    if not (follows_markup or re.search(r"[a-z]:\S|: ", found[1])):
        return None
    return Element("span", brew_styles.attributes(found[1]) | {brew_styles.INJECTED: "yes"})
