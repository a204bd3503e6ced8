"""Obsidian's Dice Roller plug-in. On paper a roller is its dice, or a reference to its table."""

from __future__ import annotations

import re
from urllib.parse import quote
from xml.etree.ElementTree import Element

from rulewright.document.dialects.dialect import Dialect, Reading, SpanRule, elements_in

# `dice: 2d6|flags`. A bar inside a link starts no flag.
_ROLLER = re.compile(r"dice(?:-mod|[+-])?: *(?P<formula>(?:\[\[.*?\]\]|[^|])++)(?P<flags>\|.*)?")
# `2d[[Note^id]]` rolls twice on that table.
_TABLE = re.compile(r"(?:(?P<count>[\dd+ ]+?)d?)?\[\[(?P<note>[^#^|]*)#?(?P<id>[^|]*).*\]\]")
# Any flag but these names a column.
_FLAG = re.compile(r"\|(?:no\w+|form|render|line|xy|text\(.*?\))(?=\||$)")
_SHOWN = re.compile(r"\|text\((.*?)\)(?=\||$)")
_DICE = r"\d*d[\d%F]+(?: ?[+*-] ?(?:\d*d)?\d+)*"
# Converters write a roller with no backticks, and often repeat it in brackets for readers.
_BARE = rf"\bdice: ?({_DICE})((?:\|\w+(?:\([^()]*\))?)*)(?: \(([^()]*)\))?"


class DiceRoller(Dialect):
    def span_rules(self) -> list[SpanRule]:
        return [(_BARE, self._bare_roller)]

    def _bare_roller(self, found: re.Match[str]) -> str | None:
        """In prose, "roll these dice: 2d6" is no roller."""
        formula, flags, repeated = found.groups()
        is_whole_cell = found[0] == found.string.strip()
        if not (flags or is_whole_cell or (repeated and re.search(r"[+-]\d|\dd\d", repeated))):
            return None
        if shown := _SHOWN.search(flags):
            return f"{shown[1]} ({repeated})" if repeated and repeated != shown[1] else shown[1]
        return repeated or formula

    def change_elements(self, root: Element, reading: Reading) -> None:
        in_blocks = {code for block in root.iter("pre") for code in block}
        for element, line in elements_in(root):
            is_span = element.tag == "code" and element not in in_blocks
            if is_span and (roller := _ROLLER.fullmatch(element.text or "")):
                _print_roller(roller, element, line, reading)


def _print_roller(roller: re.Match[str], element: Element, line: int, reading: Reading) -> None:
    formula, shown = roller["formula"].strip(), _SHOWN.search(roller["flags"] or "")
    if table := _TABLE.fullmatch(formula):
        name = table["id"].lstrip("^").replace("-", " ") or table["note"].rpartition("/")[2]
        column = _FLAG.sub("", roller["flags"] or "")
        words = name[:1].upper() + name[1:] + column.replace("|", ": ")
        times = f"{table['count']} × " if table["count"] not in (None, "1") else ""
        reading.rewrite(element, line, "a", times + (shown[1] if shown else words))
        address = table["note"] + (f"#{table['id']}" if table["id"] else "")
        element.attrib |= {"href": quote(address, "/#"), "class": "page-ref"}
    elif "#" in formula or "[[" in formula:
        reading.cannot_print(f"the roller `{formula}`", line, formula, "roll on a table or a list")
        reading.rewrite(element, line)
    else:
        repeated = re.match(r" \(([^()]*)\)", element.tail or "")
        if repeated and not shown and _is_same_roll(formula, repeated[1]):
            formula, element.tail = repeated[1], (element.tail or "")[repeated.end() :]
        reading.rewrite(element, line, text=shown[1] if shown else formula)


def _is_same_roll(formula: str, words: str) -> bool:
    """As `d20+4` and `+4 to hit` are."""
    formula, words = formula.replace(" ", ""), words.replace(" ", "")
    check = re.fullmatch(r"1?d20([+-].*)", formula)
    return words == formula or bool(check and re.match(rf"{re.escape(check[1])}(?!\d)", words))
