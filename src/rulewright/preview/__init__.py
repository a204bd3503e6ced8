"""Rebuilds on every save, and serves the result on localhost."""
