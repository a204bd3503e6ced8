"""Writes the document tree as HTML, for paper and for the web."""
