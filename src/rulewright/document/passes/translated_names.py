"""Lets a translation refer to its headings by the original's names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rulewright.diagnostics import BookError, fault
from rulewright.document.documents import Document
from rulewright.document.outline import ChapterSource, chapters_of, loosely
from rulewright.document.passes.catalogue import Catalogue, Target
from rulewright.project.locate import Location


class TranslatedCatalogue(Catalogue):
    """The third heading of a translated file stands for the third of its original."""

    def __init__(
        self,
        chapters: Sequence[ChapterSource],
        location: Location,
        original_of: Callable[[Document], Document | None],
    ) -> None:
        super().__init__(chapters, location)
        self._original_of = original_of
        self._originals = cache(self._read_original)

    def find(self, reference: str, here: Document | None, sections: bool = False) -> Target:
        try:
            return super().find(reference, here, sections)
        except BookError:
            documents = sorted(self.chapters, key=lambda document: document is not here)
            if "#" not in reference[1:] and (found := self._once_called(reference, documents)):
                return found
            raise

    def inside(self, document: Document, anchor: str) -> Target:
        try:
            return super().inside(document, anchor)
        except BookError:
            if found := self._once_called(anchor.rpartition("#")[2], [document]):
                return found
            raise

    def _once_called(self, name: str, documents: Iterable[Document]) -> Target | None:
        for document in documents:
            for old in self._originals(document):
                if loosely(name) in {loosely(n) for n in (old.typed_id, old.name, old.anchor) if n}:
                    return self._counterpart(old, document)
        return None

    def _read_original(self, document: Document) -> list[Target]:
        if (original := self._original_of(document)) is None:
            return []
        targets = Catalogue(chapters_of(original), self._location)._targets.get(original, [])
        return [target for target in targets if target.kind in ("heading", "table")]

    def _counterpart(self, old: Target, document: Document) -> Target:
        before = [target for target in self._originals(document) if target.kind == old.kind]
        after = [target for target in self._targets[document] if target.kind == old.kind]
        if len(before) != len(after):
            counts = f"{len(after)} {old.kind}s, and its original {len(before)}"
            id = old.typed_id or old.anchor or loosely(old.name)
            hint = f"make them match, or write `{{#{id}}}` after the one that is meant"
            raise fault(f"cannot find `{old.name}`: `{document.path}` has {counts}", hint=hint)
        return after[before.index(old)]
