"""Lays out one part and paints it. The only package that imports WeasyPrint."""
