"""Decides which of the files that earlier builds wrote are out of date."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from rulewright.outputs.request import Request
from rulewright.pipeline.records import Group, Ledger, Origin
from rulewright.project.locate import Location
from rulewright.sources.files import Observations, digest
from rulewright.sources.fingerprint import Fingerprint


def origin_of(
    location: Location, out: Path, observed: Observations, options: Mapping[str, str] | None = None
) -> Origin:
    source = _source(location)
    name = source.name + "/book.yaml" * (source / "book.yaml").is_file()
    try:
        way = os.path.relpath(source.parent, out)
    except ValueError:  # On Windows, between two drives.
        way = str(source.parent)
    settings = None if options is None else digest(ascii(sorted(options.items())).encode())
    fingerprint = Fingerprint.of(location.root, observed)
    return Origin(location.id, digest(os.fsencode(way)), name, settings, fingerprint)


def _source(location: Location) -> Path:
    return location.root / location.path(location.only_chapter or ".")


def after_build(
    ledger: Ledger,
    made: Ledger,
    location: Location,
    request: Request,
    origin: Origin,
    has_errors: bool = False,
) -> Ledger:
    """The ledger with the groups that a build of one book has made.

    A whole build drops the book's other groups that are out of date, and the groups of any
    neighbouring book that has been renamed or removed. A partial build only marks the former.
    The build of one variant is whole for that variant's folder alone.
    """
    is_whole = request.is_whole and not has_errors
    folders = {group.folder for group in made.values() if group.files}
    is_current = cache(lambda fingerprint: fingerprint.is_current(location.root))

    def is_outdated(group: Group) -> bool:
        old = group.origin
        return old.options not in (None, origin.options) or not is_current(old.fingerprint)

    def has_lost_its_book(group: Group) -> bool:
        old = group.origin
        return old.parent == origin.parent and not (_source(location).parent / old.source).exists()

    kept = {}
    for name, group in ledger.items():
        if name in made:
            continue
        if group.origin.book == location.id or group.folder in folders:
            group = replace(group, is_outdated=is_outdated(group))
            is_covered = request.variant is None or group.folder in folders
            if is_whole and is_covered and group.is_outdated:
                continue
        elif is_whole and request.variant is None and has_lost_its_book(group):
            continue
        kept[name] = group
    return kept | {name: group for name, group in made.items() if group.files}
