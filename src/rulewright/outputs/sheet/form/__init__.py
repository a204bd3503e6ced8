"""Lays out a character sheet, and turns its PDF into a fillable form."""
