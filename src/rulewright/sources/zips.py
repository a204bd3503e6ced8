"""Writes zip files whose bytes depend only on what they hold."""

from __future__ import annotations

import io
import stat
import zipfile
from collections.abc import Iterable


def zipped(files: Iterable[tuple[str, bytes]], uncompressed: tuple[str, ...] = ()) -> bytes:
    """Each path with its data, in that order. `uncompressed` has the endings of those to store."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, data in files:
            # A bare entry is dated 1980, whenever it is made.
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            method = zipfile.ZIP_STORED if path.endswith(uncompressed) else zipfile.ZIP_DEFLATED
            archive.writestr(entry, data, method)
    return buffer.getvalue()
