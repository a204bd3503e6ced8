"""Records a book's version and ISBN in its PDF's metadata."""

from __future__ import annotations

import pikepdf


def add_identifiers(pdf: pikepdf.Pdf, version: str, isbn: str | None) -> None:
    if version or isbn:
        with pdf.open_metadata(set_pikepdf_as_editor=False) as xmp:
            if version:
                xmp["xmpMM:VersionID"] = version
            if isbn:
                xmp["dc:identifier"] = f"urn:isbn:{isbn}"
