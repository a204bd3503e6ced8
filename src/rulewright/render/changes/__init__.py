"""Presents the changes between two versions of a book: quoted values, tables and the report."""
