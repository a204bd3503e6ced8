"""Lays out a character sheet, and makes a form of its PDF."""
