"""Works out which layers of a block's painting make one of its pieces, and where each goes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from rulewright.typeset.makeup.blocks import Piece, Strip
from rulewright.typeset.painting import Layer, Painting

BUCKET_HEIGHT = 256
"""In pixels."""
_HAIR = 0.05
_OVERLAP = 0.4
"""Clipped strips overlap by this much, or a viewer would show a pale seam between them."""


class Slice(NamedTuple):
    layer: Layer
    shift: float
    """How far down it moves, from its place in the block to its place in the piece."""
    clip: Strip | None = None


class Slicer:
    def __init__(self, painting: Painting) -> None:
        self._layers = painting.layers
        # A table may have thousands of rows, and a piece must not cost a look at each.
        self._buckets: dict[int, list[int]] = defaultdict(list)
        self._repeating = [layer for layer in painting.layers if layer.repeats]
        for index, layer in enumerate(painting.layers):
            for bucket in range(_bucket(layer.top), _bucket(layer.bottom) + 1):
                self._buckets[bucket].append(index)
        self._limits = min(self._buckets, default=0), max(self._buckets, default=0)

    def slices(self, piece: Piece) -> Iterator[Slice]:
        start, stop, y = piece.start, piece.stop, 0.0
        for top, bottom in start.heads if start else ():
            head = self._strip((top, bottom), (top, bottom), y - top, (top, bottom + _OVERLAP))
            yield from (each for each in head if not _has_ended(each.layer, piece))
            y += bottom - top
        shift = shift_of(piece)
        body = start.resume if start else -inf, stop.end if stop else inf
        clip = body[0], body[1] + (_OVERLAP if stop and stop.feet else 0.0)
        yield from self._strip(body, piece.extent, shift, clip)
        # Where a break had to cut a cell's own text, that text runs on and is not repeated.
        for layer in self._repeating if start and start.kind != "last resort" else ():
            if layer.repeats and layer.top < piece.extent[0] and body[0] < layer.repeats[1] - _HAIR:
                yield Slice(layer, shift + body[0] - layer.repeats[0])
        y = body[1] + shift
        for top, bottom in stop.feet if stop else ():
            yield from self._strip((top, bottom), (0, 0), y - top, (top, bottom))
            y += bottom - top

    def _strip(self, strip: Strip, content: Strip, shift: float, clip: Strip) -> Iterator[Slice]:
        """The decoration that reaches into `strip`, and the content that is within `content`."""
        top, bottom = strip
        for layer in self._near(min(top, content[0]), max(bottom, content[1])):
            if layer.is_content:
                if content[0] <= layer.top < content[1]:
                    yield Slice(layer, shift)
            elif layer.top < bottom - _HAIR and layer.bottom > top + _HAIR:
                is_cut = layer.top < top - _HAIR or layer.bottom > bottom + _HAIR
                yield Slice(layer, shift, clip if is_cut else None)

    def _near(self, top: float, bottom: float) -> list[Layer]:
        first = self._limits[0] if top == -inf else _bucket(top)
        last = self._limits[1] if bottom == inf else _bucket(bottom)
        indexes = {index for n in range(first, last + 1) for index in self._buckets.get(n, ())}
        return [self._layers[index] for index in sorted(indexes)]


def _has_ended(layer: Layer, piece: Piece) -> bool:
    """Whether a layer's table ended in an earlier piece, beside a longer one."""
    return bool(layer.table_foot and piece.start and layer.table_foot < piece.start.resume + 2)


def shift_of(piece: Piece) -> float:
    """How far down a piece's own part of its block moves."""
    if piece.start is None:
        return 0.0
    return sum(bottom - top for top, bottom in piece.start.heads) - piece.start.resume


def _bucket(y: float) -> int:
    return int(y // BUCKET_HEIGHT)
