"""Notices that a build or a check would only repeat the last one, without loading the book."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, replace

from rulewright.book.locate import Location
from rulewright.diagnostics import Diagnostic, Span
from rulewright.pipeline.records import Ledger, decode_group
from rulewright.pipeline.request import Request
from rulewright.sources.cache import Cache, key_of
from rulewright.sources.files import Files, Observations


@dataclass(frozen=True)
class Stamp:
    """What one book's run read, wrote and reported. Only those with no errors are kept."""

    observed: Observations
    groups: Ledger
    diagnostics: list[Diagnostic]


def _key(command: str, location: Location, request: Request) -> str:
    return key_of("stamp", command, repr(location), repr(replace(request, jobs=None)))


def leave_stamp(
    cache: Cache, command: str, location: Location, request: Request, stamp: Stamp
) -> None:
    if all(found.severity != "error" for found in stamp.diagnostics):
        cache.put(_key(command, location, request), json.dumps(asdict(stamp)).encode())


def current_stamp(cache: Cache, command: str, location: Location, request: Request) -> Stamp | None:
    """The last one, if every source is as it was."""
    data = cache.get(_key(command, location, request))
    if data is None:
        return None
    fields = json.loads(data)
    if not Files(location.root).still_true(fields["observed"]):
        return None
    groups = {name: decode_group(group) for name, group in fields["groups"].items()}
    warnings = [
        Diagnostic(**w | {"span": w["span"] and Span(**w["span"]), "trace": tuple(w["trace"])})
        for w in fields["diagnostics"]
    ]
    return Stamp(fields["observed"], groups, warnings)
