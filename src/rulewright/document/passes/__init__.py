"""Passes over the document tree. Each does one job, such as removing GM text."""
