"""Chapters: Jinja, then Markdown, then safe HTML whose references are resolved last."""
