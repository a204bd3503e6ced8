"""The words that 5etools and Foundry show for their tags, as in `{@hit 4}` and `[[/r 2d6]]`."""

from __future__ import annotations

import re
from collections.abc import Callable

from rulewright.importers.json_lists.values import ABILITIES, listed

MAX_NESTED_TAGS = 10

_TAG = re.compile(r"\{@(\w+)(?: ([^{}]*))?\}")
_ATTACKS = {"m": "Melee", "r": "Ranged", "w": "Weapon", "s": "Spell"}
_FIXED = {
    **{"h": "*Hit:* ", "m": "*Miss:* ", "hom": "*Hit or Miss:* ", "actSaveSuccess": "*Success:*"},
    **{"actSaveSuccessOrFail": "*Failure or Success:*", "actTrigger": "*Trigger:*"},
    **{"actResponse": "*Response:* ", "hitYourSpellAttack": "your spell attack modifier"},
    **{"dcYourSpellSave": "your spell save DC", "coinflip": "flip a coin"},
}
_MARKS = {"b": "**", "bold": "**", "i": "*", "italic": "*", "s": "~~", "strike": "~~", "spell": "*"}
_SHOWN_PART = {
    **dict.fromkeys(("dice", "damage", "autodice", "d20", "hit", "dc", "chance", "ability"), 1),
    **dict.fromkeys(("filter", "link", "5etools", "book", "adventure", "footnote", "color"), 0),
    **dict.fromkeys(("area", "help", "highlight", "font", "style", "homebrew", "loader", "tip"), 0),
    **{"deity": 3, "card": 3, "quickref": 4, "subclass": 4},
    **{"classFeature": 5, "subclassFeature": 7},
}
"""The index of the part, between a tag's bars, that has its words. For other tags it is 2."""

_ENRICHER = re.compile(
    r"(?:\[\[(?P<roll>(?:[^\[\]]|\[[^\[\]]{0,99}\]){1,300})\]\]"
    r"|[@&](?P<kind>[A-Za-z]{1,20})\[(?P<target>(?:[^\[\]]|\[[^\[\]]{0,99}\]){1,300})\])"
    r"(?:\{(?P<label>[^{}]{1,300})\})?"
)


def without_5etools_tags(text: str) -> str:
    for _ in range(MAX_NESTED_TAGS):
        text, count = _TAG.subn(lambda found: _tag_text(found[1], found[2] or ""), text)
        if not count:
            break
    return text


def _tag_text(tag: str, inside: str) -> str:
    parts = [part.strip() for part in inside.split("|")] + [""] * 8
    first, shown = parts[0], parts[_SHOWN_PART.get(tag, 2)]
    match tag:
        case "atk" | "atkr":
            codes = first.replace(" ", "").split(",")
            reach = " or ".join(dict.fromkeys(_ATTACKS.get(code[:1], code) for code in codes))
            means = " or ".join(dict.fromkeys(_ATTACKS.get(code[1:], "") for code in codes))
            return f"*{listed([reach, means, 'Attack', 'Roll' * (tag == 'atkr')], ' ')}:*"
        case "hit" | "d20":
            return shown or (f"+{first}" if first.isdigit() else first)
        case "dc":
            return f"DC {shown or first}"
        case "chance":
            return shown or f"{first} percent"
        case "recharge":
            return f"(Recharge {first}–6)" if first not in ("", "6", "m") else "(Recharge 6)"
        case "scaledice" | "scaledamage":
            return parts[4] or parts[2]
        case "skillCheck" | "savingThrow":
            return _tag_text("hit", first.rpartition(" ")[2])
        case "footnote":
            return f"{first} ({parts[1]})"
        case "actSave":
            return f"*{ABILITIES.get(first, first)} Saving Throw:*"
        case "actSaveFail":
            return f"*Failure {first}:*" if first else "*Failure:*"
        case "actSaveFailBy":
            return f"*Failure by {first} or More:*"
    mark = _MARKS.get(tag, "")
    text = inside.strip() if tag == "note" or (mark and tag != "spell") else shown or first
    return _FIXED.get(tag) or (text and mark + text + mark)


def without_foundry_tags(text: str, name: str, unresolved: Callable[[str], None]) -> str:
    """`name` is the record's. `unresolved` is told of each tag whose words Foundry works out."""

    def words(found: re.Match[str]) -> str:
        inside = found["roll"] or found["target"]
        if found["roll"] and inside.startswith("lookup @name"):
            return name.lower() if "lowercase" in inside else name
        if shown := found["label"] or (found["roll"] and _roll_text(inside)):
            return shown
        if found["kind"] in ("Reference", "reference"):
            return re.sub(r"^\w+=| \w+=\S+", "", inside)
        if found["roll"] and not inside.startswith(("/", "lookup")):
            return inside
        unresolved(found[0])
        return f"({inside.lstrip('/')})"

    return _ENRICHER.sub(words, text) if "[" in text else text


def _roll_text(inside: str) -> str:
    command, _, rest = inside.partition("#")[0].partition(" ")
    words = re.sub(
        r"\b(?:format|activity|rules)=\S+|\b(?:average|extended)\S*|\w+=", "", rest
    ).split()
    if "@" in rest or not any(character.isdigit() for character in "".join(words)):
        return ""
    if command in ("/r", "/roll", "/damage", "/heal", "/healing"):
        return re.sub(r"\[([^\]]*)\]", r" \1", " ".join(words))
    if command in ("/save", "/check", "/skill"):
        named = (
            f"DC {w}" if w.isdigit() else ABILITIES.get(w, w.capitalize()) for w in sorted(words)
        )
        kind = "saving throw" if command == "/save" else "check"
        return listed([*named, kind * ("format=long" in rest)], " ")
    return ""
