"""Fits a screen's blocks to its panels."""
