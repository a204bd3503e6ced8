"""Writes a creature's fields, as Fantasy Statblocks names them, in the order of a stat block."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rulewright.document.dialects.creature_fields import (
    Creature,
    printed_fields,
    split_secrets,
    traits_in,
    words_of,
)
from rulewright.document.dialects.definitions import PROPERTY
from rulewright.document.dialects.dialect import OPTIONAL
from rulewright.document.dialects.stat_blocks import PORTRAIT_WIDTH

_IN_SUBTITLE = re.compile(r"level|size|type|subtype|role|alignment|(?:rare|trait)_\d+")
_ABILITIES = "STR DEX CON INT WIS CHA"
_SCORES = dict.fromkeys(["stats", "abilityMods", "pf1e_stats"], _ABILITIES)
_SCORES["fage_stats"] = "ACC COM CON DEX FIG INT PER STR WIL"
_LABELS = {"skillsaves": "Skills", "saves": "Saving Throws", "sourcebook": "Source"}
_LABELS |= {"Monster_CR": "CR", "Monster_XP": "XP", "thac0": "THAC0"}
_ABBREVIATION = re.compile(r"[a-z]{2}|str|dex|con|int|wis|cha|wil")
# Lists of traits that have no heading. In the first kind, each trait is a line of properties.
_PROPERTY_LISTS = ("perception", "skills", "armorclass", "health", "sources")
_UNTITLED_LISTS = re.compile(r"traits|spells|abilities_\w+|attacks")
_BONUSES = ("saves", "skillsaves")
# The order of the fields. A name that ends in `_` stands for all that start with it.
_FIFTH_EDITION = "ac hp speed stats saves skillsaves damage_ condition_ senses languages cr traits "
_FIFTH_EDITION += "spells actions bonus_ reactions legendary_ mythic_ lair_ regional_"
_PATHFINDER = "perception languages skills abilityMods abilities_top armorclass health "
_PATHFINDER += "abilities_mid speed attacks spellcasting abilities_bot"
# Pathfinder's vaults type these characters, and have a font that draws them as actions.
_ACTION_SIGNS = str.maketrans({"⬻": "◆", "⬺": "◆◆", "⬽": "◆◆◆", "⬲": "↺", "⭓": "◇"})
_COMMENT = re.compile(r"%%(?:(?!:::).)*?%%", re.DOTALL)
_BLOCK_START = r"[|>]|[-*+] "


def creature_markdown(creature: Creature) -> list[str]:
    """Every field prints, since a layout of the author's own may show any of them."""
    layout = words_of(creature.get("layout")).lower()
    fields, secrets = split_secrets(printed_fields(creature, layout))
    blocks = [*_picture(fields), *_title(fields)]
    _join_details(fields)
    order = (_PATHFINDER if "armorclass" in fields else _FIFTH_EDITION).split()
    for key in sorted(fields, key=lambda key: _rank(key, fields[key], order)):
        blocks += _section(key, fields, layout)
    for key, value in secrets:
        blocks += ["::: gm", *_field(key, value, layout), ":::"]
    markdown = "\n\n".join(blocks).translate(_ACTION_SIGNS)
    return _COMMENT.sub("", markdown).split("\n")


def _join_details(fields: Creature) -> None:
    """`hp: 7` takes its dice. It goes if a line of Pathfinder's opens with the same number."""
    for key, detail, longer in ("ac", "ac_class", "armorclass"), ("hp", "hit_dice", "health"):
        number = words_of(fields.get(key))
        lines = [text for _, text in traits_in(fields.get(longer))]
        if number and any(re.match(rf"{re.escape(number)}\b", line) for line in lines):
            del fields[key]
        elif number and detail in fields:
            fields[key] = f"{number} {_in_brackets(words_of(fields.pop(detail)))}"


def _in_brackets(words: str) -> str:
    return words if re.fullmatch(r"\([^()]*\)|", words) else f"({words})"


def _rank(key: str, value: Any, order: list[str]) -> float:
    if key.startswith("source"):
        return len(order) + 1
    for place, name in enumerate(order):
        if key == name or (name.endswith("_") and key.startswith(name)):
            return place
    # An unknown property follows the known ones, and an unknown list follows the known lists.
    return order.index("cr") + 0.25 if "cr" in order and not traits_in(value) else len(order)


