"""What the galley hands back for a run of blocks, and the form in which that is cached."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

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
        # The hook is for `Text` and `Markup`, which are kinds of string.
        return msgspec.msgpack.encode(self, enc_hook=str.__str__)

    @staticmethod
    def from_bytes(data: bytes) -> Galley:
        return msgspec.msgpack.decode(data, type=Galley)
