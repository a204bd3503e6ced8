"""Lists, section by section, what a reader must change in the old version."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, groupby

from rulewright.diff.errata.marking import WITHHELD, Words, marked, opening
from rulewright.diff.errata.pairing import (
    aligned,
    differing_runs,
    earlier_sections,
    moved_sections,
    similarity,
    vocabulary,
)
from rulewright.diff.errata.passages import Pages, Passage, Section
from rulewright.diff.errata.secrets import Secrets
from rulewright.diff.errata.tables import TableExtract, changed_part, whole_table

SHORTEST_MOVED = 20
"""In characters. A shorter passage may well be in two places by chance."""


@dataclass(frozen=True)
class Correction:
    old_pages: Pages
    new_pages: Pages
    action: str = ""
    """The name of the label that says what to do, if the marked words do not show it."""
    words: Sequence[Words] = ()
    tables: Sequence[TableExtract] = ()


@dataclass(frozen=True)
class CorrectedSection:
    path: tuple[str, ...]
    """The chapter's title, and then each heading down to this section's."""
    corrections: Sequence[Correction]


class Corrector:
    """Every word that it takes from the old version goes past `secrets` first."""

    def __init__(self, old: Sequence[Section], new: Sequence[Section], secrets: Secrets) -> None:
        self._old, self._new, self._secrets = old, new, secrets
        found = earlier_sections(old, new)
        self._earlier = {section: found[section] for section in new if section in found}
        self._later = {before: after for after, before in self._earlier.items()}
        self._moved = moved_sections(old, self._earlier)
        self._sources = self._moved_passages()

    def _moved_passages(self) -> dict[Passage, Section]:
        """Each passage that has left one place and come to another, with its old section."""
        left: dict[Passage, Section] = {}
        arrived = {p for s in self._new if s not in self._earlier for p in s.passages}
        for before in self._old:
            now = self._later[before].passages if before in self._later else []
            for gone, come in differing_runs(before.passages, now):
                left |= {before.passages[n]: before for n in gone}
                arrived.update(now[n] for n in come)
        moved = arrived & left.keys()
        return {p: left[p] for p in moved if p.kind != "text" or len(p.text) >= SHORTEST_MOVED}

    def sections(self) -> Iterator[CorrectedSection]:
        deleted, last = self._deleted_sections(), None
        page: Pages = ()
        yield from deleted[None]
        for section in self._new:
            if before := self._earlier.get(section):
                corrections = [*self._of_heading(before, section), *self._of_text(before, section)]
                if section not in self._moved:
                    page = _end_of(before)
                last = before
            else:
                corrections = list(self._of_new_section(section, page))
            if corrections:
                yield CorrectedSection(section.path, corrections)
            yield from deleted.pop(last, []) if last else ()

    def _deleted_sections(self) -> dict[Section | None, list[CorrectedSection]]:
        """By the old section that each came after. What was inside one is not listed again."""
        deleted: dict[Section | None, list[CorrectedSection]] = defaultdict(list)
        last = None
        for section in self._old:
            if section in self._later:
                last = section
            elif section.parent is None or section.parent in self._later:
                path = self._later[section.parent].path if section.parent else ()
                action = "delete_section" if path else "delete_chapter"
                lines = (line for passage in section.passages for line in passage.lines)
                is_hidden = any(map(self._secrets.hides, [section.title, *lines]))
                path += (WITHHELD if is_hidden else section.title,)
                correction = Correction(_start_of(section), (), action)
                deleted[last].append(CorrectedSection(path, [correction]))
        return deleted

    def _name_of(self, old: Section) -> list[Words]:
        if old in self._later:
            return [Words("kept", self._later[old].title)]
        return [] if self._secrets.hides(old.title) else [Words("kept", old.title)]

    def _of_heading(self, old: Section, new: Section) -> Iterator[Correction]:
        pages = _start_of(old), _start_of(new)
        if old.title != new.title:
            yield Correction(
                *pages, "new_heading", marked(old.title, new.title, self._secrets.hides)
            )
        if new in self._moved:
            has_same_parent = old.parent is (new.parent and self._earlier.get(new.parent, new))
            if old.parent and not has_same_parent and (name := self._name_of(old.parent)):
                yield Correction(*pages, "moved_from", name)
            else:
                yield Correction(*pages, "moved_section")

    def _of_new_section(self, section: Section, page: Pages) -> Iterator[Correction]:
        yield Correction(
            page, _start_of(section), "new_section" if section.parent else "new_chapter"
        )
        for passage in section.passages:
            added = self._added(passage, page)
            # The whole of a new section in bold would be hard to read.
            plain = [Words("kept", words.text) for words in added.words]
            yield replace(added, action="" if added.action == "add" else added.action, words=plain)

    def _of_text(self, old: Section, new: Section) -> Iterator[Correction]:
        for gone, come in differing_runs(old.passages, new.passages):
            page = old.passages[gone.start - 1].pages[-1:] if gone.start else _start_of(old)
            before, after = [old.passages[n] for n in gone], [new.passages[n] for n in come]
            before, after = _without_splits(before, after)
            after, before = _without_splits(after, before)
            for was, now in self._paired(before, after):
                page = was.pages[-1:] if was else page
                if was:
                    yield from self._changed(was, now) if now else self._deleted(was)
                elif now:
                    yield self._added(now, page)

    def _paired(
        self, old: Sequence[Passage], new: Sequence[Passage]
    ) -> Iterator[tuple[Passage | None, Passage | None]]:
        words = cache(lambda passage: vocabulary(passage.lines))

        def alike(a: int, b: int) -> float:
            was, now = old[a], new[b]
            if was.kind != now.kind or was in self._sources or now in self._sources:
                return 0
            is_same_figure = was.kind != "text" and was.text == now.text
            is_only_pair = len(old) == len(new) == 1
            return (is_same_figure or is_only_pair) + similarity(words(was), words(now))

        for a, b in aligned(range(len(old)), range(len(new)), alike):
            yield None if a is None else old[a], None if b is None else new[b]

    def _added(self, passage: Passage, page: Pages) -> Correction:
        if source := self._sources.get(passage):
            was = next(own.pages for own in source.passages if own == passage)
            start = opening(passage.text or " ".join(passage.headings))
            return Correction(was, passage.pages, "moved_here", [Words("kept", start)])
        if passage.kind == "text":
            return Correction(page, passage.pages, "add", [Words("inserted", passage.text)])
        tables = whole_table(passage) if passage.kind == "table" else []
        title = [Words("kept", passage.text)] if passage.text else []
        return Correction(page, passage.pages, f"new_{passage.kind}", title, tables)

    def _deleted(self, passage: Passage) -> Iterator[Correction]:
        if passage in self._sources:
            return
        is_hidden = any(map(self._secrets.hides, passage.lines))
        text = passage.text or " · ".join(passage.headings)
        words = [Words("deleted", WITHHELD)] if is_hidden else [Words("deleted", text)]
        action = "delete" if passage.kind == "text" else f"delete_{passage.kind}"
        yield Correction(passage.pages, (), action, words)

    def _changed(self, old: Passage, new: Passage) -> Iterator[Correction]:
        is_reworded = old.text != new.text
        title = [Words("kept", new.text)] if new.text else []
        words = marked(old.text, new.text, self._secrets.hides) if is_reworded else title
        if new.kind == "text":
            yield Correction(old.pages, new.pages, "", words)
        elif new.kind == "table":
            tables, pages = changed_part(old, new, self._secrets)
            if tables or is_reworded:
                now = new.pages if new.pages != old.pages else ()
                yield Correction(pages or old.pages, now, "in_table", words, tables)
        elif old.drawing != new.drawing:
            # A picture's description is not printed, so a change to it alone is no erratum.
            yield Correction(old.pages, new.pages, f"changed_{new.kind}", title)


def merged(sections: Sequence[CorrectedSection]) -> Iterator[CorrectedSection]:
    """Neighbours with one path become one."""
    for path, own in groupby(sections, key=lambda section: section.path):
        yield CorrectedSection(path, [each for section in own for each in section.corrections])


def _start_of(section: Section) -> Pages:
    return (section.page,) if section.page else ()


def _end_of(section: Section) -> Pages:
    return section.passages[-1].pages[-1:] if section.passages else _start_of(section)


def _without_splits(
    wholes: Sequence[Passage], parts: Sequence[Passage]
) -> tuple[list[Passage], list[Passage]]:
    """Both lists, less each paragraph of the first that is several of the second, joined."""
    unsplit, rest = [], list(parts)
    for whole in wholes:
        starts = (n for n, part in enumerate(rest) if whole.text.startswith(f"{part.text} "))
        start = next(starts, len(rest)) if whole.kind == "text" else len(rest)
        joined = list(accumulate((part.text for part in rest[start:]), "{} {}".format))
        if whole.text in joined:
            del rest[start : start + joined.index(whole.text) + 1]
        else:
            unsplit.append(whole)
    return unsplit, rest
