"""Shares layout out over the cores, and does only what the cache does not hold."""
