"""The Markdown of other tools, each read into our own nodes. `dialect.py` has the stages."""
