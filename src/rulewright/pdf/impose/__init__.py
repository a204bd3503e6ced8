"""Arranges finished pages on sheets, to fold or cut."""
