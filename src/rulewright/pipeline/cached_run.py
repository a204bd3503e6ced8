"""Notices that a build or a check would only repeat the last one, without loading the book."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from rulewright.diagnostics import Diagnostic, Span
from rulewright.outputs.request import Request
from rulewright.pipeline.records import Ledger, decode_group
from rulewright.project.locate import Location
from rulewright.sources.cache import Cache, key_of
from rulewright.sources.files import Files, Observations


@dataclass(frozen=True)
class CachedRun:
    """What one build or check of a book read, wrote and reported."""

    observed: Observations
    groups: Ledger
    diagnostics: list[Diagnostic]


def _key(command: str, location: Location, request: Request) -> str:
    return key_of("run", command, repr(location), repr(replace(request, jobs=None)))


def save_run(
    cache: Cache, command: str, location: Location, request: Request, run: CachedRun
) -> None:
    """A run with an error is not saved."""
    if all(found.severity != "error" for found in run.diagnostics):
        cache.put(_key(command, location, request), json.dumps(asdict(run)).encode())


def find_run(cache: Cache, command: str, location: Location, request: Request) -> CachedRun | None:
    """The last run of this request, if no source that it read has changed."""
    data = cache.get(_key(command, location, request))
    if data is None:
        return None
    fields = json.loads(data)
    if not Files(location.root).still_true(fields["observed"]):
        return None
    groups = {name: decode_group(group) for name, group in fields["groups"].items()}
    warnings = [_diagnostic(**warning) for warning in fields["diagnostics"]]
    return CachedRun(fields["observed"], groups, warnings)


def _diagnostic(span: Any, trace: list[str], pages: list[int], **rest: Any) -> Diagnostic:
    return Diagnostic(span=span and Span(**span), trace=tuple(trace), pages=tuple(pages), **rest)
