"""What the galley hands back for a run of blocks, and the form in which that is cached."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter

from rulewright.typeset.makeup.blocks import Flow
from rulewright.typeset.painting import PaintedPage, Painting, Supplies


@dataclass(frozen=True)
class Galley:
    flow: Flow
    paintings: Sequence[Painting]
    empty_pages: Sequence[PaintedPage]
    """The first page without its blocks, then any later one, then those that follow the last.

    Only a chapter's first batch has them.
    """
    supplies: Supplies

    def to_bytes(self) -> bytes:
        return _adapter().dump_json(self)

    @staticmethod
    def from_bytes(data: bytes) -> Galley:
        return _adapter().validate_json(data)


@cache
def _adapter() -> TypeAdapter[Galley]:
    return TypeAdapter(Galley)
