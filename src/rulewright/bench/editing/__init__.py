"""Changes the author's files: only the text that was edited, and only where that is allowed."""
