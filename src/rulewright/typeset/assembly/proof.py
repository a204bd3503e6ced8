"""The proof of a part's pages: a PDF in which each run of text is a solid bar."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rulewright.sources.cache import key_of
from rulewright.typeset.assembly.pdf_file import (
    PdfFile,
    page_boxes,
    resource_dictionary,
    stream_of,
)
from rulewright.typeset.painting import PaintedPage, Supplies


class Proof:
    def __init__(self, supplies: Iterable[Supplies]) -> None:
        self._file = file = PdfFile()
        self.keys: dict[int, str] = {}
        """For each page that has a picture: a hash of all that is on it."""
        sets = (
            replace(each.resources, objects=each.resources.objects | each.proof_objects)
            for each in supplies
        )
        self._resources = file.add(resource_dictionary(file.add_resources(sets)))

    def add_page(self, paper: PaintedPage, operators: str) -> int:
        """Returns its index. It is not deflated, since its marks are switched in its bytes."""
        file = self._file
        # A picture's name changes with the picture. A page of text alone is quick to check.
        if " Do" in operators or " Do" in paper.ground:
            self.keys[len(file.pages)] = key_of("proof", page_boxes(paper), paper.ground, operators)
        streams = [file.add_stream(stream_of(operators.encode("latin-1")))]
        file.set_page(
            file.reserve(), page_boxes(paper), streams, f"/Resources {self._resources} 0 R"
        )
        return len(file.pages) - 1

    def to_bytes(self) -> bytes:
        return self._file.to_bytes()
