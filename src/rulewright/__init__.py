"""Rulebooks, GM screens and character sheets, computed from the rules."""
