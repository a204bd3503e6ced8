"""Finds which section, passage or row of the old version became which of the new."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from difflib import SequenceMatcher
from typing import TypeVar

from rulewright.diff.errata.marking import words_of
from rulewright.diff.errata.passages import Section

T = TypeVar("T", bound=Hashable)

LEAST_SIMILARITY = 0.4
SEARCH_AHEAD = 60
"""How far past its last match an item is looked for."""


def vocabulary(lines: Iterable[str]) -> frozenset[str]:
    return frozenset(word.strip(" .,;:").casefold() for line in lines for word in words_of(line))


def similarity(old: Set[str], new: Set[str]) -> float:
    """From 0 to 1. A text that has only grown or shrunk is still somewhat like its old self."""
    shared = len(old & new)
    return shared and shared / (0.75 * min(len(old), len(new)) + 0.25 * max(len(old), len(new)))


def differing_runs(old: Sequence[T], new: Sequence[T]) -> Iterator[tuple[range, range]]:
    for tag, a, a_end, b, b_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if tag != "equal":
            yield range(a, a_end), range(b, b_end)


def aligned(
    old: range, new: range, alike: Callable[[int, int], float]
) -> Iterator[tuple[int | None, int | None]]:
    """Pair the indexes of a differing run, in order. One with no match is paired with `None`."""
    start = new.start
    for own in old:
        scores = {n: alike(own, n) for n in range(start, min(new.stop, start + SEARCH_AHEAD))}
        best = max(scores, key=scores.__getitem__, default=None)
        rivals = range(own + 1, min(old.stop, own + SEARCH_AHEAD))
        if (
            best is None
            or scores[best] < LEAST_SIMILARITY
            or any(alike(rival, best) > scores[best] for rival in rivals)
        ):
            yield own, None
        else:
            yield from ((None, added) for added in range(start, best))
            yield own, best
            start = best + 1
    yield from ((None, added) for added in range(start, new.stop))


def earlier_sections(old: Sequence[Section], new: Sequence[Section]) -> dict[Section, Section]:
    """For each new section that has one, its old self."""
    found: dict[Section, Section] = {}

    def left() -> tuple[list[Section], list[Section]]:
        taken = set(found.values())
        return [s for s in old if s not in taken], [s for s in new if s not in found]

    def by_key(key: Callable[[Section], Hashable]) -> None:
        (before, after), waiting = left(), defaultdict(list)
        for section in before:
            waiting[key(section)].append(section)
        found.update({s: waiting[key(s)].pop(0) for s in after if waiting[key(s)]})

    by_key(lambda section: (section.path, tuple(section.passages)))
    by_key(lambda section: section.path)
    by_key(lambda section: (section.title, tuple(section.passages)))
    found |= _by_similarity(*left(), old, new)
    # Under a parent that was renamed, a heading still counts even if all its text is new.
    by_key(lambda s: (s.title, s.parent and found.get(s.parent, s.parent)))
    return found


def _by_similarity(
    before: Sequence[Section], after: Sequence[Section], *every: Sequence[Section]
) -> dict[Section, Section]:
    lines: dict[Section | None, list[str]] = defaultdict(list)
    for section in (section for version in every for section in version):
        lines[section.parent].append(section.title)
    words = {
        s: vocabulary([s.title, *lines[s], *(line for p in s.passages for line in p.lines)])
        for s in (*before, *after)
    }
    scores = (
        (similarity(words[a], words[b]) + 0.2 * (a.title == b.title), a, b)
        for a in before
        for b in after
    )
    found: dict[Section, Section] = {}
    taken = set()
    for _, a, b in sorted((s for s in scores if s[0] >= 0.6), key=lambda s: -s[0]):
        if b not in found and a not in taken:
            found[b] = a
            taken.add(a)
    return found


def moved_sections(old: Sequence[Section], earlier: dict[Section, Section]) -> set[Section]:
    """The new sections that have another parent, or another place among their siblings."""
    position = {section: n for n, section in enumerate(old)}
    moved = set()
    siblings: dict[Section | None, list[Section]] = defaultdict(list)
    for section, before in earlier.items():
        if before.parent is (section.parent and earlier.get(section.parent, section.parent)):
            siblings[section.parent].append(section)
        else:
            moved.add(section)
    for own in siblings.values():
        as_it_was = sorted(own, key=lambda section: position[earlier[section]])
        moved |= {own[n] for _, run in differing_runs(as_it_was, own) for n in run}
    return moved
