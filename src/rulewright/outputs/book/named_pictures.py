"""Finds whether a book names a picture anywhere, so that one for the GM is never spot art.

It searches the files as they were typed, since text for the GM is in no player's manuscript.
"""

from __future__ import annotations

import html
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from unicodedata import normalize
from urllib.parse import unquote

import webencodings

from rulewright.diagnostics import BookError
from rulewright.pictures.checks import SUFFIXES
from rulewright.project.locate import MARKDOWN_SUFFIXES, TRANSLATIONS, Location
from rulewright.sources.files import Files
from rulewright.sources.spreadsheet import SPREADSHEET_SUFFIXES, WORKBOOK_SUFFIXES
from rulewright.sources.workbook import read_workbook
from rulewright.sources.yaml_text import YAML_SUFFIXES

_SOURCES = (*MARKDOWN_SUFFIXES, ".txt", *YAML_SUFFIXES, ".json", ".css", *SPREADSHEET_SUFFIXES)
_BOOK_FOLDERS = ("content", "tables", TRANSLATIONS)
_ENCODING = re.compile(r"""encoding["']?\s*:\s*["']?([\w-]+)""")
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|([^\w\s]|_))")
"""Those of YAML, JSON and Markdown."""
_JOINED_STRINGS = re.compile(r"""["']\s*[~+][^{}\n]{0,200}?[~+]\s*["']""")
_TAG = re.compile(r"\{\{[^{}*]*\}\}")
_BETWEEN_PATHS = re.compile(r"""[\s()\[\]<>"'=|]""")
_LONGEST_FOLDER_NAME = 255


class NamedPictures:
    def __init__(self, files: Files, location: Location, folder: str) -> None:
        """`folder` holds the pictures that will be asked about."""
        homes = [location.folder, location.tables_folder]
        homes.append(posixpath.dirname(location.translation_folder("any")))
        if posixpath.relpath(folder, location.folder).startswith(".."):
            homes = [*_BOOK_FOLDERS]  # Other books may share the folder.
        paths = list(dict.fromkeys(path for home in homes for path in files.walk(home)))
        self._text = _text_of(files, paths)
        if location.folder != "." and (shared := list(_shared_files(files, self._text))):
            self._text = _text_of(files, [*paths, *shared])
        pictures = [path for path in paths if path.lower().endswith(SUFFIXES)]
        self._files, self._folder = files, folder
        self._elsewhere = [path for path in pictures if posixpath.dirname(path) != folder]
        folders = {posixpath.basename(posixpath.dirname(_folded(path))) for path in pictures}
        others = folders - {"", _folded(posixpath.basename(folder))}
        self._other_folders = re.compile(
            rf"(?<![\w-])(?:{'|'.join(map(re.escape, others)) or '(?!)'})/$"
        )
        computed = _TAG.sub("*", _JOINED_STRINGS.sub("*", self._text.replace("*", " ")))
        words = _BETWEEN_PATHS.split(computed)
        self._patterns = {word for word in words if "*" in word and word.endswith(SUFFIXES)}
        """The paths that a tag puts together, such as `art/*.png` for `art/{{ name }}.png`."""

    def __contains__(self, name: str) -> bool:
        return self._is_named(name) or self._is_copy(name)

    def _is_copy(self, name: str) -> bool:
        digests = self._digests_elsewhere
        return bool(digests) and self._files.identify(f"{self._folder}/{name}")[1] in digests

    @cached_property
    def _digests_elsewhere(self) -> set[str]:
        """Of the named pictures in other folders."""
        digests = set()
        for path in self._elsewhere:
            if _folded(posixpath.basename(path)) in self._text:
                with suppress(BookError):
                    digests.add(self._files.identify(path)[1])
        return digests

    def _is_named(self, name: str) -> bool:
        """A file of this name in another folder of pictures does not count."""
        text, name = self._text, _folded(name)
        starts = (found.start() for found in re.finditer(rf"(?<![\w-]){re.escape(name)}", text))
        folders = [text[max(0, start - _LONGEST_FOLDER_NAME) : start] for start in starts]
        computed = map(posixpath.split, self._patterns)
        folders += (f"{folder}/" for folder, pattern in computed if fnmatchcase(name, pattern))
        return not all(map(self._other_folders.search, folders))


def _shared_files(files: Files, text: str) -> Iterator[str]:
    """A book may list or include files from the project's top, or from any folder there."""
    for name in files.names("."):
        with suppress(BookError):
            if name in _BOOK_FOLDERS or _folded(name) not in text:
                continue
            if not files.is_folder(name):
                yield name
            elif f"{_folded(name)}/" in text:
                yield from files.walk(name)


def _text_of(files: Files, paths: Iterable[str]) -> str:
    texts, plain_files = list[str](), []
    for path in (path for path in paths if path.lower().endswith(_SOURCES)):
        # A file that cannot be read has an error of its own, if the book uses it.
        with suppress(BookError):
            data = files.read_bytes(path)
            if path.lower().endswith(WORKBOOK_SUFFIXES):
                sheets = read_workbook(data, path)
                texts += (cell for sheet in sheets for row in sheet.rows for cell in row)
            else:
                plain_files.append(data)
    texts += (webencodings.decode(data, "utf-8")[0] for data in plain_files)
    # Any file may be in any of the legacy encodings that the book names.
    for encoding in filter(webencodings.lookup, {*_ENCODING.findall("\n".join(texts))}):
        texts += (webencodings.decode(data, encoding)[0] for data in plain_files)
    typed = "\n".join(texts)
    # A backslash may be an escape, or part of a Windows path.
    unescaped = _ESCAPE.sub(lambda found: found[3] or chr(int(found[1] or found[2], 16)), typed)
    return _folded(f"{typed}\n{unquote(html.unescape(unescaped))}")


def _folded(text: str) -> str:
    return normalize("NFC", text).replace("\\", "/").casefold()
