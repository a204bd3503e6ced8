"""Brings in other people's spreadsheets and documents, and starts new projects."""
