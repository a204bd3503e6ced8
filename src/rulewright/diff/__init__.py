"""Compares a book with an earlier version of itself, or with itself under other options."""
