"""Finds a row or a column by its key."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from rulewright.diagnostics import Diagnostic, did_you_mean, fault
from rulewright.rules.grid import Cell, Column
from rulewright.rules.names import fold, identifier, repeated
from rulewright.rules.ranges import Band, End, describe_bands, parse_band

Key = Fraction | int | str


def band_of(cell: Cell) -> Band | None:
    """The numbers that a key cell matches. Text matches numbers too, if it reads as a range."""
    if cell.band:
        return cell.band
    if isinstance(cell.value, Fraction):
        return Band(cell.value, cell.value)
    return parse_band(cell.value) if cell.value else None


class Keys:
    """The keys along one side of a table."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        self.cells = tuple(cells)
        self._found: dict[Key, tuple[int, ...]] = {}

    @cached_property
    def bands(self) -> tuple[Band | None, ...]:
        return tuple(map(band_of, self.cells))

    @cached_property
    def _labels(self) -> list[dict[str, list[int]]]:
        """Positions by value, by text, by the name a formula could spell, and by translation."""
        spellings: list[dict[str, list[int]]] = [{}, {}, {}, {}]
        for index, cell in enumerate(self.cells):
            label = cell.value if isinstance(cell.value, str) else ""
            text, translated = cell.original_text, cell.original and fold(cell.text)
            names = fold(label), fold(text), fold(identifier(text if label else "")), translated
            for positions, name in zip(spellings, names, strict=True):
                if name:
                    positions.setdefault(name, []).append(index)
        return spellings

    @cached_property
    def _in_order(self) -> tuple[list[End], list[int]] | None:
        """The bands' starts and positions, sorted for binary search. `None` if any overlap."""
        bands = sorted((band.start, index, band) for index, band in enumerate(self.bands) if band)
        if any(after[0] <= before[2].end for before, after in pairwise(bands)):
            return None
        return [start for start, _, _ in bands], [index for _, index, _ in bands]

    def find(self, key: Key) -> tuple[int, ...]:
        """The position of every cell that matches `key`."""
        if key not in self._found:
            self._found[key] = tuple(self._search(key))
        return self._found[key]

    def require_values(self) -> None:
        """Raise if any key has two readings, since it could be the one that is wanted."""
        if self._ambiguous_cell:
            self._ambiguous_cell.require_value()

    @cached_property
    def _ambiguous_cell(self) -> Cell | None:
        return next((cell for cell in self.cells if cell.ambiguity and cell.value is None), None)

    def _search(self, key: Key) -> list[int]:
        if not isinstance(key, str):
            self.require_values()
            places: Sequence[int] = range(len(self.bands))
            if self._in_order:
                end = bisect_right(self._in_order[0], (0, key, 0))
                places = self._in_order[1][max(0, end - 1) : end]
            return [index for index in places if (band := self.bands[index]) and key in band]
        if found := next(filter(None, (names.get(fold(key)) for names in self._labels)), None):
            return found
        if not (wanted := parse_band(key)):
            return []
        return [i for i, band in enumerate(self.bands) if band and band.meet(wanted) == wanted]

    def advice(self, key: Key, side: str) -> str | None:
        """What to tell an author who asked for a key that is not here."""
        bands = [band for band in self.bands if band]
        if isinstance(key, str) or not bands:
            names = [c.value if isinstance(c.value, str) else c.text for c in self.cells]
            return did_you_mean(str(key), filter(None, names))
        beyond = all(band.high is not None and band.high < key for band in bands)
        missing = f"{key}+" if beyond else str(key)
        cover = f"{side}s cover {describe_bands(bands)}"
        return f"{cover}; add a `{missing}` {side} or shorten the axis"

    def repeats(self, side: str, hint: str | None = None) -> Iterator[Diagnostic]:
        """Keys given twice, and ranges that overlap."""
        seen: dict[str, Cell] = {}
        numeric: list[tuple[Band, int]] = []
        for index, cell in enumerate(self.cells):
            if cell.band or isinstance(cell.value, Fraction):
                numeric += [(band, index)] if (band := band_of(cell)) else []
            elif cell.value:
                first = seen.setdefault(fold(cell.value), cell)
                if first is not cell and first.span and cell.span:
                    yield repeated(f"the {side} `{cell.text}`", first.span, cell.span, hint)
        numeric.sort(key=lambda pair: pair[0].start)
        furthest = numeric[:1]
        for band, index in numeric[1:]:
            ((other, place),) = furthest
            first, second = self.cells[min(place, index)], self.cells[max(place, index)]
            if band.start <= other.end and first.span and second.span:
                what = f"{band.meet(other)} (in `{first.text}` and `{second.text}`)"
                what = f"the {side} `{first.text}`" if first.text == second.text else what
                advice = hint if band == other else f"{side}s may not overlap"
                yield repeated(what, first.span, second.span, advice)
            furthest = [(band, index)] if band.end > other.end else furthest


def column_keys(columns: Sequence[Column]) -> Keys:
    """The keys of columns: a column's place on an axis, or else its name and label."""
    return Keys(
        [c.heading or Cell(c.label, c.name, original=c.versions[-1].label) for c in columns]
    )


def find_column(columns: Sequence[Column], keys: Keys, key: Key) -> tuple[int, ...]:
    """As `keys.find`, but a label shared by several groups may be told apart by its group."""
    found = keys.find(key)
    if len(found) == 1 or not isinstance(key, str):
        return found
    full = [(fold(c.name), *(fold(v.full_label) for v in c.versions)) for c in columns]
    return tuple(index for index, names in enumerate(full) if fold(key) in names) or found


def find_one(
    keys: Keys,
    key: Key,
    side: str,
    table: str,
    axis: str = "",
    found: Sequence[int] | None = None,
) -> int:
    """The one position that matches `key`, or an error. Pass `found` if the search is done."""
    found = keys.find(key) if found is None else found
    if len(found) == 1:
        return found[0]
    wanted = f"is called `{key}`" if isinstance(key, str) else f"covers {axis} {key}"
    wanted = " ".join(wanted.split())
    if found:
        hint = "write its group before it, or its name" if side == "column" else None
        raise fault(f"more than one {side} of `{table}` {wanted}", hint=hint)
    raise fault(f"no {side} of `{table}` {wanted}", hint=keys.advice(key, side))
