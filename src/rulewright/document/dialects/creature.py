"""Writes a creature's fields, as Fantasy Statblocks names them, in the order of a stat block."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rulewright.document.dialects.definitions import PROPERTY
from rulewright.document.dialects.dialect import OPTIONAL
from rulewright.sources.gm_marks import suggests_gm

Creature = dict[str, Any]

_SETTINGS = re.compile(
    r"(?i)layout|statblock.*|columns|column(?:width|height)|forcecolumns|dice|render|export|bestiary"
    r"|modifier|tags?|alias(?:es)?|cssclass(?:es)?|obsidian.*|note(?:type|icon)|publish|gm|path"
)
_IN_SUBTITLE = re.compile(r"level|size|type|subtype|alignment|(?:rare|trait)_\d+")
_SCORES = {
    "stats": "STR DEX CON INT WIS CHA",
    "abilityMods": "STR DEX CON INT WIS CHA",
    "fage_stats": "ACC COM CON DEX FIG INT PER STR WIL",
}
_LABELS = {"ac": "AC", "hp": "HP", "cr": "CR", "hd": "HD", "xp": "XP", "thac0": "THAC0"}
_LABELS |= {"skillsaves": "Skills", "saves": "Saving Throws", "sourcebook": "Source"}
_UNTITLED = re.compile(r"traits|spells|perception|skills|armorclass|health|abilities_\w+|attacks")
_FIFTH_EDITION = "ac hp speed stats saves skillsaves damage_ condition_ senses languages cr traits "
_FIFTH_EDITION += "spells actions bonus_ reactions legendary_ mythic_ lair_ regional_"
_PATHFINDER = "perception languages skills abilityMods abilities_top armorclass health "
_PATHFINDER += "abilities_mid speed attacks spellcasting abilities_bot"


def with_changes(creature: Creature, changes: Creature) -> Creature:
    """A trait replaces the one of the same name. A key such as `actions-` removes traits."""
    changed = dict(creature)
    for typed, value in changes.items():
        key = typed.rstrip("+-")
        old, new = _traits(changed.get(key)), _traits(value)
        if old and (new or typed != key):
            names = {name for name, _ in new} if typed[-1] != "+" else set()
            value = [[*t] for t in old if t[0] not in names] + [
                [*t] for t in new if typed[-1] != "-"
            ]
        if typed[-1] != "-" or old:
            changed[key] = value
    return changed


def creature_markdown(creature: Creature) -> list[str]:
    """Every field prints, since a layout of the author's own may show any of them."""
    fields = {k: v for k, v in creature.items() if _words(v) and not _SETTINGS.fullmatch(k)}
    layout = _words(creature.get("layout")).lower()
    blocks = [*_picture(fields), *_title(fields)]
    for key, detail, repeat in ("ac", "ac_class", "armorclass"), ("hp", "hit_dice", "health"):
        if repeat in fields and _words(fields.get(key)) in _words(fields[repeat]):
            fields.pop(key, None)
        elif key in fields and detail in fields:
            fields[key] = f"{_words(fields[key])} ({_words(fields.pop(detail))})"
    order = (_PATHFINDER if "armorclass" in fields else _FIFTH_EDITION).split()
    for key in sorted(fields, key=lambda key: _rank(key, fields[key], order)):
        text = "\n\n".join(_field(key, fields[key], layout))
        blocks.append(f"::: gm\n{text}\n:::" if suggests_gm(key) else text)
    return "\n\n".join(blocks).split("\n")


def _rank(key: str, value: Any, order: list[str]) -> float:
    if key.startswith("source"):
        return len(order) + 1
    known = (
        n
        for n, name in enumerate(order)
        if key == name or (name[-1] == "_" and key.startswith(name))
    )
    usual = len(order) if _traits(value) or "cr" not in order else order.index("cr") + 0.5
    # A legendary action's introduction goes before the actions.
    return next(known, usual) - 0.1 * key.endswith("description")


def _picture(fields: Creature) -> Iterator[str]:
    if name := _words(fields.pop("image", "")).strip("![]").partition("|")[0]:
        yield f"![](<{name}>){{.right .{OPTIONAL} width=28%}}"


