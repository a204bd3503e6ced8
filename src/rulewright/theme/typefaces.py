"""The font files that a book may use, known by the family names inside them."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass

import uharfbuzz

from rulewright.diagnostics import Report, Span
from rulewright.sources.files import Files

FOLDER = "templates/fonts"
LAST_RESORT = "DejaVu Sans"
MONOSPACE = "DejaVu Sans Mono"

_TYPOGRAPHIC_FAMILY, _FAMILY = 16, 1


@dataclass(frozen=True)
class Typeface:
    """One font file. A variable font covers the weights from `weight` to `heaviest`."""

    path: str
    family: str
    weight: int
    heaviest: int
    italic: bool


def find_typefaces(
    files: Files, book_fonts: str, families: Iterable[str], report: Report
) -> list[Typeface]:
    """The project's and the book's fonts, and the bundled ones that `families` may need.

    A bundled file's name starts with its family, so the rest need not be read. If a family is
    missing, all are returned, as names to suggest.
    """
    wanted = tuple(map(family_key, (*families, LAST_RESORT, MONOSPACE)))
    bundled = list(files.bundled.walk(FOLDER))
    likely = [path for path in bundled if family_key(posixpath.basename(path)).startswith(wanted)]
    own = [*files.walk(FOLDER), *files.walk(book_fonts)]
    faces = _read_typefaces(files, [*likely, *own], report)
    if {family_key(face.family) for face in faces}.issuperset(wanted):
        return faces
    return [*faces, *_read_typefaces(files, (p for p in bundled if p not in likely), report)]


def family_key(family: str) -> str:
    return re.sub(r"[\s_-]", "", family).casefold()


def _read_typefaces(files: Files, paths: Iterable[str], report: Report) -> list[Typeface]:
    """Of two files for the same style, the later wins."""
    found: dict[tuple[str, int, bool], Typeface] = {}
    for path in dict.fromkeys(paths):
        if path.lower().endswith((".woff", ".woff2")):
            report.warn("web fonts are not used", Span(path), "add the .ttf or .otf file")
        elif path.lower().endswith((".ttf", ".otf")):
            if face := _identify(path, files.read_asset(path)):
                found[face.family, face.weight, face.italic] = face
            else:
                report.error("this is not a TrueType or OpenType font", Span(path))
    return list(found.values())


def _identify(path: str, data: bytes) -> Typeface | None:
    face = uharfbuzz.Face(data)
    family = face.get_name(_TYPOGRAPHIC_FAMILY) or face.get_name(_FAMILY)
    if not family or not face.glyph_count:
        return None
    font = uharfbuzz.Font(face)
    lightest = heaviest = round(font.get_style_value(uharfbuzz.StyleTag.WEIGHT))
    for axis in face.axis_infos:
        if axis.tag == "wght":
            lightest, heaviest = round(axis.min_value), round(axis.max_value)
    italic = bool(font.get_style_value(uharfbuzz.StyleTag.ITALIC))
    return Typeface(path, family, lightest, heaviest, italic)


def characters_of(font: bytes) -> set[int]:
    return set(uharfbuzz.Face(font).unicodes)
