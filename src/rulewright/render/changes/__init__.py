"""The figures that moved in the text, and the change report."""
