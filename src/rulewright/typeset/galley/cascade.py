"""Works out each distinct style once, for all the documents that a process sets.

WeasyPrint changes styles in place, so a document is given copies. A value that a copy lacks comes
from the original, which never changes. So a document is set the same whatever was set before it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import inf
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2
from weasyprint.css import (
    AnonymousStyle,
    ComputedStyle,
    InitialStyle,
    Style,
    StyleFor,
    declaration_precedence,
    find_style_attributes,
)
from weasyprint.css.validation import preprocess_declarations

from rulewright.typeset.density import Density

MOST_STYLES = 5000
_VIEWPORT_UNIT = re.compile(r"[sldp]?v(?:[whib]|min|max)", re.IGNORECASE)


Rule = tuple[str, Any, Any, Iterable[tuple[str, Any, bool]]]
"""Its origin, its layer's order, its specificity and its declarations."""


def memo_of(style: Any) -> dict[Any, Any]:
    """A place for what has been worked out from a style's values alone."""
    memo: dict[Any, Any] = style.__dict__.setdefault("memo", {})
    return memo


class StyleCopy(Style):  # type: ignore[misc]
    """One document's copy of a style. It shares the original's memo until it is changed."""

    def __init__(self, original: Any) -> None:
        self.update(original)
        self.original, self.memo = original, memo_of(original)
        self.parent_style, self.root_style = original.parent_style, original.root_style
        self.specified, self.cache = original.specified, original.cache
        self.font_config = original.font_config
        self.cascaded = getattr(original, "cascaded", None)
        self.initial_page_sizes = getattr(original, "initial_page_sizes", None)

    def __missing__(self, key: str) -> Any:
        return self.setdefault(key, self.original[key])

    def __setitem__(self, key: str, value: Any) -> None:
        if self[key] != value:
            self.memo = {}
            super().__setitem__(key, value)

    def copy(self) -> StyleCopy:
        copy = StyleCopy(self.original)
        copy.update(self)
        copy.memo = self.memo
        return copy

    @cached_property
    def anonymous_style(self) -> StyleCopy:
        is_unchanged = self.memo is memo_of(self.original)
        return StyleCopy(self.original.anonymous_style if is_unchanged else AnonymousStyle(self))


@lru_cache(maxsize=24)
def _shared_originals(_fonts: Any, _smallest_type: float, _leading: float) -> dict[Any, Any]:
    return {}


def originals_for(fonts: Any, density: Density) -> dict[Any, Any]:
    """The styles that a document may share with earlier ones."""
    originals = _shared_originals(fonts, density.smallest_type, density.leading)
    if len(originals) > MOST_STYLES:
        originals.clear()
    return originals


class Cascade(StyleFor):  # type: ignore[misc]
    """WeasyPrint's `StyleFor`, which shares no style of a pseudo-element or under an id."""

    def __init__(
        self,
        originals: dict[Any, Any],
        html: Any,
        sheets: Sequence[Any],
        has_hints: bool,
        fonts: Any,
        targets: Any,
    ) -> None:
        self._cascaded_styles: dict[Any, Any] = {}
        self._computed_styles: dict[Any, Any] = {}
        self.initial_page_sizes = {"box": None, "area": None}
        self._sheets, self.font_config, self._originals = sheets, fonts, originals
        self._unshared: dict[Any, Any] = {}
        self._copies: dict[int, StyleCopy] = {}
        attributes, anchors = _style_attributes(html.etree_element, has_hints)
        for wrapper in html.wrapper_element.iter_subtree():
            element = wrapper.etree_element
            self._add(wrapper, *attributes.get(element, ("", [])))
            if element in anchors:
                style = self._computed_styles[element, None].copy()
                style.update(anchor=anchors[element])  # Nothing in the memo depends on it.
                self._computed_styles[element, None] = style
                targets.collect_anchor(anchors[element])

    def _add(self, wrapper: Any, attribute_text: str, attribute_rules: list[Rule]) -> None:
        """Find the styles of an element, and then of its pseudo-elements."""
        element, styles = wrapper.etree_element, self._computed_styles
        matches: dict[str | None, list[Any]] = {None: []}
        for sheet in self._sheets:
            for match in sheet[0].matcher.match(wrapper):
                matches.setdefault(match[2], []).append((sheet, match))
        parent = wrapper.parent and styles[wrapper.parent.etree_element, None].original
        for pseudo, own in matches.items():
            key = id(parent), pseudo, attribute_text, *[(sheet, match[1]) for sheet, match in own]
            if (original := self._originals.get(key) or self._unshared.get(key)) is None:
                rules = [*attribute_rules, *(_rule(*each) for each in own)]
                original = self._computed(parent, pseudo, rules)
                is_own = any(_depends_on_page(value) for value, _ in original.cascaded.values())
                (self._unshared if is_own else self._originals)[key] = original
            if id(original) not in self._copies:
                self._copies[id(original)] = StyleCopy(original)
            styles[element, pseudo] = self._copies[id(original)]
            if pseudo is None:
                parent, attribute_text, attribute_rules = original, "", []

    def _computed(self, parent: Any, pseudo: str | None, rules: Iterable[Rule]) -> Any:
        cascaded: dict[str, tuple[Any, Any]] = {}
        for origin, layer, specificity, declarations in rules:
            for name, value, is_important in declarations:
                weight = declaration_precedence(origin, is_important), layer, specificity
                if name not in cascaded or cascaded[name][1] <= weight:
                    cascaded[name] = value, weight
        fonts = self.font_config
        if parent is None:
            root = InitialStyle(fonts)
        else:
            root = parent if parent.is_root_element else parent.root_style
        style = ComputedStyle(parent, cascaded, pseudo, root, None, fonts, self.initial_page_sizes)
        style["display"]  # WeasyPrint takes an empty style for none.
        return style


def _depends_on_page(value: Any) -> bool:
    """Whether a declared value has a length such as `50vw` anywhere in it."""
    if hasattr(value, "unit"):
        return bool(_VIEWPORT_UNIT.fullmatch(value.unit or ""))
    if isinstance(value, tuple | list):
        return any(map(_depends_on_page, value))
    inner = (getattr(value, name, None) for name in ("tokens", "arguments", "content"))
    return any(map(_depends_on_page, filter(None, inner)))


def _rule(sheet_entry: Any, match: Any) -> Rule:
    sheet, origin, sheet_specificity = sheet_entry
    specificity, _, _, (declarations, layer) = match
    order = inf if layer is None else sheet.layers.index(layer)
    return origin, order, sheet_specificity or specificity, declarations


def _style_attributes(
    root: Element, has_hints: bool
) -> tuple[dict[Element, tuple[str, list[Rule]]], dict[Element, str]]:
    """The text and the rules of the attributes that style each element; and each one's anchor."""
    texts: dict[Element, str] = defaultdict(str)
    rules: dict[Element, list[Rule]] = defaultdict(list)
    validated: dict[str, list[Any]] = {}
    anchors = {}
    for specificity, element, declarations, _ in find_style_attributes(root, has_hints):
        text = tinycss2.serialize(each for each in declarations if each.type != "error")
        if text.startswith("-weasy-anchor:"):
            anchors[element] = element.get("id") or element.get("name")
            continue
        if text not in validated or any(each.type == "error" for each in declarations):
            validated[text] = list(preprocess_declarations(None, declarations))
        texts[element] += f"{specificity}{text}"
        rules[element].append(("author", inf, specificity, validated[text]))
    return {element: (text, rules[element]) for element, text in texts.items()}, anchors
