"""What make-up knows of a chapter: its blocks' heights, and where each may be split.

Lengths are in CSS pixels. Those in a block are from the top of its border.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

FEW_LINES = 8
"""Above a wide figure, fewer lines than this run across the page and are not cut into columns."""

Strip = tuple[float, float]
"""The top and bottom of a horizontal slice of a block."""
BreakKind = Literal["good", "hyphenated", "last resort", "forced"]
BlockKind = Literal[
    "text", "heading", "opener", "figure", "mark", "page-break", "column-break",
    "plate", "spread", "top", "foot", "fill",
]  # fmt: skip
PLATES: tuple[BlockKind, ...] = ("plate", "spread")
"""Pictures that fill a page, or two."""
PINNED: tuple[BlockKind, ...] = ("top", "foot")
"""Pictures that go to that end of their page."""
PAGE_ART: tuple[BlockKind, ...] = (*PLATES, *PINNED, "fill")
"""Pictures that are placed on the page, and not in a column."""


class Break(NamedTuple):
    """A place where a block can be split."""

    kind: BreakKind
    cut: float
    """Text and pictures whose middle is above this go with the upper piece."""
    end: float
    """Where the upper piece ends."""
    resume: float
    """Where the lower piece starts, after any gap."""
    feet: Sequence[Strip]
    """Printed again below the upper piece, such as a table's last rule or the foot of a box."""
    heads: Sequence[Strip]
    """Printed again above the lower piece, such as a table's header."""


@dataclass(frozen=True, eq=False)
class Setting:
    """A block as it is set at one width."""

    height: float
    breaks: Sequence[Break]
    calls: Sequence[tuple[float, int]]
    """How far down each footnote is called, with its number."""
    painting: int
    """Its index among the paintings of its galley."""
    picture_width: float = 0.0
    """Of a `fill` picture, before it is scaled to its room."""
    least_scale: float = 0.0
    """How small that picture may be made."""
    least_stretch: float | None = None
    """For a table whose rows can close up and open out: the share of its height that it needs."""

    @cached_property
    def whole(self) -> Piece | None:
        """All of it, unless it has a forced break. Most blocks are only ever placed so."""
        is_forced = any(each.kind == "forced" for each in self.breaks)
        return None if is_forced else Piece(self, self.height, None, None, None)


class Piece(NamedTuple):
    """All of a setting, or the part between two of its breaks."""

    setting: Setting
    height: float
    start: Break | None
    stop: Break | None
    rest: int | None
    """Where the next piece starts, or `None` if there is none."""

    @property
    def extent(self) -> Strip:
        """The part of the setting whose text and pictures it holds."""
        return self.start.cut if self.start else -inf, self.stop.cut if self.stop else inf

    @property
    def notes_called(self) -> list[int]:
        top, bottom = self.extent
        return [number for y, number in self.setting.calls if top <= y < bottom]


