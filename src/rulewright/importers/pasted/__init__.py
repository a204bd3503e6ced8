"""Finds numbered tables in text that was copied from a PDF, which keeps lines and loses cells."""
