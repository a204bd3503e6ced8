"""What goes to the typesetter and what comes back. Both are plain data, so both can be cached."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

from rulewright.render.assets import asset_paths
from rulewright.render.places import replace_places
from rulewright.sources.cache import key_of
from rulewright.sources.files import Files


@dataclass(frozen=True)
class Box:
    """A border box, in points from the top left corner of the trimmed page. Pages count from 0."""

    page: int
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Fault:
    """Something wrong with a layout. `place` is an element's `data-at`: an index into `places`."""

    message: str
    place: int | None = None
    hint: str | None = None
    is_error: bool = True


class SourceChanged(BaseException):
    """A file was saved during the build. WeasyPrint would swallow an ordinary exception."""


class LayoutTooCostly(Exception):
    """A part is past one of the layout's limits. The message says which."""


@dataclass(frozen=True)
class Typeset:
    """A laid-out part. Its PDF is not complete until it has been stitched."""

    pdf: bytes
    page_count: int
    boxes: Mapping[str, Box]
    """For each element with an id, its box on the first page where it appears."""
    faults: tuple[Fault, ...] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Anything else that JSON can hold. The typesetter's own entries are for the stitcher."""

    def to_bytes(self) -> bytes:
        boxes = {name: list(vars(box).values()) for name, box in self.boxes.items()}
        head = [self.page_count, boxes, [asdict(fault) for fault in self.faults], self.facts]
        return json.dumps(head).encode() + b"\n" + self.pdf

    @classmethod
    def from_bytes(cls, data: bytes) -> Typeset:
        head, _, pdf = data.partition(b"\n")
        page_count, boxes, faults, facts = json.loads(head)
        boxes = {name: Box(*box) for name, box in boxes.items()}
        return cls(pdf, page_count, boxes, tuple(Fault(**fault) for fault in faults), facts)


def page_numbers(typesets: Sequence[Typeset]) -> dict[str, int]:
    """The number of the page that each id will be on."""
    numbers: dict[str, int] = {}
    first = 1
    for typeset in typesets:
        for name, box in typeset.boxes.items():
            numbers.setdefault(name, first + box.page)
        first += typeset.page_count
    return numbers


class Task(Protocol):
    """Layout work for a worker process. It must pickle, and `key` must cover all that it reads."""

    @property
    def part(self) -> Part:
        """Gives the task its name, its size, and the places that its faults refer to."""

    def key(self) -> str: ...

    def run(self) -> Typeset: ...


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

    @property
    def part(self) -> Part:
        return self

    def key(self) -> str:
        digests = [f"{path} {asset[1]}" for path, asset in self.assets.items()]
        return key_of("part", self.html, self.css, str(self.image_ppi), *digests)

    def run(self) -> Typeset:
        from rulewright.pdf.typeset.layout import lay_out

        return lay_out(self).write()


def make_part(name: str, html: str, css: str, files: Files, image_ppi: int) -> Part:
    places: list[str] = []

    def number(place: str) -> int:
        places.append(place)
        return len(places) - 1

    html = replace_places(html, number)
    assets = {path: files.identify(path) for path in asset_paths(css) + asset_paths(html)}
    return Part(name, html, str(css), assets, tuple(places), image_ppi)
