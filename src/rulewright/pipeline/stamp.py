"""Notices that a build would only repeat the last one, without loading the book."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, replace

from rulewright.book.locate import Location
from rulewright.diagnostics import Diagnostic, Span
from rulewright.pipeline.request import Request
from rulewright.pipeline.store import Store, Written
from rulewright.sources.cache import key_of
from rulewright.sources.files import Files, Observations


@dataclass(frozen=True)
class Stamp:
    """What one book's build read, wrote and reported. Only those with no errors are kept."""

    observed: Observations
    written: list[Written]
    diagnostics: list[Diagnostic]


def _key(location: Location, request: Request) -> str:
    return key_of("stamp", repr(location), repr(replace(request, jobs=None)))


def leave_stamp(store: Store, location: Location, request: Request, stamp: Stamp) -> None:
    store.cache.put(_key(location, request), json.dumps(asdict(stamp)).encode())


def current_stamp(store: Store, location: Location, request: Request) -> Stamp | None:
    data = store.cache.get(_key(location, request))
    if data is None:
        return None
    fields = json.loads(data)
    written = [Written(**file) for file in fields["written"]]
    if not Files(location.root).still_true(fields["observed"]) or not all(
        map(store.holds, written)
    ):
        return None
    warnings = [
        Diagnostic(**w | {"span": w["span"] and Span(**w["span"]), "trace": tuple(w["trace"])})
        for w in fields["diagnostics"]
    ]
    return Stamp(fields["observed"], written, warnings)
