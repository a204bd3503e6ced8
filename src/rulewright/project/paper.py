"""Paper sizes and lengths. Every length in the program is in points."""

from __future__ import annotations

import re
from dataclasses import astuple, dataclass
from math import dist
from typing import Annotated

from pydantic import BeforeValidator, PlainValidator

from rulewright.diagnostics import did_you_mean

INCH = 72.0
MM = INCH / 25.4
SMALLEST_SIDE, LARGEST_SIDE = 1.5 * INCH, 60 * INCH

_UNITS = {"pt": 1.0, "mm": MM, "cm": 10 * MM, "in": INCH, '"': INCH}
_NUMBER, _UNIT = r"(\d+(?:[.,]\d+)?|\.\d+)", "(" + "|".join(_UNITS) + ")"
_PAPER_SIZES = {
    "a3": (297 * MM, 420 * MM),
    "a4": (210 * MM, 297 * MM),
    "a5": (148 * MM, 210 * MM),
    "a6": (105 * MM, 148 * MM),
    "a7": (74 * MM, 105 * MM),
    "b5": (176 * MM, 250 * MM),
    "b6": (125 * MM, 176 * MM),
    "letter": (8.5 * INCH, 11 * INCH),
    "half-letter": (5.5 * INCH, 8.5 * INCH),
    "digest": (5.5 * INCH, 8.5 * INCH),
    "legal": (8.5 * INCH, 14 * INCH),
    "tabloid": (11 * INCH, 17 * INCH),
    "4x6": (4 * INCH, 6 * INCH),
    "6x9": (6 * INCH, 9 * INCH),
    "7x10": (7 * INCH, 10 * INCH),
}


@dataclass(frozen=True)
class Paper:
    width: float
    height: float

    @property
    def portrait(self) -> Paper:
        return Paper(*sorted((self.width, self.height)))

    @property
    def eighth(self) -> Paper:
        """A page of the mini-zine that is folded from it."""
        return Paper(self.landscape.width / 4, self.landscape.height / 2)

    @property
    def landscape(self) -> Paper:
        return Paper(*sorted((self.width, self.height), reverse=True))

    def turned_like(self, other: Paper) -> Paper:
        return self.landscape if other.width > other.height else self.portrait

    @property
    def desk_sheet(self) -> Paper:
        """The office paper to match: Letter if this size is in eighths of an inch, or else A4."""
        in_inches = all(
            abs(side / 9 - round(side / 9)) < 1e-6 for side in (self.width, self.height)
        )
        return LETTER if in_inches else A4


def parse_paper(words: object) -> Paper:
    """A name such as `a5` or a size such as `140x216mm`, with `landscape` or `portrait` after."""
    if isinstance(words, Paper):
        return words
    size, turn, *_ = *re.split(r"[ -]*(landscape|portrait)$", str(words).strip().lower()), ""
    name = size.replace(" ", "-")
    if name in _PAPER_SIZES:
        paper = Paper(*_PAPER_SIZES[name])
    elif custom := re.fullmatch(rf"{_NUMBER} *{_UNIT}? *[x×] *{_NUMBER} *{_UNIT}", size):
        paper = Paper(
            parse_length(custom[1] + (custom[2] or custom[4])), parse_length(custom[3] + custom[4])
        )
    else:
        hint = (
            f"{did_you_mean(name, _PAPER_SIZES)} (or give a size, such as `140x216mm` or `6x9in`)"
        )
        raise ValueError(f"unknown paper `{words}`", hint)
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (paper.width, paper.height)):
        raise ValueError(f"paper `{words}` is out of range", "each side is from 1.5 in to 60 in")
    return {"landscape": paper.landscape, "portrait": paper.portrait}.get(turn, paper)


def paper_name(paper: Paper) -> str:
    """The size as an author would write it. The inverse of `parse_paper`."""
    for name, sides in _PAPER_SIZES.items():
        if dist(sides, astuple(paper.portrait)) < 0.1:
            return name + " landscape" * (paper.width > paper.height)
    in_millimetres = all(abs(side / MM - round(side / MM)) < 0.005 for side in astuple(paper))
    unit = "mm" if in_millimetres else "in"
    return "x".join(f"{round(side / _UNITS[unit], 3):g}" for side in astuple(paper)) + unit


def parse_length(words: object) -> float:
    if isinstance(words, int | float):
        return float(words)
    length = re.fullmatch(rf"{_NUMBER} *{_UNIT}|0", str(words).strip().lower())
    if not length:
        raise ValueError(
            f"`{words}` is not a length", "give a unit, as in `9pt`, `12mm` or `0.5in`"
        )
    return float(length[1].replace(",", ".")) * _UNITS[length[2]] if length[1] else 0.0


def _parse_type_size(words: object) -> float:
    size = parse_length(f"{words}pt" if re.fullmatch(_NUMBER, str(words)) else words)
    if not 4 <= size <= 72:
        raise ValueError(f"type size `{words}` is out of range", "use 4pt to 72pt")
    return size


A4, A5, LETTER = (Paper(*_PAPER_SIZES[name]) for name in ("a4", "a5", "letter"))

PaperSize = Annotated[Paper, PlainValidator(parse_paper, json_schema_input_type=str)]
Length = Annotated[float, BeforeValidator(parse_length, json_schema_input_type=str)]
TypeSize = Annotated[float, BeforeValidator(_parse_type_size, json_schema_input_type=str | float)]
