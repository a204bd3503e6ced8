"""What an edition asks of the layout."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

EditionName = Literal["digital", "home", "press"]


@dataclass(frozen=True)
class Edition:
    """Lengths are in points."""

    name: EditionName = "digital"
    bleed: float = 0.0
    """Laid out on all four edges; the preset's edges are chosen on the finished pages."""
    safe_margin: float = 0.0
    """Text keeps at least this far from the trim."""
    gutter: float = 0.0
    """Added to `safe_margin` on the bound edge."""
    page_multiple: int = 1
    last_page_blank: bool = False
    image_ppi: int = 200

    @property
    def suffix(self) -> str:
        return "" if self.name == "digital" else f"-{self.name}"

    @property
    def saves_ink(self) -> bool:
        return self.name == "home"
