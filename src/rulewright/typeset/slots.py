"""Room kept in a laid-out page for numbers that are known only at the stitch.

A line that has such room holds tokens, which are comments in the content stream. Text is painted
as hex, so no author can type one. At the stitch they become the numbers, and the small moves that
close the line up around them.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

from rulewright.diagnostics import fault

TokenKind = Literal["line", "run", "slot", "label"]
"""A line's start; the start of a run of text or an inline box; a number; a word such as "p."."""
LABEL_END = b"%label ends;"
WIDEST_EXTRA_SPACE = 5.0
"""In pixels. A justified line that would need more between its words is left a little short."""

_TOKEN = re.compile(rb"%(line|run|slot|label) ([0-9]+);")
_TOKEN_OR_LABEL = re.compile(rb"%label ([0-9]+);(.*?)" + LABEL_END + b"|" + _TOKEN.pattern, re.S)
_SHARE_BEFORE = {"center": 0.5, "right": 1.0}


def token(kind: TokenKind, index: int) -> bytes:
    """`index` is that of its line."""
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
    labelled_width: float = 0.0
    """With the words around it, if they and it are left out where the target is in sight."""

    def slack(self, number: int | None) -> float:
        """The room that is not needed. `None` is for a number that is left out."""
        if number is None:
            return self.labelled_width
        return self.width - sum(self.digits[int(digit)][1] for digit in str(number))

    def operators(self, number: int | None) -> bytes:
        x, shown = self.x, []
        for operators, width in (self.digits[int(digit)] for digit in str(number or "")):
            shown.append(f"1 0 0 -1 {x:.2f} {self.y:.2f} Tm {operators}")
            x += width
        return f"BT {' '.join(shown)} ET".encode() if shown else b""


@dataclass(frozen=True)
class SlotLine:
    """A line of text with slots in it. The painter fills its lists, in the order of its tokens."""

    page: int
    x: float
    width: float
    align: str
    """`left`, `center`, `right` or `justify`."""
    slots: list[Slot]
    runs: list[float]
    """Where each starts."""
    spaces: list[float]
    """Where each space is that may be widened."""
    labels: list[str]
    """The target of the slot that each belongs to."""

    @classmethod
    def from_fact(cls, fact: Mapping[str, Any]) -> SlotLine:
        return cls(**{**fact, "slots": [Slot(**slot) for slot in fact["slots"]]})

    def as_fact(self) -> dict[str, Any]:
        return {**vars(self), "slots": [vars(slot) for slot in self.slots]}

    def filled(self, numbers: Mapping[str, int], own_page: int) -> FilledLine:
        """A reference to the page that it is on, or to the facing one, has no number."""

        def shown(slot: Slot) -> int | None:
            if slot.target not in numbers:
                raise fault(f"the page number of `{slot.target}` could not be filled in")
            is_in_sight = numbers[slot.target] // 2 == own_page // 2
            return None if is_in_sight and slot.labelled_width else numbers[slot.target]

        return FilledLine(self, list(map(shown, self.slots)))

    def stamp(self, number: int) -> bytes:
        """A line of one slot, for use outside the stream that held its token."""
        slot, line = self.slots[0], FilledLine(self, [number])
        matrix = " ".join(f"{n:.4f}" for n in slot.matrix)
        placed = b" ".join([line.narrowing, _move(line.shift(slot.x)), slot.operators(number)])
        return b"q %b cm %b %b Q" % (matrix.encode(), slot.colour.encode(), placed)


@dataclass(frozen=True)
class FilledLine:
    """A line whose numbers are known."""

    _line: SlotLine
    _shown: Sequence[int | None]

    @cached_property
    def _numbers(self) -> list[tuple[Slot, int | None]]:
        return list(zip(self._line.slots, self._shown, strict=True))

    @cached_property
    def _slack(self) -> float:
        return sum(slot.slack(number) for slot, number in self._numbers)

    @property
    def narrowing(self) -> bytes:
        """For numbers longer than their room. A digit is a seventieth of a line: it cannot show."""
        scale = self._line.width / (self._line.width - min(0.0, self._slack))
        return b"%.5f 0 0 1 %.2f 0 cm" % (scale, self._line.x * (1 - scale))

    def shift(self, x: float) -> float:
        """How far what was laid out at `x` moves to the right."""
        line, spare = self._line, max(0.0, self._slack)
        closed = sum(slot.slack(number) for slot, number in self._numbers if slot.x < x - 0.01)
        if line.spaces:
            extra = min(WIDEST_EXTRA_SPACE, spare / len(line.spaces))
            return extra * sum(space < x for space in line.spaces) - closed
        return spare * _SHARE_BEFORE.get(line.align, 0) - closed

    def moved_link(self, area: Sequence[float]) -> Sequence[float]:
        """A link's rectangle on the page, which follows its words if they are on this line."""
        left, bottom, right, top = area
        slot, line = self._line.slots[0], self._line
        scale, _, _, y_scale, x, y = slot.matrix
        if not scale or not bottom < y + y_scale * slot.y + 2 < top:
            return area
        start, end = (left - x) / scale, (right - x) / scale
        if start < line.x - 1 or end > line.x + line.width + 1:
            return area
        return left + scale * self.shift(start), bottom, right + scale * self.shift(end), top

    def fillings(self) -> dict[TokenKind, list[bytes]]:
        """What stands for each token. A label's is empty if its words are left out."""
        shifts = [0.0, *map(self.shift, self._line.runs)]
        left_out = {slot.target for slot, number in self._numbers if number is None}
        return {
            "line": [self.narrowing],
            "run": [_move(after - before) for before, after in pairwise(shifts)],
            "slot": [slot.operators(number) for slot, number in self._numbers],
            "label": [b"" if target in left_out else b" " for target in self._line.labels],
        }


def _move(right: float) -> bytes:
    return b"1 0 0 1 %.3f 0 cm" % right if right else b""


def filled(content: bytes, lines: Sequence[FilledLine]) -> bytes:
    """A page's content with its tokens replaced. `lines` are in the order of their tokens."""
    found = Counter(each[0] for each in _TOKEN.finditer(content))
    fillings: dict[bytes, Iterator[bytes]] = {}
    for index, line in enumerate(lines):
        for kind, own in line.fillings().items():
            if found[token(kind, index)] != len(own):
                raise fault("a page number could not be filled in")
            fillings[token(kind, index)] = iter(own)

    def filling(match: re.Match[bytes]) -> bytes:
        if match[1] is None:
            return next(fillings[match[0]])
        return match[2] if next(fillings[token("label", int(match[1]))]) else b""

    return _TOKEN_OR_LABEL.sub(filling, content)
