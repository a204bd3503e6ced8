"""Reserved characters that carry Jinja's embeds and values unchanged through Markdown."""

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
    """Encode the characters that Markdown would read as syntax, such as the `>` of `>99%`."""
    risky = set(string.punctuation) - set(_MARKDOWN_IN_CELLS if keep_emphasis else "")
    return "".join(
        chr(_SHIFT + ord(c)) if c in risky or (index == 0 and c in string.digits) else c
        for index, c in enumerate(text)
    )


def restore(text: str) -> str:
    """Undo `protect`."""
    if text.isascii():
        return text
    return _PROTECTED.sub(lambda found: chr(ord(found[0]) - _SHIFT), text)
