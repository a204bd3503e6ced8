"""A finished PDF, and the way to pikepdf and back for one that needs more work."""

from __future__ import annotations

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulewright.typeset.part_pdf import SourceMap

if TYPE_CHECKING:
    import pikepdf


@dataclass(frozen=True)
class Stitched:
    data: bytes
    page_hashes: tuple[int, ...]
    """Within one process, a page that has the same hash looks the same."""
    sources: SourceMap = list

    def open(self) -> pikepdf.Pdf:
        import pikepdf

        return pikepdf.open(io.BytesIO(self.data))


def save(pdf: pikepdf.Pdf) -> bytes:
    import pikepdf

    output = io.BytesIO()
    pdf.save(
        output,
        min_version="1.7",
        deterministic_id=True,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
        stream_decode_level=pikepdf.StreamDecodeLevel.none,
        fix_metadata_version=False,
    )
    return output.getvalue()