@dataclass(eq=False)
class Block:
    """A paragraph, heading, list, table, box or picture that is not inside another."""

    kind: BlockKind
    """An `opener` starts a chapter, a `mark` is ours to repeat, and a `fill` takes spare room."""
    columns: int
    """How many columns the tier that holds it has."""
    space_before: float
    space_after: float
    keeps_with_next: bool
    settings: dict[int, Setting]
    """By the number of columns that the page's width is divided into."""
    verso_settings: dict[int, Setting] = field(default_factory=dict)
    """In place of those, for a block that differs by its page's side."""
    level: int = 0
    """A heading's."""
    is_room: bool = False
    """A heading in the key of a map."""
    is_keyed_map: bool = False
    """A plate with rooms' numbers on it."""
    bleeds: bool = False
    has_top_art: bool = False
    """An opener whose art reaches up to the paper's edge, and would cover a picture above it."""
    is_wrap: bool = False
    """A picture with the text beside it, which is set at one width only."""
    may_float: bool = False
    is_short: bool = False
    """Reads badly when split, so it is split only to avoid a large hole."""
    is_doubled: bool = False
    """A narrow table, or a list, that runs in columns of its own on a one-column page."""
    has_title: bool = False
    length: int = 0
    """In characters, if it is a paragraph."""
    introduces_figure: bool = False
    """A paragraph that is kept with the figure below it."""
    is_rule: bool = False
    entry_height: float = 0.0
    """If it is the heading of a short entry, such as a spell: the height of all of that."""
    is_in_entry: bool = False
    """Whether it follows such a heading."""
    continued: Block | None = None
    """The mark that goes above each later piece."""

    @property
    def starts_section(self) -> bool:
        return self.kind in ("heading", "opener")

    def holds_back(self, figure: Block) -> bool:
        """Whether it must not go ahead of the figure. A map's rooms are part of its section."""
        return self.starts_section and not (self.is_room and figure.is_keyed_map)

    def piece(
        self, start: int, columns: int, room: float, force: bool, is_verso: bool = False
    ) -> Piece | None:
        """As much as fits in `room`, after `start` breaks. With `force`, always some."""
        settings = self.verso_settings if is_verso and self.verso_settings else self.settings
        if (setting := settings.get(columns)) is None:
            return None
        if not start and setting.height <= room and setting.whole:
            return setting.whole
        fitting: list[Piece] = []
        for stop in range(start, len(setting.breaks) + 1):
            piece = _piece(setting, start, stop)
            if piece.height > room + 0.01:
                break
            if piece.stop is None or piece.stop.kind == "forced":
                return piece
            fitting.append(piece)
        usable = [each for each in fitting if _kind_of(each) != "last resort"]
        if not usable:
            return (fitting[-1] if fitting else _piece(setting, start, start)) if force else None
        # A word is not broken over a page or a column, if a line less will mend it.
        return next((each for each in usable[:-3:-1] if _kind_of(each) == "good"), usable[-1])

    def whole(self, columns: int, start: int = 0, is_verso: bool = False) -> Piece:
        """All that is left of it, up to any forced break."""
        piece = self.piece(start, columns, inf, True, is_verso)
        assert piece, "the galley sets each block for the tier that it is in"
        return piece


def _piece(setting: Setting, start: int, stop: int) -> Piece:
    above = setting.breaks[start - 1] if start else None
    below = setting.breaks[stop] if stop < len(setting.breaks) else None
    top = above.resume - _height(above.heads) if above else 0.0
    bottom = below.end + _height(below.feet) if below else setting.height
    return Piece(setting, bottom - top, above, below, stop + 1 if below else None)


def _height(strips: Sequence[Strip]) -> float:
    return sum(bottom - top for top, bottom in strips)


def _kind_of(piece: Piece) -> BreakKind | None:
    return piece.stop.kind if piece.stop else None


@dataclass(frozen=True)
class TextArea:
    """The part of a page that make-up fills."""

    left: float
    top: float
    later_top: float
    """On the pages after the first."""
    width: float
    height: float
    columns: int
    gap: float
    line: float
    """The height of a line of text."""
    is_right_to_left: bool
    sits_at_foot: bool
    """Whether text that fits one page is moved down to its foot."""
    shift: float = 0.0
    """How far the binding will move it away from the spine."""
    beside: float = 0.0
    """From its side to beyond the bleed, on a page of either side."""

    def column_width(self, columns: int) -> float:
        return (self.width - self.gap * (columns - 1)) / columns


@dataclass(frozen=True)
class Flow:
    """The blocks of a chapter, or of a batch of them."""

    area: TextArea
    blocks: Sequence[Block]
    notes: Mapping[int, Block]
    """The footnotes, by their numbers."""
    note_rule: Block | None
    """The mark that goes above a page's first footnote."""

    @cached_property
    def has_sides(self) -> bool:
        """Whether its pages depend on which of them are versos."""
        return any(block.verso_settings for block in self.blocks)

    @property
    def every_block(self) -> list[Block]:
        marks = [block.continued for block in self.blocks] + [self.note_rule]
        return [*self.blocks, *self.notes.values(), *filter(None, marks)]


def join_flows(flows: Sequence[Flow]) -> Flow:
    return Flow(
        flows[0].area,
        [block for flow in flows for block in flow.blocks],
        {number: note for flow in flows for number, note in flow.notes.items()},
        next((flow.note_rule for flow in flows if flow.note_rule), None),
    )
