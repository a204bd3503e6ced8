"""The stream that WeasyPrint paints one layer into."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from weasyprint.matrix import Matrix
from weasyprint.pdf.stream import Stream

from rulewright.typeset.makeup.blocks import Strip
from rulewright.typeset.painting import CONTENT_START, POINTS_PER_PIXEL, Layer, Mark
from rulewright.typeset.slots import SlotLine

_TO_POINTS = Matrix(POINTS_PER_PIXEL, 0, 0, -POINTS_PER_PIXEL)


class ProofOnly(bytes):
    """Operators that are left out of the real PDF."""


class LayerStream(Stream):  # type: ignore[misc]
    opacity = 1.0
    """Of the translucent boxes around what is being painted."""
    repeats: Strip | None = None
    table_foot: float | None = None

    def start(self, extent: Strip, is_content: bool, leaf_of: Mapping[Any, int]) -> None:
        """`leaf_of` gives the tag of each box that is not decoration."""
        self.top, self.bottom = extent
        self.is_content, self._leaf_of = is_content, leaf_of
        self.marks: list[Mark] = []
        self.leaves: list[int] = []
        self.slot_lines: list[SlotLine] = []
        # The page sets this scale. Pictures take their resolution from it.
        self._ctm_stack = [_TO_POINTS]

    def set_alpha(self, alpha: float, stroke: bool = False, fill: bool | None = None) -> None:
        super().set_alpha(alpha * self.opacity, stroke, fill)

    @contextmanager
    def marked(self, box: Any, _tag: str) -> Iterator[None]:
        if (leaf := self._leaf_of.get(box)) is None:
            self.stream.append(b"/Artifact BMC")
        else:
            self.leaves.append(leaf)
            self.stream.append(CONTENT_START.encode())
        yield
        self.stream.append(b"EMC")

    @contextmanager
    def artifact(self) -> Iterator[None]:
        self.stream.append(b"/Artifact BMC")
        yield
        self.stream.append(b"EMC")

    @contextmanager
    def form(self, bounds: tuple[float, ...]) -> Iterator[Any]:
        """A stream to paint a pattern in. On the page itself, it would not move with its block."""
        form = self.add_group(*bounds)
        if self.opacity == 1:
            del form.extra["Group"]
        yield form
        with self.stacked():
            self.set_alpha(1, stroke=True, fill=True)
            self.draw_x_object(form.id)

    def layer(self) -> Layer:
        printed, proof = print_and_proof(self.stream)
        return Layer(
            round(self.top, 3),
            round(self.bottom, 3),
            self.is_content,
            self.repeats,
            self.table_foot,
            _joined(printed),
            _joined(proof).replace(CONTENT_START, "/P BMC"),
            self.marks,
            self.leaves,
            [line.as_fact() for line in self.slot_lines],
        )


def print_and_proof(operators: list[Any]) -> tuple[list[bytes], list[bytes]]:
    """The operators for the real PDF, and those for the proof, which has no fonts."""
    items = [item if isinstance(item, bytes) else str(item).encode() for item in operators]
    glyph_endings = (b"TJ ET", b"EMC ET", b"TJ", b"Tf")
    printed = [item for item in items if type(item) is not ProofOnly]
    return printed, [item for item in items if not item.endswith(glyph_endings)]


def _joined(operators: list[bytes]) -> str:
    return b"\n".join([b"q", *operators, b"Q\n"]).decode("latin-1")
