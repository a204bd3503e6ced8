"""Collects what an import leaves out, and reports each kind once."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.diagnostics import Report, Span, counted

MAX_PLACES_LISTED = 5


class Omission(NamedTuple):
    message: str
    hint: str | None = None


@dataclass
class Omissions:
    places: dict[Omission, dict[str, None]] = field(default_factory=dict)

    def add(self, omission: Omission, place: str = "") -> None:
        self.places.setdefault(omission, {})[place] = None

    def report(self, report: Report, path: str) -> None:
        for (message, hint), found in self.places.items():
            places = [place for place in found if place]
            listed = ", ".join(places[:MAX_PLACES_LISTED])
            if others := len(places[MAX_PLACES_LISTED:]):
                listed += f" and {counted(others, 'other')}"
            report.warn(f"{message}: {listed}" if listed else message, Span(path), hint)
