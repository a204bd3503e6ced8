"""From a book to HTML: Jinja, Markdown, figures, themes and the web edition."""
