"""Finds whether a book names a picture anywhere, so that one for the GM is never spot art."""

from __future__ import annotations

import posixpath
import re
from unicodedata import normalize
from urllib.parse import unquote

import webencodings

from rulewright.project.locate import MARKDOWN_SUFFIXES, Location
from rulewright.sources.files import Files
from rulewright.sources.spreadsheet import SPREADSHEET_SUFFIXES, WORKBOOK_SUFFIXES
from rulewright.sources.workbook import read_workbook

_SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", ".yaml", ".yml", ".json", *SPREADSHEET_SUFFIXES)
_ENCODING = re.compile(r"""encoding["']?\s*:\s*["']?([\w-]+)""")


def typed_sources(files: Files, location: Location) -> str:
    """The book as it was typed, since a picture in text for the GM is in no player's manuscript."""
    paths = (*files.walk(location.folder), *files.walk(location.tables_folder))
    sources = {path: files.read_bytes(path) for path in paths if path.lower().endswith(_SUFFIXES)}
    workbooks = [path for path in sources if path.lower().endswith(WORKBOOK_SUFFIXES)]
    sheets = [sheet for path in workbooks for sheet in read_workbook(sources.pop(path), path)]
    texts = [cell for sheet in sheets for row in sheet.rows for cell in row]
    texts += (webencodings.decode(data, "utf-8")[0] for data in sources.values())
    # Any file may be in any of the legacy encodings that the book names.
    for encoding in filter(webencodings.lookup, {*_ENCODING.findall("\n".join(texts))}):
        texts += (webencodings.decode(data, encoding)[0] for data in sources.values())
    return _folded("\n".join(texts))


def is_named(name: str, folder: str, sources: str) -> bool:
    """Whether the sources have this file's name, alone or after its folder's."""
    own_folder = re.escape(_folded(posixpath.basename(folder)))
    start = rf"(?:(?<![\w/-])(?:\./)?|{own_folder}/)"
    name = _folded(name)
    return name in sources and bool(re.search(start + re.escape(name), sources))


def _folded(text: str) -> str:
    return normalize("NFC", unquote(text)).replace("\\", "/").casefold()
