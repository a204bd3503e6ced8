"""Moves an SVG picture's style sheets onto its elements, and reads an element's style."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color4 import parse_color

Style = dict[str, str]


def inline_styles(root: Element) -> None:
    """Move each style sheet's rules onto the elements that they match.

    The sheets keep only their fonts, since a rule may name a layer that is left out.
    """
    matcher = cssselect2.Matcher()
    for sheet in root.iterfind(".//{*}style"):
        rules = list(_rules(tinycss2.parse_stylesheet(sheet.text or "", True, True)))
        fonts = [rule for rule in rules if getattr(rule, "lower_at_keyword", "") == "font-face"]
        sheet.text = tinycss2.serialize(fonts)
        for rule in rules:
            for selector in _selectors(rule):
                matcher.add_selector(selector, _declarations(tinycss2.serialize(rule.content)))
    for wrapper in list(cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()):
        element = wrapper.etree_element
        found = [item for *_, pseudo, rule in matcher.match(wrapper) if not pseudo for item in rule]
        found += _declarations(element.attrib.pop("style", ""))
        style: Style = {}
        for _, name, value in sorted(found, key=lambda declaration: declaration[0]):
            style.pop(name, None)  # The order matters to shorthands such as `font`.
            style[name] = value
        if style:
            element.set("style", ";".join(f"{name}:{value}" for name, value in style.items()))


def style_of(element: Element) -> Style:
    """The element's own attributes and properties."""
    declared = {name: value for _, name, value in _declarations(element.get("style", ""))}
    return {k: v.strip() for k, v in (element.attrib | declared).items() if v != "inherit"}


def opacity_of(style: Style, name: str) -> float:
    value = style.get(name, "1")
    try:
        return float(value.removesuffix("%")) / (100 if value.endswith("%") else 1)
    except ValueError:
        return 0.5


def paint_opacity(style: Style, paint: str) -> float:
    """Of the `fill` or the `stroke`: 0 if it paints nothing, and 1 only if it is solid."""
    value = style.get(paint, "black" if paint == "fill" else "none")
    return _alpha(value) * opacity_of(style, f"{paint}-opacity")


def is_solid_black(style: Style) -> bool:
    is_solid = paint_opacity(style, "fill") >= 1 and opacity_of(style, "opacity") >= 1
    return is_solid and style.get("fill", "").lower() in ("black", "#000", "#000000")


@lru_cache(maxsize=1024)
def _alpha(paint: str) -> float:
    return 0 if paint.lower() == "none" else float(getattr(parse_color(paint), "alpha", 0.5))


def _rules(rules: list[Any]) -> Iterator[Any]:
    """The rules, with plain `@media` blocks opened: what one medium hides is hidden in all."""
    for rule in rules:
        is_media = getattr(rule, "lower_at_keyword", "") == "media" and rule.content
        if is_media and "(" not in tinycss2.serialize(rule.prelude):
            yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))
        else:
            yield rule


def _selectors(rule: Any) -> list[Any]:
    try:
        is_styling = rule.type == "qualified-rule"
        return list(cssselect2.compile_selector_list(rule.prelude)) if is_styling else []
    except cssselect2.SelectorError:
        return []


@lru_cache(maxsize=4096)
def _declarations(text: str) -> tuple[tuple[bool, str, str], ...]:
    """Whether each is important, its name and its value. Editors' own properties are dropped."""
    return tuple(
        (
            found.important,
            found.name if found.name.startswith("--") else found.lower_name,
            tinycss2.serialize(found.value).strip(),
        )
        for found in tinycss2.parse_blocks_contents(tinycss2.parse_component_value_list(text, True))
        if found.type == "declaration" and not found.name.startswith("-inkscape")
    )
