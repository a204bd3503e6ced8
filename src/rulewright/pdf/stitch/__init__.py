"""Joins laid-out parts into one PDF, with its page numbers and its fonts."""
