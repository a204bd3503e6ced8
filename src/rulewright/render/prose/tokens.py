"""Characters that carry what Jinja made through Markdown untouched."""

from __future__ import annotations

import re
import string

# Unicode sets these aside for a program's own use, so no real text holds them.
BLOCK, INLINE, END, LINE = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_SHIFT = 0x10FF00

EMBED = re.compile(f"([{BLOCK}{INLINE}])([0-9a-z]+){END}")
RESERVED = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f{BLOCK}-{LINE}\U0010ff00-\U0010ff7f]")
_PROTECTED = re.compile("[\U0010ff00-\U0010ff7f]")
_MARKDOWN_IN_CELLS = "*_~`![]()\\:/.'\""


def embed_token(key: str, block: bool) -> str:
    return (BLOCK if block else INLINE) + key + END


def protect(text: str, keep_emphasis: bool = False) -> str:
    """`text` with nothing that Markdown could read as syntax: `>99%` is no quotation."""
    risky = set(string.punctuation) - set(_MARKDOWN_IN_CELLS if keep_emphasis else "")
    return "".join(
        chr(_SHIFT + ord(c)) if c in risky or (index == 0 and c in string.digits) else c
        for index, c in enumerate(text)
    )


def restore(text: str) -> str:
    if text.isascii():
        return text
    return _PROTECTED.sub(lambda found: chr(ord(found[0]) - _SHIFT), text)
