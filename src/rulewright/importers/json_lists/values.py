"""Safe ways into JSON of any shape. Its numbers are strings, so that they print as typed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

Record = dict[str, Any]

ABILITIES = {"str": "Strength", "dex": "Dexterity", "con": "Constitution"}
ABILITIES |= {"int": "Intelligence", "wis": "Wisdom", "cha": "Charisma"}
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]{1,9}|/[1-9])?")


def as_record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if is_empty(value) else [value]


def as_number(value: object) -> Fraction | None:
    return Fraction(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else None


def is_empty(value: object) -> bool:
    if isinstance(value, dict | list):
        return all(map(is_empty, value.values() if isinstance(value, dict) else value))
    return value is None or value == ""


def is_unset(value: object) -> bool:
    """Programs fill the fields that a record does not use with zero or false."""
    if isinstance(value, dict | list):
        return all(map(is_unset, value.values() if isinstance(value, dict) else value))
    return not value or as_number(value) == 0


def at(record: object, path: str) -> Any:
    """The value at a path such as `attributes.hp.max`, or None."""
    for key in path.split("."):
        record = as_record(record).get(key)
    return record


def take(record: object, *paths: str) -> Any:
    """Remove and return the value at the first of these paths that has one."""
    for path in paths:
        parents, _, key = path.rpartition(".")
        value = as_record(at(record, parents) if parents else record).pop(key, None)
        if not is_empty(value):
            return value
    return None


def listed(parts: Iterable[str], separator: str = ", ") -> str:
    return separator.join(filter(None, parts))


def with_note(text: str, note: str) -> str:
    return listed([text, note and f"({note})"], " ")


def signed(number: Fraction | int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def label_of(key: str) -> str:
    """`hit_points` and `hitPoints` are "Hit points", and `ac` is "AC"."""
    parted = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda capital: f" {capital[0].lower()}", key)
    words = " ".join(parted.replace("_", " ").split())
    is_abbreviation = len(words) <= 2 or words.lower() in (*ABILITIES, "thac0")
    return words.upper() if is_abbreviation else words[:1].upper() + words[1:]
