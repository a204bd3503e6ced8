"""Arranges a monster or a spell from the 5e SRD API or Open5e as its books print it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rulewright.importers.json_lists.cell_writer import CellWriter
from rulewright.importers.json_lists.values import (
    ABILITIES,
    Record,
    as_list,
    as_number,
    as_record,
    at,
    is_unset,
    label_of,
    listed,
    signed,
    take,
    with_note,
)

DEFENCES = (
    "damage_vulnerabilities",
    "damage_resistances",
    "damage_immunities",
    "condition_immunities",
)
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")

_ACTIONS = (
    "action",
    "bonus_action",
    "reaction",
    "legendary_action",
    "mythic_action",
    "lair_action",
)
_REPEATED_IN_MONSTERS = re.compile(
    r"cr|perception|modifiers|\w+_all|hit_dice|page_no|spell_list|normal_sight_range|category"
    r"|creaturesets|crossreferences|illustration|resistances_and_immunities|languages|v2_\w+"
)
_REPEATED_IN_SPELLS = re.compile(
    r"level(?:_int)?|spell_level|requires_\w+|can_be_cast_as_ritual|spell_lists|target_\w+|range\w*"
    r"|damage\w*|dc|attack_\w+|area_of_effect|heal_at_slot_level|casting_options|page|shape_\w+"
    r"|saving_throw_ability|crossreferences|material_(?:cost|consumed)"
)


def is_monster(record: Record) -> bool:
    has_scores = "ability_scores" in record or ("strength" in record and "wisdom" in record)
    return has_scores and "hit_points" in record and "challenge_rating" in record


def is_spell(record: Record) -> bool:
    return all(key in record for key in ("casting_time", "school", "desc"))


def monster(record: Record, words: CellWriter) -> Record:
    race = with_note(words(take(record, "type")), words(take(record, "subtype")))
    kind = listed([words(take(record, "size")), race], " ")
    saves, skills = _proficiencies(record, words)
    experience = words(take(record, "xp", "experience_points"))
    arranged = {
        "Name": take(record, "name"),
        "Kind": listed([kind, words(take(record, "alignment"))]),
        **{key.upper(): _score(record, name.lower(), words) for key, name in ABILITIES.items()},
        "AC": with_note(
            listed(_armour(each, words) for each in as_list(take(record, "armor_class"))),
            words(take(record, "armor_desc", "armor_detail")),
        ),
        "HP": with_note(
            words(take(record, "hit_points")), words(take(record, "hit_points_roll", "hit_dice"))
        ),
        "Speed": _speed(take(record, "speed", "speed_all"), words),
        "Initiative": _bonus(take(record, "initiative_bonus"), words),
        "Saves": saves,
        "Skills": skills,
        **{label_of(key): _defence(record, key, words) for key in DEFENCES},
        "Senses": _senses(record, words),
        "Languages": words(take(record, "languages.as_string", "languages.data", "languages")),
        "CR": _challenge(take(record, "challenge_rating"), words),
        "XP": experience,
        "Proficiency": _bonus(take(record, "proficiency_bonus"), words),
        "Traits": _features(as_list(take(record, "special_abilities", "traits")), words),
        **_actions(record, words),
        "Description": words.paragraphs(take(record, "desc", "description")),
    }
    words.drop(record, filter(_REPEATED_IN_MONSTERS.fullmatch, record))
    return arranged | record


def _score(record: Record, name: str, words: CellWriter) -> str:
    score = take(record, name, f"ability_scores.{name}")
    number = as_number(score)
    return with_note(words(score), "" if number is None else signed((number - 10) // 2))


def _bonus(value: Any, words: CellWriter) -> str:
    return words(value) if (number := as_number(value)) is None else signed(number)


def _challenge(value: Any, words: CellWriter) -> str:
    return words(value) if (number := as_number(value)) is None else str(number)


def _armour(armour: Any, words: CellWriter) -> str:
    if not isinstance(armour, dict):
        return words(armour)
    value, kind = words(take(armour, "value")), take(armour, "type")
    details = listed(map(words, armour.values()))
    return with_note(value, details or ("natural armor" if kind == "natural" else ""))


def _distance(value: Any, unit: str, words: CellWriter) -> str:
    return words(value) if as_number(value) is None else f"{value} {unit}"


def _speed(speed: Any, words: CellWriter) -> str:
    if not isinstance(speed, dict):
        return _distance(speed, "ft.", words)
    unit = re.sub("^(?:feet|ft|)$", "ft.", words(take(speed, "unit", "units")))
    notes = listed(["hover" * (take(speed, "hover") is True), words(take(speed, "notes"))])
    walk = _distance(take(speed, "walk"), unit, words)
    others = (f"{key} {_distance(v, unit, words)}" for key, v in speed.items() if not is_unset(v))
    return with_note(listed([walk, *others]), notes)


def _proficiencies(record: Record, words: CellWriter) -> tuple[str, str]:
    """Its saving throws and its skills."""
    saves = {key: take(record, f"{name.lower()}_save") for key, name in ABILITIES.items()}
    typed = [take(record, "saving_throws"), take(record, "skills", "skill_bonuses")]
    saves |= {key[:3]: value for key, value in as_record(typed[0]).items()}
    skills = as_record(typed[1])
    for each in as_list(take(record, "proficiencies")):
        kind, _, name = words(at(each, "proficiency.name") or each).rpartition(": ")
        (saves if kind == "Saving Throw" else skills)[name] = at(each, "value") or "0"

    def text(bonuses: Record, other: Any) -> str:
        named = (
            f"{key.replace('_', ' ').title().replace(' Of ', ' of ')} {_bonus(value, words)}"
            for key, value in bonuses.items()
            if value is not None
        )
        return listed([*named, "" if isinstance(other, dict) else words(other)])

    return text(saves, typed[0]), text(skills, typed[1])


def _defence(record: Record, key: str, words: CellWriter) -> str:
    inner = f"resistances_and_immunities.{key}"
    found = as_list(take(record, key, f"{inner}_display", inner))
    texts = [words(at(each, "name") or each) for each in found]
    return listed(texts, "; " if any("," in text for text in texts) else ", ")


def _senses(record: Record, words: CellWriter) -> str:
    senses = take(record, "senses")
    ranges = as_record(senses) | {
        name: v for name in SENSES if (v := take(record, f"{name}_range"))
    }
    passive = words(take(ranges, "passive_perception") or take(record, "passive_perception"))
    named = (f"{k} {_distance(v, 'ft.', words)}" for k, v in ranges.items() if not is_unset(v))
    typed = [] if isinstance(senses, dict) else map(words, as_list(senses))
    return listed([*typed, *named, passive and f"passive Perception {passive}"])


def _actions(record: Record, words: CellWriter) -> Record:
    """Open5e's second version has one list, in which each action names its kind."""
    by_kind = {kind: as_list(take(record, f"{kind}s")) for kind in _ACTIONS}
    actions, by_kind["action"] = by_kind["action"], []
    for action in sorted(
        actions, key=lambda each: as_number(take(each, "order_in_statblock")) or 0
    ):
        kind = words(take(action, "action_type")).lower() or "action"
        by_kind.setdefault(kind, []).append(action)
    by_kind["legendary_action"][:0] = as_list(take(record, "legendary_desc"))
    return {label_of(f"{kind}s"): _features(each, words) for kind, each in by_kind.items()}