def _picture(fields: Creature) -> Iterator[str]:
    if name := words_of(fields.pop("image", "")).strip("![]").partition("|")[0]:
        yield f"![](<{name}>){{.right .{OPTIONAL} width={PORTRAIT_WIDTH}}}"


def _title(fields: Creature) -> Iterator[str]:
    if "name" in fields:
        yield f"## {words_of(fields.pop('name'))}"
    parts = {key: words_of(fields.pop(key)) for key in [*fields] if _IN_SUBTITLE.fullmatch(key)}
    level = parts.pop("level", "")
    level = f"Level {level}" if level.lstrip("-").isdecimal() else level
    kind = [parts.pop("size", ""), parts.pop("type", ""), _in_brackets(parts.pop("subtype", ""))]
    if subtitle := ", ".join(filter(None, [level, " ".join(filter(None, kind)), *parts.values()])):
        yield f"*{subtitle.replace('*', '')}*"


def _label(key: str) -> str:
    """`spell_dc` and `spellDC` are both "Spell DC"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).split()
    is_short = bool(words and _ABBREVIATION.fullmatch(words[-1]))
    words = [word[0].upper() + word[1:] for word in words]
    words[-1:] = [word.upper() if is_short else word for word in words[-1:]]
    return _LABELS.get(key) or " ".join(words)


def _section(key: str, fields: Creature, layout: str) -> list[str]:
    """`legendary_description` goes under the heading of `legendary_actions`."""
    start, _, end = key.rpartition("_")
    if end == "description" and traits_in(fields.get(f"{start}_actions")):
        return []
    blocks = list(_field(key, fields[key], layout))
    if end == "actions" and traits_in(fields[key]) and f"{start}_description" in fields:
        blocks[1:1] = _field("description", fields[f"{start}_description"], layout)
    return blocks


def _field(key: str, value: Any, layout: str) -> Iterator[str]:
    if key in _SCORES and (table := _scores(key, value, layout)):
        yield table
    elif key == "spells" and isinstance(value, list):
        yield from map(_spell_line, value)
    elif traits := traits_in(value):
        if key not in _PROPERTY_LISTS and not _UNTITLED_LISTS.fullmatch(key):
            yield f"### {_label(key)}"
        write = _property if key in _PROPERTY_LISTS else _trait
        yield from (write(name, text) for name, text in traits if name or text)
    elif isinstance(value, str) and (key.endswith("description") or key == "desc_short"):
        yield value.strip()
    elif isinstance(value, str) and "\n" in value.strip():
        yield _trait(_label(key), value)
    else:
        yield _property(_label(key), words_of(value, signed=key in _BONUSES))


def _scores(key: str, values: Any, layout: str) -> str:
    """Empty unless the layout is one whose scores we know by their places."""
    names = _SCORES[key].split()
    is_known = key != "stats" or not layout or "5e" in layout
    if not (is_known and isinstance(values, list) and len(values) == len(names)):
        return ""
    cells = [words_of(value, signed=key == "abilityMods") for value in values]
    if key == "stats" and all(re.fullmatch("[0-9]{1,3}", cell) for cell in cells):
        cells = [f"{cell} ({(int(cell) - 10) // 2:+})" for cell in cells]
    rows = names, ["-"] * len(names), [cell.replace("-", "−") for cell in cells]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _spell_line(item: Any) -> str:
    if not isinstance(item, dict):
        # A note's asterisk starts no list.
        return re.sub(r"^\*(?= )", r"\*", words_of(item))
    return "\n\n".join(_property(f"{level}:", words_of(spells)) for level, spells in item.items())


def _property(name: str, text: str) -> str:
    # Pathfinder's converters repeat the name, and leave a separator after the last part.
    line = _run_in(name, text.removeprefix(f"{name} ").rstrip("; "))
    return line if "\n" in line else f"{line}\n{{: .{PROPERTY}}}"


def _trait(name: str, text: str) -> str:
    needs_stop = re.search(r"[\w)\]][*_]*$", name)
    return _run_in(f"{name}." if needs_stop else name, text)


def _run_in(name: str, text: str) -> str:
    """The text, with its name in bold at the start."""
    # Each line break in a trait starts a paragraph, as it does in Obsidian.
    text = re.sub(rf"(?m)^(?!{_BLOCK_START})(.+)\n(?=.)", "\\1\n\n", text.strip())
    name = name.replace("**", "").replace("__", "").strip()
    joint = "\n\n" if re.match(_BLOCK_START, text) else " "
    return f"**{name}**{joint}{text}" if name else text
