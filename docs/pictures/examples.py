"""Reads the docs' examples. A fenced block that starts with a path in a comment is a file."""

from __future__ import annotations

import re

FENCE = re.compile(r"^(`{3,})(\w*)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
_PATH_COMMENT = re.compile(r"(?:#|<!--|/\*|\{#) ([\w./-]+\.\w+)(?: -->| \*/| #\}|:.*)?\n")


def example_file(block: str) -> tuple[str, str] | None:
    """The path and text of the file that a block shows, if it shows one."""
    comment = _PATH_COMMENT.match(block)
    return (comment[1], block[comment.end() :]) if comment else None
