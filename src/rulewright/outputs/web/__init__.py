"""The web edition, and the index page that lists every book."""
