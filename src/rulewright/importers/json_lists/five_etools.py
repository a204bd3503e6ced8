"""Gives a 5etools monster or spell the shape of the 5e SRD's, spelling out its codes."""

from __future__ import annotations

import re
from typing import Any

from rulewright.importers.json_lists.cell_writer import CellWriter
from rulewright.importers.json_lists.fifth_edition import DEFENCES
from rulewright.importers.json_lists.values import (
    ABILITIES,
    Record,
    as_list,
    as_record,
    at,
    listed,
    take,
    with_note,
)
from rulewright.importers.omissions import Omission

SIZES = {"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}

_ALIGNMENTS = {"L": "lawful", "N": "neutral", "C": "chaotic", "G": "good", "E": "evil"}
_ALIGNMENTS |= {"U": "unaligned", "A": "any alignment", "NX": "neutral", "NY": "neutral"}
_ANY_ALIGNMENTS = {
    **{"C E L NX NY": "non-good", "C G L NX NY": "non-evil", "C E G NX NY": "non-lawful"},
    **{"E G L NX NY": "non-chaotic", "C E G NY": "chaotic", "E G L NY": "lawful"},
    **{"C E L NX": "evil", "C G L NX": "good", "N NX NY": "neutral"},
}
_SCHOOLS = {"A": "Abjuration", "C": "Conjuration", "D": "Divination", "E": "Enchantment"}
_SCHOOLS |= {"V": "Evocation", "I": "Illusion", "N": "Necromancy", "T": "Transmutation"}
_RENAMED = {
    "trait": "traits", "action": "actions", "bonus": "bonus_actions", "reaction": "reactions",
    "legendary": "legendary_actions", "legendaryHeader": "legendary_desc",
    "mythic": "mythic_actions", "save": "saving_throws", "skill": "skills",
    "passive": "passive_perception", **{key: name.lower() for key, name in ABILITIES.items()},
}  # fmt: skip
_PERIODS = {"daily": "day", "rest": "rest", "restLong": "long rest", "weekly": "week"}
_FOR_FILTERS = re.compile(
    r"\w+Tags|has[A-Z]\w+|\w+Inflict\w*|savingThrow\w*|srd\d*|basicRules\d*|source|page|\w+Sources"
    r"|soundClip|reprintedAs|attachedItems|scalingLevelDice|spellAttack|abilityCheck|altArt|meta"
    r"|affectsCreatureType|damage(?:Resist|Immune|Vulnerable)|conditionImmune|is(?:Npc|Named\w+)"
)
_COPIES = Omission(
    "these copy another record, and have only their own fields",
    "download them from 5etools one by one, which fills in the rest",
)


def is_5etools_monster(record: Record) -> bool:
    has_codes = isinstance(record.get("ac"), list) or at(record, "hp.average") is not None
    return (has_codes and "str" in record) or ("_copy" in record and "source" in record)


def is_5etools_spell(record: Record) -> bool:
    return isinstance(record.get("time"), list) and "entries" in record and "school" in record


def from_5etools_monster(record: Record, words: CellWriter) -> Record:
    if "_copy" in record:
        words.omissions.add(_COPIES, words.name)
    for casting in map(as_record, as_list(take(record, "spellcasting"))):
        place = words(take(casting, "displayAs")) or "trait"
        record[place] = [*as_list(record.get(place)), _spellcasting(casting, words)]
    record["mythic"] = [*as_list(take(record, "mythicHeader")), *as_list(record.get("mythic"))]
    codes = ("vulnerable", "resist", "immune", "conditionImmune")
    rating = take(record, "cr.cr") if isinstance(record.get("cr"), dict) else take(record, "cr")
    spelt = {
        "size": listed(
            (_spelt(code, SIZES, words) for code in as_list(take(record, "size"))), " or "
        ),
        "subtype": take(record, "type.tags"),
        "type": _creature_type(take(record, "type"), words),
        "alignment": listed(
            [words(take(record, "alignmentPrefix")), _alignment(take(record, "alignment"), words)],
            " ",
        ),
        "armor_class": listed(_armour(each, words) for each in as_list(take(record, "ac"))),
        "hit_dice": take(record, "hp.formula"),
        "hit_points": take(record, "hp.average", "hp.special", "hp"),
        "speed": _speed(take(record, "speed"), words),
        "challenge_rating": with_note(words(rating), words(take(record, "cr"))),
        **{
            key: [_defence(each, code, words) for each in as_list(take(record, code))]
            for key, code in zip(DEFENCES, codes, strict=True)
        },
    }
    words.drop(record, filter(_FOR_FILTERS.fullmatch, record))
    return spelt | {_RENAMED.get(key, key): value for key, value in record.items()}


def _spelt(code: Any, names: dict[str, str], words: CellWriter) -> str:
    return names.get(text := words(code), text)


def _creature_type(kind: Any, words: CellWriter) -> str:
    choices = listed(map(words, as_list(take(kind, "type.choose", "type"))), " or ")
    if size := take(kind, "swarmSize"):
        choices = f"swarm of {_spelt(size, SIZES, words)} {choices}s"
    return listed([choices, words(kind)])


def _alignment(codes: Any, words: CellWriter) -> str:
    codes = as_list(codes)
    if any(isinstance(each, dict) for each in codes):
        choices = (
            with_note(_alignment(take(each, "alignment", "special"), words), words(each))
            for each in codes
        )
        return listed(choices, " or ")
    if kind := _ANY_ALIGNMENTS.get(" ".join(sorted(map(words, codes)))):
        return f"any {kind} alignment"
    return listed((_spelt(code, _ALIGNMENTS, words) for code in codes), " ")


def _armour(armour: Any, words: CellWriter) -> str:
    if not isinstance(armour, dict):
        return words(armour)
    text = with_note(words(take(armour, "ac", "special")), words(armour.get("from")))
    return listed([text, words(armour.get("condition"))], " ")


def _speed(speed: Any, words: CellWriter) -> Any:
    # The condition of a flying speed says "(hover)" already.
    take(speed, "canHover")
    for mode, each in as_record(speed).items():
        if at(each, "number"):
            speed[mode] = f"{words(each['number'])} ft. {words(each.get('condition'))}"
    return speed


def _defence(defence: Any, code: str, words: CellWriter) -> str:
    if not isinstance(defence, dict):
        return words(defence)
    kinds = listed(_defence(each, code, words) for each in as_list(take(defence, code, "special")))
    return listed([words(defence.get("preNote")), kinds, words(defence.get("note"))], " ")


def _spellcasting(casting: Record, words: CellWriter) -> Record:
    def names(spells: Any) -> str:
        shown = (each for each in as_list(spells) if not at(each, "hidden"))
        return listed(words(at(each, "entry") or each) for each in shown)

    # These lists are named in the opening words already.
    words.drop(casting, ["type", "ability", "hidden", *map(words, as_list(casting.get("hidden")))])
    lines = [("Constant", take(casting, "constant")), ("At will", take(casting, "will"))]
    for key, period in _PERIODS.items():
        for count, spells in as_record(take(casting, key)).items():
            lines.append((f"{count.rstrip('e')}/{period}{' each' * count.endswith('e')}", spells))
    for level, known in as_record(take(casting, "spells")).items():
        slots = words(at(known, "slots"))
        levels = listed([words(at(known, "lower")), level], "–")
        note = slots and f"{slots} slot{'s' * (slots != '1')}"
        label = "Cantrips (at will)" if level == "0" else with_note(f"Level {levels}", note)
        lines.append((label, at(known, "spells")))
    spells = listed((f"{label}: {names(each)}" for label, each in lines if each), "\n")
    casting["entries"] = [
        *as_list(take(casting, "headerEntries")),
        spells,
        *as_list(take(casting, "footerEntries")),
    ]
    return casting


def from_5etools_spell(record: Record, words: CellWriter) -> Record:
    components = as_record(take(record, "components"))
    times = (
        listed([_amount(at(each, "number"), at(each, "unit"), words), words(at(each, "condition"))])
        for each in as_list(take(record, "time"))
    )
    spelt = {
        "school": _spelt(take(record, "school"), _SCHOOLS, words),
        "casting_time": listed(times, " or "),
        "range": _range(take(record, "range"), words),
        "components": [key.upper() for key, value in components.items() if value],
        "material": take(components, "m.text", "m"),
        "duration": listed(
            (_duration(each, words) for each in as_list(take(record, "duration"))), " or "
        ),
        "ritual": take(record, "meta.ritual"),
        "classes": [at(each, "name") for each in as_list(take(record, "classes.fromClassList"))],
        "desc": [*as_list(take(record, "entries")), *as_list(take(record, "entriesHigherLevel"))],
    }
    words.drop(record, ["classes", *filter(_FOR_FILTERS.fullmatch, record)])
    return spelt | record


def _amount(number: Any, unit: Any, words: CellWriter) -> str:
    count, name = words(number), re.sub("^bonus$", "bonus action", words(unit))
    if not count:
        return name.capitalize()
    stem = name.removesuffix("s")
    singular, plural = ("foot", "feet") if name == "feet" else (stem, f"{stem}s")
    return f"{count} {singular if count == '1' else plural}"


def _range(reach: Any, words: CellWriter) -> str:
    shape = words(at(reach, "type"))
    distance = _amount(at(reach, "distance.amount"), at(reach, "distance.type"), words)
    if not distance:
        return shape.capitalize() or words(reach)
    return distance if shape == "point" else f"Self ({shape}, {distance})"


def _duration(duration: Any, words: CellWriter) -> str:
    match kind := words(at(duration, "type")):
        case "timed":
            text = _amount(at(duration, "duration.amount"), at(duration, "duration.type"), words)
            text = f"Up to {text}" if at(duration, "duration.upTo") else text
        case "permanent":
            ends = {"dispel": "dispelled", "trigger": "triggered", "discharge": "discharged"}
            until = listed(
                (_spelt(each, ends, words) for each in as_list(at(duration, "ends"))), " or "
            )
            text = f"Until {until}" if until else "Permanent"
        case _:
            text = "Instantaneous" if kind == "instant" else kind.capitalize() or words(duration)
    if at(duration, "concentration"):
        text = f"Concentration, up to {text.removeprefix('Up to ')}"
    return with_note(text, words(at(duration, "condition")))
