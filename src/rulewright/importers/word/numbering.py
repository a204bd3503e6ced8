"""Counts a Word file's numbered paragraphs, which store their list and not their number."""

from __future__ import annotations

import re
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from rulewright.importers.word.content import ListMarker
from rulewright.importers.word.package import setting, whole_number
from rulewright.importers.word.styles import Properties, is_set, properties, value

LEVELS = 9
USUAL_INDENT = 720
"""In twentieths of a point, as all of Word's indents are."""
INDENT_STEP = 180
"""Indents that are closer than this count as the same."""

_LIST_STYLES = {"decimal": "1", "lowerLetter": "a", "upperLetter": "A"}
_LIST_STYLES |= {"lowerRoman": "i", "upperRoman": "I"}
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


class WordNumbering:
    def __init__(self, root: Element) -> None:
        self._lists = {each.get("numId"): each for each in root.iterfind("num")}
        self._designs = {each.get("abstractNumId"): each for each in root.iterfind("abstractNum")}
        self._by_style = {setting(each, "styleLink"): each for each in self._designs.values()}
        self._levels: dict[str, tuple[Element, dict[int, Element], dict[int, int]]] = {}
        self._counts: dict[Element, dict[int, int]] = {}
        """Lists of one design count on from each other, unless one is set to restart."""

    def next_marker(self, settings: Properties, own: Properties) -> ListMarker | None:
        """Count a paragraph. `own` has those of its settings that are not its style's."""
        if (id := value(settings, "numId")) not in self._lists:
            return None
        if id not in self._levels:
            self._levels[id] = self._read_list(self._lists[id])
        design, levels, restarts = self._levels[id]
        style = value(own, "pStyle")
        styled = (n for n, each in levels.items() if style and setting(each, "pStyle") == style)
        level = whole_number(value(settings, "ilvl"), next(styled, 0))
        if level not in levels:
            return ListMarker((USUAL_INDENT * (level + 1) // INDENT_STEP, level), "")
        counts = self._counts.setdefault(design, {})
        for number, each in levels.items():
            start = whole_number(setting(each, "start"), 1)
            if number < level:
                counts[number] = restarts.pop(number, counts.get(number, start))
            elif number == level:
                counts[level] = restarts.pop(level, counts.get(level, start - 1) + 1)
            elif level < whole_number(setting(each, "lvlRestart"), LEVELS):
                counts.pop(number, None)
        return _marker(levels, level, counts, own)

    def _read_list(self, element: Element) -> tuple[Element, dict[int, Element], dict[int, int]]:
        """A list's design, its levels, and the numbers at which its first items restart."""
        design = self._designs.get(setting(element, "abstractNumId"), element)
        if linked := setting(design, "numStyleLink"):
            design = self._by_style.get(linked, design)
        every = [*design.iterfind("lvl"), *element.iterfind("lvlOverride/lvl")]
        levels = {whole_number(each.get("ilvl")) % LEVELS: each for each in every}
        restarts = {
            whole_number(override.get("ilvl")): whole_number(start)
            for override in element.iterfind("lvlOverride")
            if (start := setting(override, "startOverride"))
        }
        return design, levels, restarts


def _marker(
    levels: dict[int, Element], level: int, counts: dict[int, int], own: Properties
) -> ListMarker | None:
    element = levels[level]
    layers = own, properties(element.find("pPr"))
    indents = (value(layer, "ind", side) for layer in layers for side in ("left", "start"))
    indent = whole_number(next(filter(None, indents), ""), USUAL_INDENT * (level + 1))
    depth = round(indent / INDENT_STEP), level
    kind, template = _number_format(element), setting(element, "lvlText")[:100]
    if kind == "bullet":
        return ListMarker(depth, "")

    def number(found: re.Match[str]) -> str:
        index = int(found[1]) - 1
        if index not in counts or index not in levels:
            return ""
        is_legal = element.find("isLgl") is not None
        return _spelt(counts[index], "decimal" if is_legal else _number_format(levels[index]))

    label = re.sub("%([1-9])", number, template).strip()
    if not label or is_set(properties(element.find("rPr")), "vanish"):
        return None
    is_bare = re.fullmatch(rf"\(?%{level + 1}[.)]?", template.strip())
    # After z, Word counts aa, bb and a list of ours aa, ab.
    fits = 0 <= counts[level] < (27 if "Letter" in kind else 10**6)
    style = _LIST_STYLES.get(kind, "") if is_bare and fits else ""
    return ListMarker(depth, label, counts[level], style)


def _number_format(level: Element) -> str:
    return setting(level, ".//numFmt") or "decimal"


def _spelt(number: int, kind: str) -> str:
    if kind in ("none", "bullet"):
        return ""
    if kind.endswith("Letter") and 0 < number < 1000:
        text = ascii_lowercase[(number - 1) % 26] * ((number + 25) // 26)
    elif kind.endswith("Roman") and 0 < number < 4000:
        text = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    else:
        text = f"{number:02}" if kind == "decimalZero" else str(number)
    return text.upper() if kind.startswith("upper") else text
