"""How closely a part is set, where that is chosen to make it fit its pages."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Folds = Literal["none", "in column", "across"]
"""Whether narrow tables fold, and whether the long ones span the page to do it."""


@dataclass(frozen=True)
class Density:
    """What is left at its default stays as the part's own styles have it."""

    type_size: float | None = None
    """In points."""
    smallest_type: float = 0.0
    """No text is set smaller, whatever its style says."""
    leading: float = 1.0
    """Scales the height of every line."""
    row_padding: float | None = None
    """In em, above and below the text of a table's row."""
    art_height: float | None = None
    """The tallest that a picture may be, as a share of the page's text."""
    folds: Folds = "none"

    @property
    def css_variables(self) -> str:
        padding = self.row_padding and f"{self.row_padding:.3f}em"
        named = {
            "type-size": self.type_size and f"{self.type_size}pt",
            "row-padding": padding,
            "art-height": self.art_height,
        }
        return "".join(f";--{name}:{value}" for name, value in named.items() if value)


@dataclass(frozen=True)
class PageQuota:
    """How many pages a part must fill."""

    count: int
    allowed_hole: float
    """The share of a page that may stay empty. It is greater where art will fill it."""
