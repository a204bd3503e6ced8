"""Markdown to safe HTML. `conversion` runs `blocks`, `assembly` with `inline`, `shaping`."""
