"""The pages that have to be printed again after a change."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class ChangedPage:
    number: int
    title: str
    """The title of its chapter or panel."""
    picture: str
    """A JPEG in base 64, or empty."""
    is_landscape: bool


@dataclass(frozen=True)
class Reprint:
    """The changed pages of one PDF. A page count of 0 means that a version has no such file."""

    name: str
    page_count: int
    old_page_count: int
    pages: tuple[ChangedPage, ...]
    for_gm: bool = False

    def for_players(self) -> Reprint:
        """The same, but with only the page numbers if the file is for the GM."""
        bare = tuple(replace(page, title="", picture="") for page in self.pages)
        return replace(self, pages=bare) if self.for_gm else self

    @property
    def numbers(self) -> list[int]:
        return [page.number for page in self.pages]

    @property
    def titles(self) -> list[str]:
        return list(dict.fromkeys(page.title for page in self.pages if page.title))
