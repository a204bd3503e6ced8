"""Finds the picture that a chapter names, and makes sure that it will print."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from functools import cached_property
from urllib.parse import unquote

from rulewright.context import Context
from rulewright.diagnostics import Span, fault
from rulewright.document.dialects.dialect import OPTIONAL
from rulewright.document.markdown.attributes import WIDTH_HINT, css_width
from rulewright.document.nodes import Picture
from rulewright.pictures.assets import asset_url
from rulewright.pictures.checks import SUFFIXES, check_picture, data_url_problem, svg_text
from rulewright.project.sites import is_made_by_site
from rulewright.project.vaults import forgives_missing_files
from rulewright.theme.missing_glyphs import missing_glyphs

_INLINE = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,[A-Za-z0-9+/]*={0,2}")
_SAVE_A_COPY = "save a copy in the book's folder, and name that"
_REMOTE = re.compile(r"[A-Za-z][\w+.-]*:|//")


class Pictures:
    def __init__(self, context: Context) -> None:
        self._book, self._cache, self._theme = context.book, context.cache, context.theme
        self._is_for_print = context.is_for_print
        self._report = context.report
        self._sound: set[str] = set()

    def address_if_wanted(self, picture: Picture, span: Span) -> str | None:
        """Other tools fetch their pictures from the web. We use a copy that has the same name, and
        with none, leave the picture out."""
        name, files = picture.source, self._book.files
        is_remote = bool(_REMOTE.match(name))
        is_optional = OPTIONAL in picture.classes or (is_remote and self._book.site)
        is_optional = is_optional or (not is_remote and self._is_forgiven(name, span))
        if name.startswith("data:") or not is_optional:
            return self.address(name, span)
        own_name = posixpath.basename(_decoded(name))
        places = [] if is_remote else [self.found(name, span)]
        places += (
            self._book.location.beside(span.path, f"{folder}/{own_name}") for folder in (".", "art")
        )
        for path in places:
            if own_name.lower().endswith(SUFFIXES) and files.is_file(path, span):
                return asset_url(self.checked(path, span))
        message = f"the picture `{name[:80]}` is not in the project, and is left out"
        hint = f"save a copy beside this file as `{own_name}` or `art/{own_name}`"
        self._report.warn(message, span, hint if own_name.endswith(SUFFIXES) else _SAVE_A_COPY)
        return None

    def _is_forgiven(self, name: str, span: Span) -> bool:
        """A picture that is in another folder is not, since its error says where."""
        if not (name and forgives_missing_files(self._book)):
            return False
        is_there = self._book.files.is_file(self.found(name, span), span)
        return not (is_there or self._ending_in(posixpath.basename(_decoded(name))))

    def address(self, name: str, span: Span) -> str:
        """The `src` for a picture named in the file that `span` is in."""
        if _INLINE.fullmatch(name):
            if flaw := data_url_problem(name):
                raise fault(f"this picture {flaw}", span)
            return name
        # The sanitiser leaves no name where the address was one such as `C:\art\map.png`.
        if not name or _REMOTE.match(name):
            subject = f"the picture `{name[:80]}`" if name else "this picture"
            raise fault(f"{subject} is not a file of the project", span, _SAVE_A_COPY)
        return asset_url(self.checked(self.found(name, span), span))

    def checked(self, path: str, span: Span | None) -> str:
        if path not in self._sound:
            self._check_place(path, span)
            check_picture(self._book.files, self._cache, path, span)
            if self._is_for_print and path.lower().endswith(".svg"):
                self._check_lettering(path, span)
            self._sound.add(path)
        return path

    def _check_place(self, path: str, span: Span | None) -> None:
        if not self._book.files.is_file(path, span):
            alike = self._ending_in(posixpath.basename(path))
            if names := [posixpath.relpath(found, self._book.location.folder) for found in alike]:
                hint = f"did you mean {' or '.join(f'`{name}`' for name in names)}?"
                raise fault(f"there is no file `{path}`", span, hint)

    def _check_lettering(self, path: str, span: Span | None) -> None:
        """The audit reads the page's text, but not that inside a picture's file."""
        text = svg_text(self._book.files.read_asset(path))
        lacked = self._theme.unprintable(text) if text else []
        if missing := missing_glyphs(lacked, self._book.manifest.language):
            # A fault's marker is set on the page, where the character would be reported again.
            message = missing[0].message.encode("ascii", "ignore").decode().replace("  ", " ")
            raise fault(f"in `{path}`, {message}", span, missing[0].hint)

    def found(self, name: str, span: Span) -> str:
        """Beside the chapter, in the book's folder, or as Obsidian has it, anywhere below that."""
        book = self._book
        decoded = _decoded(name)
        if name.startswith("/"):
            places = [book.location.path(decoded.lstrip("/")), posixpath.normpath(decoded[1:])]
        else:
            places = [
                book.location.beside(span.path, decoded),
                book.location.beside(span.path, name),
                book.location.path(decoded),
            ]
        for path in places:
            if (path == places[0] or not path.startswith("..")) and book.files.is_file(path, span):
                return path
        # A site's addresses start from a folder such as `static`, or from one above the book.
        served = re.sub(r"^(?:\.{0,2}/)+", "", decoded) if book.site or name[:1] == "/" else decoded
        alike = self._ending_in(served)
        if book.site and not alike:
            alike = self._ending_in(served.partition("/")[2])
        return book.location.translated(alike[0]) if len(alike) == 1 else places[0]

    def _ending_in(self, name: str) -> list[str]:
        ending = f"/{name}".casefold()
        alike = self._by_name.get(posixpath.basename(ending), [])
        return [path for path in alike if f"/{path}".casefold().endswith(ending)]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """The paths of the book's pictures, by their folded file names."""
        book = self._book
        paths: dict[str, list[str]] = {}
        for typed in book.original_files(SUFFIXES):
            path = unicodedata.normalize("NFC", typed)
            if not (book.site and is_made_by_site(book.location.name_of(path))):
                paths.setdefault(posixpath.basename(path).casefold(), []).append(path)
        return paths


def _decoded(address: str) -> str:
    return unicodedata.normalize("NFC", unquote(re.sub(r"[?#].*", "", address)))


def default_alt(picture: Picture) -> str:
    """A tagged PDF needs a description of every picture, so its file's name is the last resort."""
    name = unquote(picture.source)
    stem = "" if name.startswith("data:") else posixpath.splitext(posixpath.basename(name))[0]
    return re.sub("[-_]", " ", stem) or "image"


def picture_width(picture: Picture, span: Span) -> str:
    """As a CSS length, or empty for the picture's own."""
    if picture.width in ("", "auto"):
        return ""
    if width := css_width(picture.width):
        return width
    raise fault(f"`{picture.width}` is not a width", span, WIDTH_HINT)
