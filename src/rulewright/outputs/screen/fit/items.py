"""A block as the packer sees it: its arrangements, and how well each suits a width."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import floor
from typing import Literal, NamedTuple

from rulewright.outputs.screen.fit.arrangements import Arrangement, arrangements_of
from rulewright.outputs.screen.fit.heights import BlockHeights
from rulewright.outputs.screen.fit.settings import BlockSummary
from rulewright.typeset.measurements import Extent

WIDTH_STEP = 0.25
"""In em."""


class SizedArrangement(NamedTuple):
    """An arrangement at one width, with its height."""

    arrangement: Arrangement
    extent: Extent
    awkwardness: float


@dataclass(frozen=True)
class PackItem:
    """One block, or a group of them. A group's own arrangements are those of its title."""

    index: int
    arrangements: tuple[Arrangement, ...]
    members: tuple[PackItem, ...] = ()
    span: int | Literal["all"] | None = None
    at: Literal["top", "foot"] | None = None
    is_exact: bool = False
    """Whether its choices are measured, which is slow, and not estimated."""
    _choices: dict[tuple[int, bool], list[SizedArrangement]] = field(
        default_factory=dict, compare=False, repr=False
    )

    @property
    def comfortable(self) -> float:
        own = min((max(a.narrowest, a.comfortable) for a in self.arrangements), default=0.0)
        return max([own, *(member.comfortable for member in self.members)])

    @property
    def narrowest(self) -> float:
        own = min((arrangement.narrowest for arrangement in self.arrangements), default=0.0)
        return max([own, *(member.narrowest for member in self.members)])

    def made_exact(self) -> PackItem:
        members = tuple(member.made_exact() for member in self.members)
        return replace(self, members=members, is_exact=True, _choices={})

    def made_plain(self) -> PackItem:
        """With no folds and no columns of text."""
        members = tuple(member.made_plain() for member in self.members)
        return replace(self, arrangements=self.arrangements[:1], members=members, _choices={})

    def choices(self, width: float, may_cramp: bool) -> list[SizedArrangement]:
        """The arrangements that fit. The width is rounded down, so that trials share answers."""
        key = floor(width / WIDTH_STEP), may_cramp
        if key not in self._choices:
            width = key[0] * WIDTH_STEP
            self._choices[key] = [
                SizedArrangement(each, each.extent(width, self.is_exact), each.awkwardness(width))
                for each in self.arrangements
                if each.narrowest <= width and (may_cramp or each.comfortable <= width)
            ]
        return self._choices[key]


def make_item(
    summary: BlockSummary, heights: Mapping[int, BlockHeights], allowance: float = 1.0
) -> PackItem:
    """`allowance` widens every arrangement, after a plan has proved too tight."""
    own = arrangements_of(summary, heights[summary.index]) if summary.index in heights else []
    arrangements = tuple(replace(each, narrowest=allowance * each.narrowest) for each in own)
    members = tuple(make_item(member, heights, allowance) for member in summary.members)
    return PackItem(summary.index, arrangements, members, summary.span, summary.at)
