"""A creature of Fantasy Statblocks: which fields print, which are secret, and its traits."""

from __future__ import annotations

import re
from typing import Any

from rulewright.sources.gm_marks import is_gm_heading, says_gm_only, suggests_gm

Creature = dict[str, Any]
Trait = tuple[str, str]
"""A name and its text."""

_SETTINGS = re.compile(
    r"(?i)layout|statblock.*|columns|column(?:width|height)|forcecolumns|render|export|bestiary"
    r"|tags?|alias(?:es)?|cssclass(?:es)?|obsidian.*|note(?:type|icon)|publish|levelOrdinal"
)
_GM_IN_OTHER_LANGUAGES = ("sl", "mj", "dj", "mg")
_YES = ("true", "yes", "on", "only", "wahr", "ja", "vrai", "oui", "sí", "sì", "sim", "tak")
_SWITCHES = ("true", "false", "yes", "no")
# These repeat a trait's text, for the plug-in's dice.
_NOT_IN_TRAIT = ("name", "desc", "traits", "attack_bonus", "damage_dice", "damage_bonus")


def with_changes(creature: Creature, changes: Creature) -> Creature:
    """A trait replaces the one of the same name. `actions+` only adds, and `actions-` removes."""
    changed = dict(creature)
    for typed, value in changes.items():
        key = typed.rstrip("+-")
        old = changed.get(key) if traits_in(changed.get(key)) else []
        new = value if traits_in(value) else []
        names = {name for name, _ in traits_in(new)}
        others = [item for item in old or () if traits_in([item])[0][0] not in names]
        if typed.endswith("-"):
            changed |= {key: others} if old else {}
        elif old and typed.endswith("+"):
            changed[key] = [*old, *new]
        else:
            changed[key] = [*others, *new] if new else value
    return changed


def is_hidden(creature: Creature) -> bool:
    """Whether a field such as `gm: true` keeps all of it from players."""
    flags = (key for key in creature if says_gm_only(key) or key in _GM_IN_OTHER_LANGUAGES)
    return any(words_of(creature[key]).lower() in _YES for key in flags)


def printed_fields(creature: Creature, layout: str) -> Creature:
    """Without the empty ones, and those that only tell the plug-in what to do."""

    def is_setting(key: str, words: str) -> bool:
        if key == "dice" or says_gm_only(key):
            return words.lower() in _SWITCHES
        if key == "modifier":
            # In the plug-in's own layouts it is only for rolling initiative.
            return not layout or layout.startswith("basic")
        return words.endswith(".md") if key == "path" else bool(_SETTINGS.fullmatch(key))

    typed = ((key, words_of(value)) for key, value in creature.items())
    return {key: creature[key] for key, words in typed if words and not is_setting(key, words)}


def is_gm_field(name: str) -> bool:
    """A `hide` is a skin or a skill, and a `master` is an owner."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
    return suggests_gm(re.sub(r"(?i)hide|^master$", "", words))


def split_secrets(creature: Creature) -> tuple[Creature, list[tuple[str, Any]]]:
    """What players may see, and each field or trait for the GM, however deep it lay."""
    secrets: list[tuple[str, Any]] = []

    def is_secret_trait(item: Any) -> bool:
        names = [name for name, _ in traits_in([item])[:1]]
        return any(map(is_gm_heading, names)) or (isinstance(item, dict) and is_hidden(item))

    def public(value: Any) -> Any:
        if isinstance(value, list):
            secrets.extend(("traits", [item]) for item in value if is_secret_trait(item))
            return [public(item) for item in value if not is_secret_trait(item)]
        if isinstance(value, dict):
            secrets.extend((key, inner) for key, inner in value.items() if is_gm_field(key))
            return {key: public(inner) for key, inner in value.items() if not is_gm_field(key)}
        return value

    return {key: value for key, value in public(creature).items() if words_of(value)}, secrets


def traits_in(value: Any) -> list[Trait]:
    """Nothing, unless the value is a list of traits. Those inside a trait follow it."""
    traits = []
    for item in value if isinstance(value, list) else ():
        if isinstance(item, dict) and ("name" in item or "desc" in item):
            text, inner = item.get("desc", ""), traits_in(item.get("traits"))
            others = {key: each for key, each in item.items() if key not in _NOT_IN_TRAIT}
            others |= {} if inner else {"traits": item.get("traits")}
            text = text if isinstance(text, str) else words_of(text)
            traits += [(words_of(item.get("name")), f"{text} {words_of(others)}".strip()), *inner]
        elif isinstance(item, list) and len(item) > 1:
            traits.append((words_of(item[0]), words_of(item[1:])))
        else:
            return []
    return traits


def words_of(value: Any, signed: bool = False) -> str:
    """Any value on one line. With `signed`, a number is a bonus."""
    if isinstance(value, dict):
        named = ((key.replace("_", " "), words_of(each, signed)) for key, each in value.items())
        return ", ".join(f"{name[:1].upper()}{name[1:]} {words}" for name, words in named if words)
    if isinstance(value, list):
        return ", ".join(filter(None, (words_of(item, signed) for item in value)))
    words = " ".join(str(value or "").split())
    if words in ("null", "~"):
        return ""
    return f"+{words}" if signed and words.isdecimal() else words
