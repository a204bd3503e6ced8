"""What the readers of one Word file share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from rulewright.diagnostics import fault
from rulewright.importers.omissions import Omission, Omissions
from rulewright.importers.word.covered_pictures import covered_pictures
from rulewright.importers.word.numbering import WordNumbering
from rulewright.importers.word.package import (
    SAVE_AS_DOCX,
    Relationship,
    WordPackage,
    parts_of_kind,
    setting,
    whole_number,
)
from rulewright.importers.word.pictures import WordPictures
from rulewright.importers.word.styles import WordStyle, WordStyles

TWIPS_IN_A_MILLIMETRE = 1440 / 25.4
WORDS_IN_A_PLACE = 5


class WordFile:
    def __init__(self, path: Path, picture_stems: Iterator[str]) -> None:
        self.package = package = WordPackage(path)
        main = [*parts_of_kind(package.relationships(""), "officeDocument"), "word/document.xml"][0]
        self.document = package.xml(main)
        if (body := self.document.find("body")) is None:
            raise fault("this is not a Word document", package.span, SAVE_AS_DOCX)
        self.body, self.relationships = body, package.relationships(main)
        self.styles = WordStyles(self._part("styles")[0])
        self.numbering = WordNumbering(self._part("numbering")[0])
        self.pictures = WordPictures(package, picture_stems)
        self.covered_pictures = covered_pictures(body)
        self.page_width, self.page_height = (
            whole_number(setting(body, "sectPr/pgSz", axis)) / TWIPS_IN_A_MILLIMETRE
            for axis in "wh"
        )
        self.notes: dict[tuple[str, str], tuple[Element, WordPart]] = {}
        """Those that nothing has called yet, by their kind and id."""
        for kind in "footnote", "endnote":
            root, name = self._part(f"{kind}s")
            part = WordPart(self, package.relationships(name))
            self.notes |= {(kind, note.get("id", "")): (note, part) for note in root}
        self.omissions = Omissions()
        self.letters_by_language: Counter[str] = Counter()
        self.last_words = ""
        self.has_index = False

    def _part(self, kind: str) -> tuple[Element, str]:
        name = [*parts_of_kind(self.relationships, kind), f"word/{kind}.xml"][0]
        return self.package.xml(name), name


@dataclass(frozen=True)
class WordPart:
    """The body or the notes. Each has its own ids for links and pictures."""

    file: WordFile
    relationships: dict[str, Relationship]

    def omit(self, omission: Omission) -> None:
        """The place is given by the visible words before it, so that no secret is quoted."""
        line = self.file.last_words.rstrip().rpartition("\n")[2]
        words = " ".join(line.split()[-WORDS_IN_A_PLACE:])
        self.file.omissions.add(omission, f"after “{words}”" if words else "at the start")


@dataclass(frozen=True)
class WordContext:
    """What a paragraph or a run is inside."""

    styles: tuple[WordStyle, ...] = ()
    """Its table's, and then its paragraph's."""
    ground: str | None = None
    """The colour behind it, if that is known."""
    can_hold_boxes: bool = True
    link: str = ""
