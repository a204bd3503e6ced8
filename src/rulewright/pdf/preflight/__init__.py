"""Inspects any PDF for what a printer would reject."""
