"""A book's manifest, chapters, screen and sheet, as frozen models."""
