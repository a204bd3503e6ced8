"""Rebuilds on every save, and shows the result on loopback."""