def _features(features: list[Any], words: CellWriter) -> str:
    for feature in features:
        if isinstance(feature, dict) and feature.get("desc"):
            feature["name"] = with_note(words(feature.get("name")), listed(_limits(feature, words)))
            # The rest, such as `attack_bonus`, is in the description too.
            words.drop(feature, [key for key in feature if key not in ("name", "desc")], "actions.")
    return words.paragraphs(features)


def _limits(feature: Record, words: CellWriter) -> Iterator[str]:
    usage = take(feature, "usage", "usage_limits")
    kind = words(at(usage, "type")).lower().replace("_", " ")
    count = words(take(usage, "times", "min_value", "param"))
    if kind == "per day":
        in_lair = words(at(usage, "times_in_lair"))
        yield listed([f"{count}/Day", in_lair and f"or {in_lair}/Day in Lair"])
    elif kind in ("recharge on roll", "recharge"):
        yield "Recharge 6" if count == "6" else f"Recharge {count}–6"
    elif kind == "recharge after rest":
        rests = listed((words(each).title() for each in as_list(at(usage, "rest_types"))), " or ")
        yield listed(["Recharges after a", rests, "Rest"], " ")
    else:
        yield listed([words(usage), count])
    if (cost := as_number(take(feature, "legendary_action_cost")) or 1) > 1:
        yield f"Costs {cost} Actions"
    yield words(take(feature, "limited_to_form"))


def spell(record: Record, words: CellWriter) -> Record:
    level = words(take(record, "level_int", "level"))
    time = listed(words(take(record, key)) for key in ("casting_time", "reaction_condition"))
    duration = words(take(record, "duration"))
    if take(record, "concentration") in (True, "yes") and "oncentration" not in duration:
        duration = f"Concentration, {duration[:1].lower()}{duration[1:]}"
    higher = words.paragraphs(take(record, "higher_level"))
    description = words.paragraphs(take(record, "desc"))
    arranged = {
        "Name": take(record, "name"),
        "Level": "Cantrip" if level == "0" else level,
        "School": words(take(record, "school")).capitalize(),
        "Casting time": with_note(time, "ritual" * (take(record, "ritual") in (True, "yes"))),
        "Range": take(record, "range_text", "range"),
        "Components": _components(record, words),
        "Duration": duration,
        "Classes": take(record, "classes", "dnd_class"),
        "Description": listed(
            [description, higher and f"***At higher levels.*** {higher}"], "\n\n"
        ),
    }
    words.drop(record, filter(_REPEATED_IN_SPELLS.fullmatch, record))
    return arranged | record


def _components(record: Record, words: CellWriter) -> str:
    flags = {key: take(record, key) for key in ("verbal", "somatic", "material")}
    letters = words(take(record, "components")) or listed(k[0].upper() for k in flags if flags[k])
    material = flags["material"] if isinstance(flags["material"], str) else None
    return with_note(letters, words(material or take(record, "material_specified")).rstrip("."))
