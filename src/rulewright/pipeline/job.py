"""What the maker of an output is given, and what it hands back."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Artifact:
    """A finished file. `path` is relative to the book's output folder."""

    path: str
    data: bytes
    pages: int | None = None
