"""The pictures that a theme draws for itself. Each folder here is a style; the files are shared.

Lengths are in millimetres. A point is a complex number, `x + y * 1j`, with y downwards.
"""
