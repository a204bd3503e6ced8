"""Imports tables from spreadsheets and documents, and starts new projects."""
