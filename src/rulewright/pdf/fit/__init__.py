"""Fits blocks to a panel: measure them once, compute the layout, then set it level."""
