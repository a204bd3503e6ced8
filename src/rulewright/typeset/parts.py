"""What goes to the typesetter and what comes back. Both are plain data, so both can be cached."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import msgspec

from rulewright.art.artist import Artist, check_art_url
from rulewright.diagnostics import Diagnostic, Span
from rulewright.pictures.assets import asset_paths
from rulewright.sources.cache import key_of
from rulewright.sources.files import Files
from rulewright.sources.places import replace_places
from rulewright.theme.art_urls import art_urls, find_art_urls
from rulewright.typeset.density import Density
from rulewright.typeset.part_pdf import PartPdf


@dataclass(frozen=True)
class Box:
    """A border box, in points from the top left corner of the trimmed page. Pages count from 0."""

    page: int
    x: float
    y: float
    width: float
    height: float


def place_span(place: int | None) -> Span | None:
    """A part is cached without its source lines, so its diagnostics count its `places` instead."""
    return None if place is None else Span("<part>", place)


def place_of(diagnostic: Diagnostic) -> int | None:
    return diagnostic.span.line if diagnostic.span else None


def layout_error(message: str, place: int | None, hint: str) -> Diagnostic:
    return Diagnostic(message, place_span(place), hint)


class SourceChanged(BaseException):
    """A file was saved during the build. WeasyPrint would swallow an ordinary exception."""


class LayoutTooCostly(Exception):
    """A part is past one of the layout's limits. The message says which."""


@dataclass(frozen=True, eq=False)
class Typeset:
    """A laid-out part."""

    pdfs: Sequence[PartPdf]
    """One for each gathering of its pages."""
    page_count: int
    boxes: Mapping[str, Box]
    """For each element with an id, its box on the first page where it appears."""
    diagnostics: tuple[Diagnostic, ...] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Anything else that JSON can hold. The typesetter's own entries are for the stitcher."""

    def to_bytes(self) -> bytes:
        boxes = {name: list(vars(box).values()) for name, box in self.boxes.items()}
        found = [(d.message, place_of(d), d.hint, d.severity) for d in self.diagnostics]
        head = [self.page_count, boxes, found, self.facts]
        # One buffer, since a chapter of photographs is tens of megabytes.
        return msgspec.msgpack.encode((json.dumps(head), self.pdfs))

    @classmethod
    def from_bytes(cls, data: bytes) -> Typeset:
        head, pdfs = msgspec.msgpack.decode(data, type=tuple[str, list[PartPdf]])
        page_count, boxes, found, facts = json.loads(head)
        boxes = {name: Box(*box) for name, box in boxes.items()}
        diagnostics = tuple(
            Diagnostic(message, place_span(place), hint, severity=severity)
            for message, place, hint, severity in found
        )
        return cls(pdfs, page_count, boxes, diagnostics, facts)


def page_numbers(typesets: Sequence[Typeset]) -> dict[str, int]:
    """The number of the page that each id will be on."""
    numbers: dict[str, int] = {}
    first = 1
    for typeset in typesets:
        for name, box in typeset.boxes.items():
            numbers.setdefault(name, first + box.page)
        first += typeset.page_count
    return numbers


class Storable(Protocol):
    def to_bytes(self) -> bytes: ...


class Task(Protocol):
    """Layout work for a worker process. It must pickle, and `key` must cover all that it reads."""

    @property
    def part(self) -> Part:
        """Gives the task its name, its size, and the places that its diagnostics refer to."""

    def key(self) -> str: ...

    def run(self) -> Storable:
        """A `Typeset`, for any task but a batch."""


@dataclass(frozen=True)
class Part:
    """One HTML document. `name` and `places` are not in the key: moving text spoils nothing."""

    name: str
    html: str
    css: str
    assets: Mapping[str, tuple[str, str]]
    """For each asset's project path, its file and that file's digest."""
    places: tuple[str, ...]
    """Each is `path:line`."""
    image_ppi: int
    artist: Artist | None
    density: Density = field(default_factory=Density)

    def key(self) -> str:
        digests = [f"{path} {asset[1]}" for path, asset in self.assets.items()]
        art = self.artist.key() if self.artist else ""
        return key_of(
            "part", self.html, self.css, repr((self.image_ppi, self.density)), art, *digests
        )


def make_part(
    name: str, html: str, css: str, files: Files, image_ppi: int, artist: Artist | None
) -> Part:
    places: list[str] = []

    def number(place: str) -> int:
        places.append(place)
        return len(places) - 1

    for url in *art_urls(html), *(url for _, url in find_art_urls(css)):
        check_art_url(artist, url)
    html = replace_places(html, number)
    assets = {path: files.identify(path) for path in asset_paths(css) + asset_paths(html)}
    return Part(name, html, str(css), assets, tuple(places), image_ppi, artist)
