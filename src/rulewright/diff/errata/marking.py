"""Marks the words that differ between two texts, and keeps just enough of the rest."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

UNSPACED = "\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef"
"""Scripts that put no spaces between words, and so are compared character by character."""
CONTEXT_WORDS = 9
LEAST_KEPT = 0.35
"""If less of a text is left than this, the old and the new are each printed whole."""
ELLIPSIS = "… "
WITHHELD = "[…]"
"""Stands for old words that are now a secret."""

_WORD = re.compile(rf"[{UNSPACED}]\s*|[^\s{UNSPACED}]+\s*")
_ENDS_SENTENCE = re.compile(r"[.!?。][\"'”’»)\]]*\s*$")

IsHidden = Callable[[str, str, str], bool]
"""Is given deleted words, and the words before and after them."""


class Words(NamedTuple):
    state: Literal["kept", "deleted", "inserted"]
    text: str


class _Hunk(NamedTuple):
    kept: list[str]
    """The words before it."""
    deleted: list[str]
    inserted: list[str]


def words_of(text: str) -> list[str]:
    """Each with the space after it."""
    return _WORD.findall(f"{text} ")


def marked(old: str, new: str, is_hidden: IsHidden) -> list[Words]:
    hunks = _hunks(words_of(old), words_of(new))
    around = [_joined(hunk.kept) for hunk in hunks]
    # A secret sentence may be cut into several hunks, of which only one gives it away.
    has_secret = any(
        hunk.deleted and is_hidden(_joined(hunk.deleted), *around[n : n + 2])
        for n, hunk in enumerate(hunks)
    )
    result: list[Words] = []
    for number, (kept, deleted, inserted) in enumerate(hunks):
        is_last = number == len(hunks) - 1
        earlier = hunks[number - 1]
        is_mid_sentence = number > 0 and not _ENDS_SENTENCE.search("".join(earlier.inserted[-1:]))
        result.append(Words("kept", "".join(_context(kept, is_mid_sentence, not is_last))))
        result.append(
            Words("deleted", f"{WITHHELD} " if deleted and has_secret else "".join(deleted))
        )
        result.append(Words("inserted", "".join(inserted)))
    return [words for words in result if words.text]


def opening(text: str) -> str:
    """The first few words, by which a reader finds a passage."""
    words = words_of(text)
    return "".join(words if len(words) <= CONTEXT_WORDS + 2 else [*words[:CONTEXT_WORDS], "…"])


def _joined(words: Sequence[str]) -> str:
    return "".join(words).strip()


def _hunks(old: list[str], new: list[str]) -> list[_Hunk]:
    """The last has only the words that are kept at the end."""
    matcher = SequenceMatcher(None, [w.strip() for w in old], [w.strip() for w in new], False)
    *matches, _ = matcher.get_matching_blocks()
    if sum(match.size for match in matches) < LEAST_KEPT * min(len(old), len(new)):
        matches = []
    hunks, kept, at_old, at_new = [], list[str](), 0, 0
    for a, b, size in matches:
        is_between = (a, b) != (0, 0) and (a + size, b + size) != (len(old), len(new))
        # A stray "the" in the middle of a rewritten phrase would cut it into crumbs.
        if is_between and size == 1 and max(a - at_old, b - at_new) > 1:
            continue
        if (a, b) != (at_old, at_new):
            hunks.append(_Hunk(kept, old[at_old:a], new[at_new:b]))
        kept, at_old, at_new = new[b : b + size], a + size, b + size
    if (at_old, at_new) != (len(old), len(new)):
        hunks.append(_Hunk(kept, old[at_old:], new[at_new:]))
        kept = []
    return [*hunks, _Hunk(kept, [], [])]


def _context(kept: list[str], follows_change: bool, precedes_change: bool) -> Iterator[str]:
    """What is left of the sentence on each side of a change, up to a few words."""
    ends = [n + 1 for n, word in enumerate(kept) if _ENDS_SENTENCE.search(word)]
    head = min([CONTEXT_WORDS, *ends[:1]]) if follows_change else 0
    starts = [end for end in ends if end < len(kept) - 1]
    tail = max([len(kept) - CONTEXT_WORDS, *starts[-1:]]) if precedes_change else len(kept)
    if tail - head <= 2:
        yield from kept
    else:
        yield from (*kept[:head], ELLIPSIS, *kept[tail:])
