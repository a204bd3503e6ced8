"""Decks of cards, made from the rows of tables."""
