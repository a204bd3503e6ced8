"""Room kept in a laid-out page for numbers that are known only at the stitch."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from rulewright.diagnostics import fault

_TOKEN = re.compile(rb"%(line|slot) ([0-9]+);")
_SHARE_BEFORE = {"center": 0.5, "right": 1.0, "end": 1.0}


def token(kind: str, index: int) -> bytes:
    """A comment in the content stream. Text is painted as hex, so no author can type this."""
    return b"%%%b %d;" % (kind.encode(), index)


def renumbered(operators: str, first: int) -> str:
    """With the tokens' indexes counted from `first`."""
    return re.sub(_TOKEN.pattern.decode(), lambda t: f"%{t[1]} {int(t[2]) + first};", operators)


@dataclass(frozen=True)
class Slot:
    """An element with `data-slot="<id>"`, holding a zero for each digit of room.

    Lengths are in the units of the content stream at its token.
    """

    target: str
    x: float
    y: float
    width: float
    digits: Sequence[tuple[str, float]]
    """For 0 to 9, the operators that show it, and its width."""
    matrix: Sequence[float]
    """From those units to the page's."""
    colour: str
    """The operators that set it."""

    def slack(self, number: int) -> float:
        return self.width - sum(self.digits[int(digit)][1] for digit in str(number))

    def operators(self, number: int) -> bytes:
        x, shown = self.x, []
        for operators, width in (self.digits[int(digit)] for digit in str(number)):
            shown.append(f"1 0 0 -1 {x:.2f} {self.y:.2f} Tm {operators}")
            x += width
        return f"BT {' '.join(shown)} ET".encode()

    def centred(self, number: int) -> bytes:
        """The number in the middle of its room, narrowed if it is too long."""
        slack = self.slack(number)
        scale = min(1.0, self.width / (self.width - slack))
        shift = self.x * (1 - scale) + max(0.0, slack) / 2
        return b"q %.5f 0 0 1 %.2f 0 cm %b Q" % (scale, shift, self.operators(number))


@dataclass(frozen=True)
class SlotLine:
    """A line of text with slots in it. It closes up around numbers of any length."""

    page: int
    x: float
    width: float
    align: str
    """As in CSS, or `fixed` for a line whose other text must stay where it is."""
    slots: Sequence[Slot]

    @classmethod
    def from_fact(cls, fact: Mapping[str, Any]) -> SlotLine:
        return cls(**{**fact, "slots": [Slot(**slot) for slot in fact["slots"]]})

    def as_fact(self) -> dict[str, Any]:
        return {**vars(self), "slots": [vars(slot) for slot in self.slots]}

    def fillings(self, numbers: Mapping[str, int]) -> tuple[bytes, list[bytes]]:
        """What stands for the line's token, and for each of its slots' in turn."""
        if self.align == "fixed":
            return b"", [slot.centred(numbers[slot.target]) for slot in self.slots]
        slacks = [slot.slack(numbers[slot.target]) for slot in self.slots]
        return self._placement(sum(slacks)), [
            slot.operators(numbers[slot.target]) + b" 1 0 0 1 %.2f 0 cm" % -slack
            for slot, slack in zip(self.slots, slacks, strict=True)
        ]

    def stamp(self, number: int) -> bytes:
        """A line of one slot, for use outside the stream that held its token."""
        slot = self.slots[0]
        matrix = " ".join(f"{n:.4f}" for n in slot.matrix)
        placed = self._placement(slot.slack(number)) + b" " + slot.operators(number)
        return b"q %b cm %b %b Q" % (matrix.encode(), slot.colour.encode(), placed)

    def _placement(self, slack: float) -> bytes:
        if self.align == "justify" or slack < 0:
            # A digit is about a seventieth of a line; scaling by so little cannot be seen.
            scale = self.width / (self.width - slack)
            return b"%.5f 0 0 1 %.2f 0 cm" % (scale, self.x * (1 - scale))
        return b"1 0 0 1 %.2f 0 cm" % (slack * _SHARE_BEFORE.get(self.align, 0))


def filled(content: bytes, lines: Mapping[int, SlotLine], numbers: Mapping[str, int]) -> bytes:
    """A page's content with its tokens replaced. `lines` are by their index in the part."""
    tokens = Counter(found[0] for found in _TOKEN.finditer(content))
    fillings: dict[bytes, Iterator[bytes]] = {}
    for index, line in lines.items():
        for place, slot in enumerate(line.slots):
            if slot.target not in numbers or place >= tokens[token("slot", index)]:
                raise fault(f"the page number of `{slot.target}` could not be filled in")
        placement, operators = line.fillings(numbers)
        fillings[token("line", index)] = repeat(placement)
        fillings[token("slot", index)] = iter(operators)
    return _TOKEN.sub(lambda found: next(fillings[found[0]]), content)
