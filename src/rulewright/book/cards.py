"""Decks of cards, made from a table's rows."""

from __future__ import annotations

from rulewright.sources.schema import Model


class CardsOutput(Model):
    """The settings under `outputs.cards` in `book.yaml`."""
