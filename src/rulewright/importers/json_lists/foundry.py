"""Reads Foundry's exports. A dnd5e monster or spell is given the shape of the 5e SRD's."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from rulewright.importers.json_lists.cell_writer import CellWriter
from rulewright.importers.json_lists.fifth_edition import DEFENCES, SENSES
from rulewright.importers.json_lists.five_etools import SIZES
from rulewright.importers.json_lists.values import (
    ABILITIES,
    Record,
    as_list,
    as_number,
    as_record,
    at,
    is_unset,
    listed,
    take,
    with_note,
)
from rulewright.importers.omissions import Omission

_SKILLS = {
    **{"acr": "acrobatics", "ani": "animal_handling", "arc": "arcana", "ath": "athletics"},
    **{"dec": "deception", "his": "history", "ins": "insight", "itm": "intimidation"},
    **{"inv": "investigation", "med": "medicine", "nat": "nature", "prc": "perception"},
    **{"prf": "performance", "per": "persuasion", "rel": "religion", "slt": "sleight_of_hand"},
    **{"ste": "stealth", "sur": "survival"},
}
_SCHOOLS = {"abj": "Abjuration", "con": "Conjuration", "div": "Divination", "enc": "Enchantment"}
_SCHOOLS |= {"evo": "Evocation", "ill": "Illusion", "nec": "Necromancy", "trs": "Transmutation"}
_UNITS = {"inst": "Instantaneous", "perm": "Permanent", "spec": "Special", "ft": "ft."}
_UNITS |= {
    "disp": "Until dispelled",
    "dstr": "Until dispelled or triggered",
    "bonus": "bonus action",
}
_ACTIONS = {"action": "actions", "bonus": "bonus_actions", "reaction": "reactions"}
_ACTIONS |= {"legendary": "legendary_actions", "lair": "lair_actions", "mythic": "mythic_actions"}
_BYPASSES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_NO_ARMOUR_CLASS = Omission("Foundry works out the armour class, so add it to the YAML for")


def is_foundry(record: Record) -> bool:
    has_system = isinstance(record.get("system", record.get("data")), dict) and "type" in record
    return has_system and any(key in record for key in ("system", "img", "_id", "flags"))


def from_foundry(record: Record, words: CellWriter) -> Record:
    system = as_record(take(record, "system", "data"))
    items = [item for item in as_list(take(record, "items")) if isinstance(item, dict)]
    name, kind = take(record, "name"), take(record, "type")
    # An active effect may change the armour class, in ways that only Foundry works out.
    if "attributes.ac" in str([each.get("effects") for each in (record, *items)]):
        as_record(at(system, "attributes.ac"))["calc"] = "effects"
    words.drop(record, record)
    if at(system, "abilities.str.value") and at(system, "details.cr"):
        found = _monster(system, items, words)
    elif kind == "spell" and "school" in system and "activation" in system:
        found = _spell(system, words)
    else:
        return {"name": name, "type": kind} | _any_system(system, items, words)
    for group, fields in list(system.items()):
        if group in ("attributes", "details", "traits"):
            words.drop(as_record(fields), as_record(fields), f"{group}.")
    words.drop(system, system)
    return {"name": name} | found


def _any_system(system: Record, items: list[Record], words: CellWriter) -> Record:
    """Other games' fields are printed as they are, less the many that are not in use."""
    groups = [as_record(take(system, key)) for key in ("attributes", "details", "abilities")]
    fields = {key: value for group in (*groups, system) for key, value in group.items()}
    found = {key: used for key, value in fields.items() if (used := _in_use(value)) is not None}
    return found | {"items": [from_foundry(item, words) for item in items]}


def _in_use(value: Any) -> Any:
    if isinstance(value, dict):
        used = {key: each for key, old in value.items() if (each := _in_use(old)) is not None}
        if used.get("max") == used.get("value"):
            used.pop("max", None)
        return None if is_unset(used) and list(value) != ["value"] else used
    return None if value in (False, "", []) else value


