"""Distributions with integer weights. Knows nothing of books."""
