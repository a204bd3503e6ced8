"""The web edition, and the page that shows every book."""
