"""Puts painted pieces together as the pages of a part, and checks that all can be seen."""
