"""Holds all type above a least size, and scales its leading, whatever style sheet sets them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from weasyprint.css.computed_values import font_size, line_height

from rulewright.typeset.density import Density
from rulewright.typeset.galley.patches import computed_by
from rulewright.typeset.painting import POINTS_PER_PIXEL

TIGHTEST_LEADING = 1.14
"""Lines that are closer than this, such as a heading's, are left as they are."""


@contextmanager
def set_to(density: Density) -> Iterator[None]:
    least = density.smallest_type / POINTS_PER_PIXEL

    def floored_size(style: Any, name: str, value: Any) -> Any:
        size = font_size(style, name, value)
        is_raised = style.cascaded.get("vertical_align", [None])[0] in ("super", "sub")
        return size if is_raised or not size else max(size, least)

    def scaled_height(style: Any, name: str, value: Any) -> Any:
        height = line_height(style, name, value)
        if isinstance(height, int | float) and height > TIGHTEST_LEADING:
            return max(TIGHTEST_LEADING, height * density.leading)
        return height

    own = {"font_size": floored_size} if least else {}
    with computed_by(**own, **({"line_height": scaled_height} if density.leading != 1 else {})):
        yield
