"""Cleans the lines that a PDF gives, and joins those that were wrapped."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.diagnostics import Source
from rulewright.importers.omissions import Omission, Omissions

SOFT_HYPHEN = "\xad"
GAP = re.compile(r"\t\s*| {2,}\s*")
"""What may part two columns."""

_HYPHENS = Omission(
    "a hyphen ended a line, so check the spelling of", "correct any that is wrong in the YAML"
)
_FIRST_HALVES = re.compile(r"(?i)half|self|well|ill|non|one|two|three|four|five|six|eight")
_SECOND_HALVES = re.compile(r"(?i)handed|headed|eyed|legged|sized|shaped|like|foot|level|born")


class PastedLine(NamedTuple):
    number: int
    text: str
    """With its indent, which shows its column."""

    @property
    def words(self) -> str:
        return " ".join(self.text.split())

    @property
    def ends_a_sentence(self) -> bool:
        return bool(re.search(r"[.!?…][)”’\"']*$", self.text))


def cleaned_lines(source: Source) -> list[PastedLine]:
    """Without the blank ones, which show as a jump in the numbers."""
    lines = (PastedLine(number, _cleaned(text)) for number, text in enumerate(source.lines, 1))
    return [line for line in lines if line.text]


def _cleaned(text: str) -> str:
    # Viewers often put a space after a ligature, and hardly a word ends in fi or fl.
    text = re.sub("(?<=[ﬁﬂﬃﬄ]) (?=[a-z])", "", text)
    text = re.sub("[ﬀ-ﬆ]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = re.sub("[\x02\ufffe]", SOFT_HYPHEN, re.sub("[\u200b\ufeff\f]", "", text))
    text = re.sub(r"[^\S\t]", " ", text).rstrip()
    return re.sub(f"{SOFT_HYPHEN}(?!$)", "", text)


def joined(lines: Sequence[str], vocabulary: set[str], omissions: Omissions) -> str:
    """`vocabulary` has the file's words in lower case, which show how it spells a broken one."""
    pieces: list[str] = []
    for line in filter(None, (" ".join(line.split()) for line in lines)):
        before = pieces.pop() if pieces else ""
        broken = re.search(r"([^\W\d_]{1,40})[-‐]$", before[-41:])
        if broken and line[0].islower():
            first, second = broken[1], re.split(r"\W", line)[0]
            hyphen = "-" * _has_own_hyphen(first, second, vocabulary)
            before = before[:-1] + hyphen + (" " if second in ("and", "or") else "")
            if f"{first}{hyphen}{second}".lower() not in vocabulary:
                omissions.add(_HYPHENS, f"`{first}{hyphen}{second}`")
        elif before and not re.search(rf"\S[-‐–—/{SOFT_HYPHEN}]$", before[-2:]):
            before += " "
        pieces += [before, line]
    return "".join(pieces).replace(SOFT_HYPHEN, "")


def _has_own_hyphen(first: str, second: str, vocabulary: set[str]) -> bool:
    if f"{first}{second}".lower() in vocabulary:
        return False
    is_compound = _FIRST_HALVES.fullmatch(first) or _SECOND_HALVES.fullmatch(second)
    return bool(is_compound) or second in ("and", "or") or f"{first}-{second}".lower() in vocabulary
