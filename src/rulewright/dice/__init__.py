"""Distributions with integer weights. This package knows nothing of books or of formulas."""
