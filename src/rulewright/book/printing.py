"""What a printer asks for, and how pages are imposed on sheets."""

from __future__ import annotations

from rulewright.sources.schema import Model


class Press(Model):
    """The settings under `press` in `book.yaml`."""


class Booklet(Model):
    """The settings under `booklet` in a handbook or a zine."""
