"""A book's manifest and chapter files, as frozen models."""
