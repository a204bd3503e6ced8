"""Works out the book's style sheets for each element, and gives it one class with the result.

Our styles, and an author's, use variables, sums and selectors that many e-readers do not know.
Some of those drop the whole sheet at the first such rule.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.ast import Node as Token

from rulewright.outputs.epub.css_values import Unsupported, substituted
from rulewright.outputs.epub.declarations import Declaration, Inherited, Simplifier
from rulewright.sources.files import digest

_PSEUDO_ELEMENTS = {
    None: "",
    "before": ":before",
    "after": ":after",
    "first-letter": ":first-letter",
    "first-line": ":first-line",
    "marker": "::marker",
}
_SCREEN = ("screen", "all", "only screen")


@dataclass(frozen=True, eq=False)
class DeclarationBlock:
    """The declarations between one pair of braces."""

    normal: tuple[Declaration, ...]
    important: tuple[Declaration, ...]


@dataclass(frozen=True, eq=False)
class _Style:
    name: str
    """Of its class. It is empty if there is nothing to declare."""
    plain: str
    recent: str
    passed_on: Inherited


_Matches = tuple[tuple[str | None, DeclarationBlock], ...]
"""The blocks that apply, weakest first, each with the pseudo-element that it is for."""


def read_block(content: str | Sequence[Token]) -> DeclarationBlock:
    found: dict[bool, list[Declaration]] = {False: [], True: []}
    for each in tinycss2.parse_blocks_contents(content, skip_comments=True):
        if each.type == "declaration":
            name = each.name if each.name.startswith("--") else each.lower_name
            found[each.important].append((name, tinycss2.serialize(each.value).strip()))
    return DeclarationBlock(tuple(found[False]), tuple(found[True]))


def rules_for_screens(css: str | Sequence[Token]) -> Iterator[Token]:
    """Those that hold on every screen. An e-reader's size is not known, so others are left out."""
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "at-rule" and rule.lower_at_keyword == "media":
            media = tinycss2.serialize(rule.prelude).lower().split(",")
            if any(medium.strip() in _SCREEN for medium in media):
                yield from rules_for_screens(rule.content or ())
        elif rule.type != "error" and rule.content is not None:
            yield rule


class EpubCascade:
    def __init__(self, css: str, simplifier: Simplifier) -> None:
        self._simplifier = simplifier
        self._matcher = cssselect2.Matcher()
        self._start = Inherited({}, simplifier.colours.palette.ink)
        self._styles: dict[tuple[Inherited, _Matches, str, str], _Style] = {}
        for rule in (rule for rule in rules_for_screens(css) if rule.type == "qualified-rule"):
            block = read_block(rule.content)
            with suppress(cssselect2.SelectorError, RecursionError, SyntaxError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    if selector.pseudo_element in _PSEUDO_ELEMENTS:
                        self._matcher.add_selector(selector, block)

    def apply(self, html: Element) -> dict[str, tuple[str, str]]:
        """Give each element its class. Returns each class's plain rules and its recent ones."""
        root = cssselect2.ElementWrapper.from_html_root(html)
        styled: list[tuple[Element, _Style]] = []

        def visit(
            element: cssselect2.ElementWrapper, parent: Inherited, outer: _Matches = ()
        ) -> None:
            own = element.etree_element
            style = self._style(parent, outer + self._matches(element), own)
            styled.append((own, style))
            if own.tag == "svg":
                _fill_in_variables(own, style.passed_on.variables)
                return
            for child in element.iter_children():
                visit(child, style.passed_on)

        # Some e-readers replace the `html` element, so its styles go on `body`.
        for body in (child for child in root.iter_children() if child.local_name == "body"):
            visit(body, self._start, self._matches(root))
        for element, style in styled:
            element.attrib.pop("style", None)
            if style.name:
                element.set("class", f"{element.get('class', '')} {style.name}".strip())
        return {style.name: (style.plain, style.recent) for _, style in styled if style.name}

    def _matches(self, element: cssselect2.ElementWrapper) -> _Matches:
        return tuple(match[2:] for match in self._matcher.match(element))

    def _style(self, parent: Inherited, matches: _Matches, element: Element) -> _Style:
        key = parent, matches, element.tag, element.get("style", "")
        if key not in self._styles:
            self._styles[key] = self._computed(*key)
        return self._styles[key]

    def _computed(self, parent: Inherited, matches: _Matches, tag: str, inline: str) -> _Style:
        def blocks(pseudo: str | None) -> list[DeclarationBlock]:
            return [block for each, block in matches if each == pseudo]

        own = self._simplifier.declared(_in_order([*blocks(None), read_block(inline)]), parent, tag)
        plain, recent = {"": own.plain}, {"": own.recent}
        for pseudo in sorted({pseudo for pseudo, _ in matches if pseudo}):
            part = self._simplifier.declared(_in_order(blocks(pseudo)), own.passed_on, pseudo)
            if pseudo == "marker":
                recent["::marker"] = "; ".join(filter(None, [part.plain, part.recent]))
            else:
                selector = _PSEUDO_ELEMENTS[pseudo]
                plain[selector], recent[selector] = part.plain, part.recent
        is_empty = not any([*plain.values(), *recent.values()])
        name = "" if is_empty else f"s{digest(repr((plain, recent)).encode())[:10]}"
        return _Style(name, _rules(name, plain), _rules(name, recent), own.passed_on)


def _in_order(blocks: Sequence[DeclarationBlock]) -> Iterable[Declaration]:
    yield from (declaration for block in blocks for declaration in block.normal)
    yield from (declaration for block in blocks for declaration in block.important)


def _rules(name: str, declarations: Mapping[str, str]) -> str:
    return "".join(f".{name}{pseudo} {{ {own} }}\n" for pseudo, own in declarations.items() if own)


def _fill_in_variables(drawing: Element, variables: Mapping[str, str]) -> None:
    for element in drawing.iter():
        for name in ("fill", "stroke"):
            if name in element.attrib:
                try:
                    element.set(name, substituted(element.attrib[name], variables.get).strip())
                except Unsupported:
                    del element.attrib[name]
