"""The part of the audit that needs finished pages: overruns, overprints and what cannot be seen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rulewright.diagnostics import Diagnostic
from rulewright.sources.cache import user_cache
from rulewright.typeset.assembly.messages import TOLERANCE, named, outside, quoted
from rulewright.typeset.assembly.proof import Proof
from rulewright.typeset.assembly.visibility import PlacedMark, find_unseen
from rulewright.typeset.painting import POINTS_PER_PIXEL
from rulewright.typeset.parts import layout_error, place_of

_TOLERANCE = TOLERANCE * POINTS_PER_PIXEL


class _Run(NamedTuple):
    """Some text on one line, in PDF coordinates."""

    top: float
    bottom: float
    left: float
    right: float
    mark: PlacedMark


class PageChecks:
    """Reports each kind of error once for a line of the source."""

    def __init__(self) -> None:
        self._found: dict[tuple[int | None, str], Diagnostic] = {}

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return list(self._found.values())

    def add(self, diagnostics: Iterable[Diagnostic]) -> None:
        for each in diagnostics:
            self._found.setdefault((place_of(each), each.message), each)

    def _error(self, mark: PlacedMark, kind: str, message: str, hint: str) -> None:
        self._found.setdefault((mark.place, kind), layout_error(message, mark.place, hint))

    def check_column(self, marks: Iterable[PlacedMark], top: float, bottom: float) -> None:
        """`top` and `bottom` are those of the text area, in PDF coordinates."""
        for mark in marks:
            (_, a), (_, b), (_, c), (_, d) = mark.corners
            high, low = max(a, b, c, d), min(a, b, c, d)
            over = max(high - top, bottom - low)
            if over <= _TOLERANCE or mark.kind in ("bleed", "lettering"):
                continue
            what = named(mark.kind, mark.text)
            message, hint = outside(what, "column", 0, over / POINTS_PER_PIXEL)
            self._error(
                mark, "outside", f"{what} is not on any page" if high < 0 else message, hint
            )

    def check_overprints(self, marks: Iterable[PlacedMark]) -> None:
        """Among one page's marks. Slanted text is left to the check of the pixels."""
        level: list[_Run] = []
        runs = (_run(mark) for mark in marks if mark.kind in ("text", "number") and mark.is_square)
        for run in sorted(runs, key=lambda run: -run.top):
            level = [other for other in level if other.bottom < run.top - _TOLERANCE]
            for other in level:
                if min(run.right, other.right) - max(run.left, other.left) > 2 * _TOLERANCE:
                    message = f"{quoted(run.mark.text)} is printed over {quoted(other.mark.text)}"
                    hint = "look for a position, a negative margin or too small a line height"
                    self._error(run.mark, "overprint", message, hint)
                    break
            else:
                level.append(run)

    def check_pixels(
        self, proof: Proof, marks: Sequence[PlacedMark], grounds: Mapping[int, int]
    ) -> None:
        explained = {place for place, _ in self._found if self._found[place, _].severity == "error"}
        cache = user_cache()
        sound = {page for page, key in proof.keys.items() if cache.get(key)}
        unseen = find_unseen(proof.to_bytes(), marks, grounds, sound)
        for page in proof.keys.keys() - sound - {marks[number].page for number in unseen}:
            cache.put(proof.keys[page], b"sound")
        for number, share in unseen.items():
            mark = marks[number]
            if mark.place not in explained:
                text = mark.text
                from_word = text[text.rfind(" ", 0, int(share * len(text))) + 1 :]
                self._error(mark, "unseen", *_why_unseen(mark, named(mark.kind, from_word)))


def _run(mark: PlacedMark) -> _Run:
    (x1, y1), _, (x2, y2), _ = mark.corners
    return _Run(max(y1, y2), min(y1, y2), min(x1, x2), max(x1, x2), mark)


def _why_unseen(mark: PlacedMark, what: str) -> tuple[str, str]:
    """The message and the hint."""
    if mark.is_tiny:
        hint = "look for a style that sets its size, spacing or scale"
        return f"{what} is too small to be seen", hint
    return (
        f"{what} cannot be seen: it is covered, clipped or the colour of its ground",
        "look at `colours`, and for a style that sets a colour, a background, an opacity or a "
        "position here",
    )
