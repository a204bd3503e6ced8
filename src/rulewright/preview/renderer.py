"""Draws PDF pages in another process, since PDFium is not thread-safe and builds use it too."""

from __future__ import annotations

import io
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from functools import lru_cache
from importlib import import_module
from typing import Any, TypeVar

from rulewright.preview.state import BuiltFile

T = TypeVar("T")
PAGE_PIXELS = 1400


class PageRenderer:
    """A file is sent to the process once, and stays open there until another is wanted."""

    def __init__(self, process: Executor) -> None:
        self._process, self._lock, self._open = process, threading.Lock(), ""

    def sizes(self, file: BuiltFile) -> list[tuple[float, float]]:
        return self._run(file, _sizes)

    def jpeg(self, file: BuiltFile, index: int) -> bytes:
        return self._run(file, _jpeg, index)

    def _run(self, file: BuiltFile, function: Callable[..., T], *arguments: int) -> T:
        with self._lock:
            data = None if self._open == file.digest else file.data
            self._open = file.digest
            job = self._process.submit(_with_document, data, function, *arguments)
        return job.result()


def load_pdfium() -> None:
    import_module("rulewright.pdf.page_pictures")
    import_module("PIL.JpegImagePlugin")


@lru_cache(maxsize=1)
def _open_document() -> list[Any]:
    """The one that is open in this process."""
    return []


def _with_document(data: bytes | None, function: Callable[..., T], *arguments: int) -> T:
    from rulewright.pdf.page_pictures import open_pdf

    held = _open_document()
    if data is not None:
        while held:
            held.pop().close()
        held.append(open_pdf(data))
    return function(held[0], *arguments)


def _sizes(document: Any) -> list[tuple[float, float]]:
    return [document.get_page_size(index) for index in range(len(document))]


def _jpeg(document: Any, index: int) -> bytes:
    """A PNG takes five times as long to make."""
    from rulewright.pdf.page_pictures import page_picture

    picture = page_picture(document, index, PAGE_PIXELS)
    picture.save(saved := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return saved.getvalue()