def _monster(system: Record, items: list[Record], words: CellWriter) -> Record:
    rating, abilities = take(system, "details.cr"), as_record(take(system, "abilities"))
    scores = {key: at(abilities, f"{key}.value") for key in ABILITIES}
    modifiers = {key: ((as_number(score) or 0) - 10) // 2 for key, score in scores.items()}
    proficiency = max(2, 1 + math.ceil((as_number(rating) or 0) / 4))
    defences = zip(DEFENCES, ("dv", "dr", "di", "ci"), strict=True)
    return {
        "size": SIZES.get(words(take(system, "traits.size"))[:1].upper()),
        "subtype": take(system, "details.type.subtype"),
        "type": take(system, "details.type.custom", "details.type.value", "details.type"),
        "alignment": take(system, "details.alignment"),
        "ability_scores": {name.lower(): scores[key] for key, name in ABILITIES.items()},
        "armor_class": _armour_class(take(system, "attributes.ac"), items, modifiers["dex"], words),
        "hit_dice": at(system, "attributes.hp.formula"),
        "hit_points": take(take(system, "attributes.hp"), "max", "value"),
        "speed": take(system, "attributes.movement", "attributes.speed.value"),
        "saving_throws": _bonuses(abilities, modifiers, proficiency, words),
        "skills": _bonuses(as_record(take(system, "skills")), modifiers, proficiency, words),
        **{key: _trait(take(system, f"traits.{code}"), words) for key, code in defences},
        "senses": _senses(take(system, "attributes.senses"), words),
        "languages": _trait(take(system, "traits.languages"), words).title(),
        "challenge_rating": rating,
        "xp": take(system, "details.xp.value"),
        **_by_section(items, words),
        "desc": _biography(take(system, "details.biography"), words),
    }


def _bonuses(
    rolls: Record, modifiers: dict[str, int], proficiency: int, words: CellWriter
) -> Record:
    """Of the saving throws or the skills in which a monster is better than its scores."""
    found = {}
    for key, roll in rolls.items():
        is_save = key in ABILITIES
        multiple = at(roll, "proficient" if is_save else "value")
        extra = words(at(roll, "bonuses.save" if is_save else "bonuses.check"))
        if is_unset([multiple, extra]):
            continue
        total = modifiers.get(key if is_save else words(at(roll, "ability")), 0)
        total += math.floor(proficiency * (as_number(multiple) or 0))
        number = as_number(extra or "0")
        found[_SKILLS.get(key, key)] = (
            f"{total:+} + {extra}" if number is None else str(total + number)
        )
    return found


def _senses(senses: Any, words: CellWriter) -> list[Any]:
    unit = _unit(at(senses, "units") or "ft", words)
    ranges = ((name, at(senses, name) or at(senses, f"ranges.{name}")) for name in SENSES)
    named = (f"{name} {words(reach)} {unit}" for name, reach in ranges if not is_unset(reach))
    return [*named, at(senses, "special")]


def _biography(biography: Any, words: CellWriter) -> list[Any]:
    """Where there is a public one, the other is the GM's."""
    whole, public = at(biography, "value"), at(biography, "public")
    return [public, whole] if whole and (not public or words.shows_secret()) else [public]


def _trait(trait: Any, words: CellWriter) -> str:
    unless = listed(
        (_BYPASSES.get(words(e), words(e)) for e in as_list(at(trait, "bypasses"))), " or "
    )
    kinds = with_note(words(at(trait, "value")), unless and f"physical damage unless {unless}")
    return listed(
        [kinds, words(at(trait, "custom")), words(_in_use(at(trait, "communication")))], "; "
    )


def _system(item: Record) -> Record:
    return as_record(item.get("system", item.get("data")))


def _armour_class(armour: Any, items: list[Record], dexterity: int, words: CellWriter) -> str:
    way = at(armour, "calc")
    if way in (None, "flat"):
        return words(take(armour, "flat", "value"))
    base = as_number(at(armour, "flat")) if way == "natural" else 10 + dexterity
    shield = Fraction(0)
    worn = ["natural armor"] if way == "natural" else []
    for item, system in ((item, _system(item)) for item in items):
        kind = at(system, "type.value") or at(system, "armor.type")
        value = sum(as_number(at(system, f"armor.{key}")) or 0 for key in ("value", "magicalBonus"))
        if system.get("equipped") and kind == "shield":
            shield = Fraction(value)
        elif system.get("equipped") and kind in ("light", "medium", "heavy") and way == "default":
            limit = Fraction(0) if kind == "heavy" else as_number(at(system, "armor.dex"))
            is_capped = limit is not None and (kind == "heavy" or dexterity > limit)
            base = value + (int(limit or 0) if is_capped else dexterity)
        else:
            continue
        worn.append(words(item.get("name")).lower())
    if way not in ("default", "natural") or base is None:
        words.omissions.add(_NO_ARMOUR_CLASS, words.name)
        return ""
    return with_note(str(base + shield), listed(worn))


def _by_section(items: list[Record], words: CellWriter) -> Record:
    sections: dict[str, list[Any]] = {}
    for item in items:
        system, name = _system(item), words(item.get("name"))
        if item.get("type") in ("weapon", "feat"):
            section, feature = _feature(name, system, words)
            sections.setdefault(section, []).append(feature)
        else:
            section = "spells" if item.get("type") == "spell" else "gear"
            sections.setdefault(section, []).append(name)
        words.drop(system, system, "items.")
    return sections


def _feature(name: str, system: Record, words: CellWriter) -> tuple[str, Record]:
    """A weapon or a feat, with the section of the stat block that it goes in."""
    activity = next(iter(as_record(system.get("activities")).values()), system)
    section = _ACTIONS.get(words(at(activity, "activation.type")), "traits")
    description = words(take(system, "description.value")) or "—"
    feature = {"name": name, "desc": description, "usage": _usage(system, words)}
    if section == "legendary_actions":
        feature["legendary_action_cost"] = take(activity, "activation.cost", "activation.value")
    return section, feature


def _usage(system: Record, words: CellWriter) -> Record | str | None:
    recovery = next(iter(as_list(at(system, "uses.recovery"))), None)
    period, count = at(recovery, "period") or at(system, "uses.per"), at(system, "uses.max")
    lowest = at(recovery, "formula") if period == "recharge" else at(system, "recharge.value")
    if not is_unset(lowest):
        return {"type": "recharge", "min_value": lowest}
    names = {"day": "Day", "sr": "Short Rest", "lr": "Long Rest"}
    if is_unset(count) or not period:
        return None
    return f"{words(count)}/{names.get(words(period), words(period))}"


def _spell(system: Record, words: CellWriter) -> Record:
    old = take(system, "components")
    flags = [
        *as_list(take(system, "properties")),
        *(k for k, on in as_record(old).items() if on is True),
    ]
    activation, reach, duration = (take(system, key) for key in ("activation", "range", "duration"))
    return {
        "level": take(system, "level"),
        "school": _SCHOOLS.get(school := words(take(system, "school")), school),
        "casting_time": _measure(take(activation, "cost", "value"), at(activation, "type"), words),
        "reaction_condition": at(activation, "condition"),
        "range": _measure(at(reach, "value"), at(reach, "units"), words),
        "duration": _measure(at(duration, "value"), at(duration, "units"), words),
        "components": [
            name[0].upper() for name in ("vocal", "somatic", "material") if name in flags
        ],
        "material": take(system, "materials.value"),
        "concentration": "concentration" in flags,
        "ritual": "ritual" in flags,
        "desc": take(system, "description.value"),
    }


def _unit(unit: Any, words: CellWriter) -> str:
    return _UNITS.get(text := words(unit), text)


def _measure(amount: Any, unit: Any, words: CellWriter) -> str:
    name = _unit(unit, words)
    if is_unset(amount):
        return name[:1].upper() + name[1:]
    is_plural = words(amount) != "1" and name in ("round", "turn", "minute", "hour", "day", "year")
    return f"{words(amount)} {name}{'s' * is_plural}"
