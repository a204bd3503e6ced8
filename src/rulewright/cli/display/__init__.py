"""Draws results and progress for the terminal."""
