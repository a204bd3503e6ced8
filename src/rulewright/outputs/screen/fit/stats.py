"""How well a panel was fitted. Each page of a built screen records this for tests to read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pikepdf

STATS_KEY = "/Rulewright_Fit"


@dataclass(frozen=True)
class PanelStats:
    """The type sizes of one printed panel, and how full and level it is."""

    type_size: float
    """The size of the body text, in points."""
    smallest_type: float
    """The size of the smallest text in its blocks."""
    fullness: float
    """The share of the room for blocks that they cover, from 0 to 1, not counting widened gaps."""
    unevenness: float
    """From the highest foot of a column to the lowest, in points."""


def mark_page(page: pikepdf.Page, facts: Mapping[str, Any]) -> None:
    if "fullness" in facts:
        page.obj[STATS_KEY] = [facts[field.name] for field in fields(PanelStats)]
