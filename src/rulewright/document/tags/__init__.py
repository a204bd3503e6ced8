"""Runs the Jinja in a chapter: `{{ }}` and `{% %}`."""
