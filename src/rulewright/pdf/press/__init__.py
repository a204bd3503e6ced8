"""Prepares a finished PDF for a printer: boxes, marks, colour, PDF/X."""
