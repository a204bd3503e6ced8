"""CommonMark's flanking rules, which say whether a run of `*` or `_` can open or close emphasis.

Python-Markdown looks only for spaces beside a run, so it would delete the asterisks of `2*, 3*`.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from markdown.util import ETX, STX

_RUN = r"\*+|_+|~+|=+"
# Python-Markdown reads a run's role from the name of the group that matched it.
_ROLES = {
    (True, True): re.compile(f"(?P<ambiguous>{_RUN})"),
    (True, False): re.compile(f"(?P<start>{_RUN})"),
    (False, True): re.compile(f"(?P<end>{_RUN})"),
}
_ENDS_A_LABEL = ":.!?"


@dataclass(frozen=True)
class Flanking:
    """Stands in for the pattern with which Python-Markdown classes a run of delimiters."""

    works_inside_words: bool

    def match(self, text: str, start: int) -> re.Match[str] | None:
        run = _ROLES[True, True].match(text, start)
        before = text[start - 1] if start else " "
        if run is None or before == text[start]:
            return None
        after = text[run.end() : run.end() + 1] or " "
        opens, closes = _flanks(after, before), _flanks(before, after)
        if not self.works_inside_words:
            opens, closes = (
                opens and (not closes or _is_punctuation(before)),
                closes and (not opens or _is_punctuation(after)),
            )
        elif len(run[0]) > 1 and before in _ENDS_A_LABEL:
            # `**Range:**touch` is common in stat blocks, and can only mean bold.
            closes = True
        role = _ROLES.get((opens, closes))
        return role.match(text, start) if role else None


def _flanks(inner: str, outer: str) -> bool:
    """Whether a run with these characters on its two sides clings to the `inner` one."""
    if inner.isspace():
        return False
    # Chinese and Japanese have no spaces to put outside a run.
    is_apart = outer.isspace() or _is_punctuation(outer) or _is_wide(outer)
    return is_apart or not _is_punctuation(inner)


def _is_punctuation(character: str) -> bool:
    """Python-Markdown's placeholders stand for code, links and tags, which end in punctuation."""
    return character in (STX, ETX) or unicodedata.category(character)[0] in "PS"


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"
