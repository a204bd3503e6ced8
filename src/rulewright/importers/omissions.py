"""Collects what an import leaves out, and reports each kind once."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.diagnostics import Report, Span, counted

MAX_PLACES_LISTED = 5


class Omission(NamedTuple):
    message: str
    hint: str | None = None
    lists_all: bool = False


@dataclass
class Omissions:
    places: dict[Omission, dict[str, None]] = field(default_factory=dict)

    def add(self, omission: Omission, place: str = "") -> None:
        self.places.setdefault(omission, {})[place] = None

    def report(self, report: Report, path: str) -> None:
        for (message, hint, lists_all), found in self.places.items():
            places = [place for place in found if place]
            count = len(places) if lists_all else MAX_PLACES_LISTED
            listed = ", ".join(places[:count])
            if others := len(places[count:]):
                listed += f" and {counted(others, 'other')}"
            report.warn(f"{message}: {listed}" if listed else message, Span(path), hint)
