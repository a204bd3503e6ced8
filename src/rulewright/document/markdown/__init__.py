"""Parses Markdown into the document tree. `parse.parse` is the way in."""