def _title(fields: Creature) -> Iterator[str]:
    if "name" in fields:
        yield f"## {_words(fields.pop('name'))}"
    parts = {k: _words(fields.pop(k)) for k in [*fields] if _IN_SUBTITLE.fullmatch(k)}
    if parts.get("level", "").lstrip("-").isdecimal():
        parts["level"] = f"Level {parts['level']}"
    subtype = f"({parts.pop('subtype')})" if "subtype" in parts else ""
    kind = " ".join(filter(None, [parts.pop("size", ""), parts.pop("type", ""), subtype]))
    if subtitle := ", ".join(filter(None, [parts.pop("level", ""), kind, *parts.values()])):
        yield f"*{subtitle.replace('*', '')}*"


def _field(key: str, value: Any, layout: str) -> Iterator[str]:
    label = _LABELS.get(key.lower()) or re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).title()
    label = label.upper() if re.fullmatch("str|dex|con|int|wis|cha|wil", key) else label
    if key in _SCORES and (table := _scores(key, value, layout)):
        yield table
    elif key == "spells" and isinstance(value, list):
        yield from map(_spell_line, value)
    elif traits := _traits(value):
        if not _UNTITLED.fullmatch(key):
            yield f"### {label}"
        is_fact = key in ("perception", "skills", "armorclass", "health")
        yield from (_trait(name, text, is_fact) for name, text in traits if name or text)
    elif isinstance(value, str) and ("\n" in value.strip() or key.endswith("description")):
        yield value.strip() if key.endswith("description") else _trait(label, value, False)
    else:
        yield _trait(label, _words(value, signed=key in ("saves", "skillsaves")), is_fact=True)


def _scores(key: str, values: Any, layout: str) -> str:
    """Empty unless the layout is one whose scores we know by their places."""
    names = _SCORES[key].split()
    is_known = key != "stats" or not layout or "5e" in layout
    if not (is_known and isinstance(values, list) and len(values) == len(names)):
        return ""
    cells = [_words(value, signed=key == "abilityMods") for value in values]
    if key == "stats" and all(re.fullmatch("[0-9]{1,3}", cell) for cell in cells):
        cells = [f"{cell} ({(int(cell) - 10) // 2:+})" for cell in cells]
    rows = names, ["-"] * len(names), [cell.replace("-", "−") for cell in cells]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _spell_line(item: Any) -> str:
    if not isinstance(item, dict):
        return re.sub(r"^\*(?= )", r"\*", _words(item))
    return "\n\n".join(_trait(f"{k}:", _words(v), is_fact=True) for k, v in item.items())


def _traits(value: Any) -> list[tuple[str, str]]:
    """The name and the text of each, if the value is a list of traits."""
    traits = []
    for item in value if isinstance(value, list) else ():
        if isinstance(item, dict) and ("name" in item or "desc" in item):
            text = item.get("desc", "")
            others = {
                k: v
                for k, v in item.items()
                if k not in ("name", "desc", "attack_bonus", "damage_dice", "damage_bonus")
                and not suggests_gm(k)
            }
            text = text if isinstance(text, str) else _words(text)
            traits.append((_words(item.get("name")), f"{text} {_words(others)}".strip()))
        elif isinstance(item, list) and len(item) > 1:
            traits.append((_words(item[0]), _words(item[1:])))
        else:
            return []
    return traits


def _trait(name: str, text: str, is_fact: bool) -> str:
    # Each line break in a trait starts a paragraph, as it does in Obsidian.
    text = re.sub(r"(?m)^(?![|>]|[-*+] )(.+)\n(?=.)", "\\1\n\n", text.strip())
    name = name.replace("**", "").replace("__", "")
    stop = "" if is_fact or not re.search(r"[\w)\]]$", name) else "."
    joint = "\n\n" if re.match(r"[|>]|[-*+] ", text) else " "
    line = f"**{name}{stop}**{joint}{text}" if name else text
    return f"{line}\n{{: .{PROPERTY}}}" if is_fact and "\n" not in line else line


def _words(value: Any, signed: bool = False) -> str:
    """Any value on one line. With `signed`, a number is a bonus."""
    if isinstance(value, dict):
        named = ((k[:1].upper() + k[1:], _words(v, signed)) for k, v in value.items())
        return ", ".join(f"{name} {words}" for name, words in named if words)
    if isinstance(value, list):
        return ", ".join(filter(None, (_words(item, signed) for item in value)))
    words = " ".join(str(value or "").split())
    return "" if words in ("null", "~") else f"+{words}" if signed and words.isdecimal() else words
