"""Fits blocks to a panel or card: measure them once, compute the layout, then set it level."""
