"""Opens a .docx file, which is a zip of XML parts and pictures, under limits on its size."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring

from rulewright.diagnostics import BookError, Span, fault
from rulewright.sources.files import MAX_FILE_BYTES

MAX_PART_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_XML_ITEMS = 4_000_000
"""Of tags and attributes, which cost far more memory than their bytes."""
MAX_PARTS = 20_000

SAVE_AS_DOCX = "open it in a word processor, and save or download it as .docx"
_SPLIT = "split the document, or make its pictures smaller"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Relationship(NamedTuple):
    kind: str
    target: str
    """A part's name, or an address outside the file."""
    is_external: bool


class WordPackage:
    def __init__(self, path: Path) -> None:
        self.span = Span(path.as_posix())
        if path.stat().st_size > MAX_FILE_BYTES:
            raise fault(f"this file is larger than {MAX_FILE_BYTES // 2**20} MB", self.span, _SPLIT)
        data = path.read_bytes()
        if data.startswith(_COMPOUND_FILE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                hint = "open it, remove the password, and save it again"
                raise fault("this Word file has a password", self.span, hint)
            raise fault("this is an older .doc file under another name", self.span, SAVE_AS_DOCX)
        if data.count(b"PK\x01\x02") > MAX_PARTS:
            raise fault(f"this file has more than {MAX_PARTS:,} parts", self.span, _SPLIT)
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS as error:
            raise self.damaged() from error
        members = self._archive.infolist()
        self._members = {each.filename.replace("\\", "/").lower(): each for each in members}
        self._bytes_read = self._items_read = 0

    def damaged(self) -> BookError:
        return fault("this file is damaged, or is not a Word file", self.span, SAVE_AS_DOCX)

    def read(self, name: str) -> bytes | None:
        if (member := self._members.get(name.lower())) is None:
            return None
        self._bytes_read += member.file_size
        if member.file_size > MAX_PART_BYTES or self._bytes_read > MAX_UNPACKED_BYTES:
            limit = (
                f"{MAX_PART_BYTES // 2**20} MB a part, or {MAX_UNPACKED_BYTES // 2**20} MB in all"
            )
            raise fault(f"this file unpacks to more than {limit}", self.span, _SPLIT)
        # The other methods unpack without a limit, whatever size the member claims.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged()
        try:
            with self._archive.open(member) as file:
                return file.read(member.file_size)
        except _ZIP_ERRORS as error:
            raise self.damaged() from error

    def xml(self, name: str) -> Element:
        """A part, or an empty element if there is none.

        Namespaces are dropped, since the same names have others in Word's Strict format.
        """
        if not (data := self.read(name)):
            return Element("")
        self._items_read += data.count(b"<") + data.count(b"=")
        if self._items_read > MAX_XML_ITEMS:
            message = f"this file has more than {MAX_XML_ITEMS:,} XML tags and attributes"
            raise fault(message, self.span, "split the document")
        # A document type could define entities that expand past every limit.
        if b"<!DOCTYPE" in data.replace(b"\0", b""):
            raise self.damaged()
        try:
            root = fromstring(data)
        except (ParseError, ValueError, LookupError) as error:
            raise self.damaged() from error
        for element in root.iter():
            element.tag = _local(element.tag)
            if pairs := element.items():
                element.attrib = {_local(key): value for key, value in pairs}
        return root

    def relationships(self, part: str) -> dict[str, Relationship]:
        folder, name = posixpath.split(part)
        found = {}
        for each in self.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            target, is_external = each.get("Target", ""), each.get("TargetMode") == "External"
            if not is_external:
                target = posixpath.normpath(posixpath.join(folder, unquote(target))).lstrip("/")
            kind = posixpath.basename(each.get("Type", ""))
            found[each.get("Id", "")] = Relationship(kind, target, is_external)
        return found


def parts_of_kind(relationships: dict[str, Relationship], kind: str) -> list[str]:
    return [each.target for each in relationships.values() if each.kind == kind]


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition("}")[2]


def setting(parent: Element, path: str, attribute: str = "val") -> str:
    """An attribute of the first element at `path`, or an empty string."""
    found = parent.find(path)
    return "" if found is None else found.get(attribute, "")


def whole_number(typed: str | None, default: int = 0) -> int:
    """Google Docs writes some whole numbers as `720.0`."""
    found = re.match(r"-?[0-9]{1,12}", typed or "")
    return int(found[0]) if found else default


def is_on(typed: str | None) -> bool:
    return typed in ("1", "true", "on")


def shown_alternative(alternatives: Element) -> Element:
    """Of the forms in which Word saves one thing, the best that we can read."""
    contents = ("drawing", "t", "oMath")
    readable = (each for each in alternatives if any(e.tag in contents for e in each.iter()))
    return next(readable, alternatives[-1] if len(alternatives) else alternatives)
