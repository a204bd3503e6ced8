"""`sheet.yaml`: the fields of a character sheet."""

from __future__ import annotations

from rulewright.sources.schema import Model


class SheetOutput(Model):
    """The settings under `outputs.sheet` in `book.yaml`."""
