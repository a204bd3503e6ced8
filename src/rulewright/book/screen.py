"""`screen.yaml`: the panels of a GM screen."""

from __future__ import annotations

from rulewright.sources.schema import Model


class ScreenOutput(Model):
    """The settings under `outputs.screen` in `book.yaml`."""
