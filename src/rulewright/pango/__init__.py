"""Pango, the one library that pip cannot install: finding it, and fetching a private copy."""
