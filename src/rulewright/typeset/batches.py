"""The tasks that lay a part out. A long chapter is set in batches, on any core, each cached.

The writer of a chapter marks where it may be cut. Each batch is a document of its own, in which
empty stubs stand for the blocks on either side, so that styles such as `h2 + h3` still apply.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from rulewright.document.writers.cuts import BODY_EDGE, CUT
from rulewright.pictures.assets import asset_paths
from rulewright.sources.cache import key_of
from rulewright.sources.places import replace_places
from rulewright.typeset.density import PageQuota
from rulewright.typeset.galley_data import Galley
from rulewright.typeset.parts import Part, Typeset


@dataclass(frozen=True)
class WholePart:
    """The task of making a part's pages in one go."""

    part: Part
    starts_on_verso: bool = False
    quota: PageQuota | None = None

    def key(self) -> str:
        return key_of(self.part.key(), repr((self.starts_on_verso, self.quota)))

    def run(self) -> Typeset:
        from rulewright.typeset.galley.layout import lay_out_flow

        return lay_out_flow(self.part, self.starts_on_verso, self.quota).write()


@dataclass(frozen=True)
class Batch:
    """The task of setting and painting one run of a chapter's blocks."""

    part: Part
    places: tuple[int, ...]
    """The chapter's number for each of the batch's own places."""

    def key(self) -> str:
        return self._key

    @cached_property
    def _key(self) -> str:
        return key_of("batch", self.part.key())

    def run(self) -> Galley:
        from rulewright.typeset.galley.layout import set_flow_of

        return set_flow_of(self.part).paint()


def batches_of(part: Part) -> list[Batch]:
    """None for a part that must be set whole."""
    if BODY_EDGE not in part.html:
        return []
    head, body, tail = part.html.split(BODY_EDGE)
    # Between two runs of blocks lie the stubs of the block before the cut and the one after it.
    pieces = ["", "", *body.split(CUT), "", ""]
    return [
        _batch(part, "".join([head, pieces[n - 2], pieces[n], pieces[n + 2], tail]))
        for n in range(2, len(pieces), 3)
    ]


def _batch(part: Part, html: str) -> Batch:
    places: list[int] = []

    def number(place: str) -> int:
        places.append(int(place))
        return len(places) - 1

    html = replace_places(html, number)
    used = {*asset_paths(part.css), *asset_paths(html)}
    assets = {path: file for path, file in part.assets.items() if path in used}
    own = replace(part, html=html, assets=assets, places=tuple(part.places[n] for n in places))
    return Batch(own, tuple(places))
