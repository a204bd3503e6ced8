"""A file's text exactly as it was saved, and the way back to its bytes."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import webencodings

from rulewright.diagnostics import Span, fault

LINE_END = re.compile(r"\r\n?|\n")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class SourceText:
    """Unlike what `Files.read_text` returns, it has the file's own line ends and accents."""

    path: str
    text: str
    encoding: webencodings.Encoding
    byte_order_mark: bytes

    @classmethod
    def decode(cls, path: str, data: bytes, encoding: str = "utf-8") -> SourceText:
        hint = "save it as UTF-8"
        try:
            text, used = webencodings.decode(data, encoding, errors="strict")
        except (LookupError, UnicodeDecodeError) as error:
            raise fault(f"`{path}` is not in the encoding {encoding}", hint=hint) from error
        source = cls(path, text, used, next(filter(data.startswith, _BYTE_ORDER_MARKS), b""))
        # A few legacy encodings have two spellings of one character.
        if source.replaced([]) != data:
            raise fault(f"`{path}` cannot be written back exactly as it is", hint=hint)
        return source

    @property
    def line_end(self) -> str:
        """The one for new lines."""
        found = LINE_END.search(self.text)
        return found[0] if found else "\n"

    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in LINE_END.finditer(self.text))]

    def replaced(self, replacements: Iterable[Replacement]) -> bytes:
        """The file's bytes with these changes. Those that start at one place keep their order."""
        pieces, done = list[str](), 0
        for start, end, text in sorted(replacements, key=lambda each: each[:2]):
            pieces += self.text[done:start], text
            done = end
        try:
            data: bytes = self.encoding.codec_info.encode("".join(pieces) + self.text[done:])[0]
        except UnicodeEncodeError as error:
            message = f"the encoding {self.encoding.name} has no `{error.object[error.start]}`"
            hint = "save the file as UTF-8, and remove the `encoding` that is set for it"
            raise fault(message, Span(self.path), hint) from error
        return self.byte_order_mark + data
