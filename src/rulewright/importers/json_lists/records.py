"""Finds the lists of records in a JSON file, however they are wrapped."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from rulewright.diagnostics import Text, fault
from rulewright.importers.json_lists.values import Record, as_number, as_record, is_empty
from rulewright.importers.omissions import Omission, Omissions

NAME_KEYS = ("name", "title", "nom", "nombre", "nome", "nazwa")

_UNNAMED_LISTS = ("results", "data", "items", "entries", "rows", "records", "list")
_NAMED_LISTS = re.compile(r"(?i)monsters?|creatures?|bestiary|npcs|actors|spells?")
_ABOUT_THE_LIST = re.compile(r"(?i)version|count|total|page|year|id$")
_OUTSIDE = Omission("these are outside the list, and were left out")
_ONE_PAGE = Omission(
    "this is one page of a longer list", "save the other pages, and import them too"
)
_SPACE = re.compile(r"\s*")


def parse_json(text: Text) -> Any:
    """Several values in a row, as in JSON Lines, make a list."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_record,
        parse_float=_written_out,
        parse_int=str,
        parse_constant=str,
        strict=False,
    )
    values, position, end = [], len(text) - len(text.lstrip()), len(text.rstrip())
    try:
        while position < end:
            value, position = decoder.raw_decode(text, position)
            values.append(value)
            position = space.end() if (space := _SPACE.match(text, position)) else position
    except json.JSONDecodeError as error:
        hint = "JSON needs double quotes, and has no comments and no comma after a last item"
        span = text.source.span(error.lineno, error.colno)
        raise fault(f"this is not valid JSON: {error.msg.lower()}", span, hint) from None
    return values[0] if len(values) == 1 else values


def _written_out(number: str) -> str:
    """Some programs write 0.5 as `5E-01`. Any other number keeps its digits."""
    return f"{Decimal(number):f}" if re.search(r"[eE][-+]?0*[0-9]{1,2}$", number) else number


def _record(pairs: list[tuple[str, Any]]) -> Record:
    """A repeated key is numbered, where a JSON reader would keep only its last value."""
    record: Record = {}
    counts: dict[str, int] = {}
    for key, value in pairs:
        counts[key] = counts.get(key, 0) + 1
        record[key if counts[key] == 1 else f"{key} ({counts[key]})"] = value
    return record


def name_key(record: Record) -> str | None:
    return next((key for name in NAME_KEYS for key in record if key.strip().lower() == name), None)


def lists_in(value: Any, name: str, omissions: Omissions) -> Iterator[tuple[str, list[Record]]]:
    """Each list with its name: the key that it is under, or else `name`."""
    if isinstance(value, list):
        yield name, [_unwrapped(item) for item in value if not is_empty(item)]
        return
    record = as_record(value)
    is_named = name_key(record) is not None
    # A record has lists too, such as its actions, but has figures beside them.
    has_fields = "type" in record or any(
        as_number(each) is not None and not _ABOUT_THE_LIST.search(key)
        for key, each in record.items()
    )
    inner = {
        key: each
        for key, each in record.items()
        if isinstance(each, dict | list)
        and not (is_named and has_fields)
        and _is_list(key, each, is_named)
    }
    if inner:
        for key, each in inner.items():
            yield from lists_in(each, name if key in _UNNAMED_LISTS else key, omissions)
        for key in (key for key, each in record.items() if key not in inner and not is_empty(each)):
            omissions.add(*((_ONE_PAGE, "") if key == "next" else (_OUTSIDE, f"`{key}`")))
    elif is_named:
        yield name, [record]
    else:
        yield name, [_named(key, each) for key, each in record.items()]


def _is_list(key: str, value: Record | list[Any], is_in_named_record: bool) -> bool:
    has_records = any(
        isinstance(each, dict) for each in (value.values() if isinstance(value, dict) else value)
    )
    if _NAMED_LISTS.fullmatch(key) or key in _UNNAMED_LISTS:
        return has_records or (key == "data" and not is_in_named_record)
    return isinstance(value, list) and has_records and not is_in_named_record


def _unwrapped(item: Any) -> Record:
    if not isinstance(item, dict):
        name, *rest = item if isinstance(item, list) else [item]
        return {"name": name, "description": rest}
    # Django's fixtures, in which Open5e keeps its data, put a record under `fields`.
    return as_record(item.pop("fields")) | item if "model" in item and "fields" in item else item


def _named(key: str, value: Any) -> Record:
    if not isinstance(value, dict):
        return {"name": key, "description": value}
    return {"key": key} | value if name_key(value) else {"name": key} | value
