"""What is particular to a folder that Obsidian keeps: a vault."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulewright.project.load import Book
from rulewright.sources.files import Files

TEMPLATE_COMMAND = re.compile(
    r"<%(?:(?!<%).)*?%>|\{\{(?:title|date|time|VALUE|NAME|DATE)(?::[^{}]*)?\}\}", re.DOTALL
)
"""Of Templater, of QuickAdd, or of Obsidian itself."""
_FOLDER = re.compile(r"(?i)(?:[^/]*/)*?[^/]*template[rs]?/")


def is_vault(book: Book) -> bool:
    return any(map(book.files.is_folder, (".obsidian", book.location.path(".obsidian"))))


def forgives_missing_files(book: Book) -> bool:
    """Obsidian and site generators go on without a picture or a note, so their users' folders lack
    some. A `book.yaml` makes it a book of ours, which must have them all."""
    return not book.has_manifest and bool(book.site or is_vault(book))


def template_folders(files: Files, notes: Iterable[str]) -> list[str]:
    """Its settings name them, but we read no hidden file. A game's rules may have templates too,
    so a folder needs both the name and a note with a command in it."""
    folders: list[str] = []
    for path in notes:
        found = _FOLDER.match(path)
        if found and found[0] not in folders:
            text = files.read_bytes(path).decode(errors="replace")
            folders += [found[0]] if TEMPLATE_COMMAND.search(text) else []
    return folders
