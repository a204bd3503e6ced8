"""Presents what changed: quoted values, tables and the report."""
