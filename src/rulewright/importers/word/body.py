"""Reads the paragraphs and tables of a Word file's body, or of a note or a text box."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from rulewright.diagnostics import fault
from rulewright.importers.word import left_out
from rulewright.importers.word.content import (
    WordBlock,
    WordBookmark,
    WordBox,
    WordIndexMark,
    WordInline,
    WordParagraph,
    WordPicture,
    WordRun,
    WordTable,
)
from rulewright.importers.word.package import parts_of_kind, setting, shown_alternative
from rulewright.importers.word.reading import WordContext, WordFile, WordPart
from rulewright.importers.word.runs import RunReader
from rulewright.importers.word.styles import (
    Properties,
    WordStyle,
    has_frame,
    heading_level,
    is_set,
    merged,
    properties,
    shading,
    value,
)
from rulewright.importers.word.tables import read_table

MAX_ICON_HEIGHT = 9
"""In millimetres. A taller picture does not stay in its line of text."""

_ALIGNMENTS = {"center": "center", "right": "right", "end": "right"}


def read_body(file: WordFile) -> list[WordBlock]:
    colour = setting(file.document, "background", "color").upper()
    page = WordContext(ground=colour if re.fullmatch("[0-9A-F]{6}", colour) else "FFFFFF")
    blocks = _read_story(file.body, WordPart(file, file.relationships), page)
    names = (n for kind in ("header", "footer") for n in parts_of_kind(file.relationships, kind))
    if any(e.tag in ("t", "drawing", "pict") for n in names for e in file.package.xml(n).iter()):
        file.omissions.add(left_out.PAGE_FURNITURE)
    return blocks


def _read_story(root: Element, part: WordPart, around: WordContext) -> list[WordBlock]:
    reader = _StoryReader(part)
    blocks = reader.blocks(root, around)
    if not all(field.is_shown for field in reader.runs.fields):
        message = "a field, such as the table of contents, never ends, and would hide what follows"
        raise fault(message, part.file.package.span, "delete it in Word, and save the file again")
    return blocks


class _StoryReader:
    def __init__(self, part: WordPart) -> None:
        self.part, self.styles = part, part.file.styles
        self.runs = RunReader(part, _read_story)
        self._carried: list[WordInline] = []
        """What belongs at the start of the next paragraph, such as a drop capital."""
        self._carries_text = False

    def blocks(self, parent: Element, around: WordContext) -> list[WordBlock]:
        found = list(self._children(parent, around))
        return found + self._flushed()

    def _flushed(self) -> list[WordBlock]:
        """The carried text as a paragraph of its own, where none follows to take it."""
        return [WordParagraph(self._take_carried())] if self._carries_text else []

    def _take_carried(self) -> tuple[WordInline, ...]:
        inlines, self._carried, self._carries_text = tuple(self._carried), [], False
        return inlines

    def _children(self, parent: Element, around: WordContext) -> Iterator[WordBlock]:
        for child in parent:
            match child.tag:
                case "p":
                    yield from self._paragraph(child, around)
                case "tbl":
                    yield from self._flushed()
                    yield read_table(child, self.part, around, self.blocks)
                case "del" | "moveFrom":
                    self.part.omit(left_out.DELETED)
                case "altChunk" | "subDoc":
                    self.part.omit(left_out.EMBEDDED_FILES)
                case "bookmarkStart":
                    self._carried.append(WordBookmark(child.get("name", "")))
                case "sdt" if is_set(properties(child.find("sdtPr")), "showingPlcHdr"):
                    self.part.omit(left_out.PROMPTS)
                case "AlternateContent":
                    yield from self._children(shown_alternative(child), around)
                case tag if not tag.endswith("Pr"):
                    yield from self._children(child, around)

    def _paragraph(self, element: Element, around: WordContext) -> list[WordBlock]:
        own = properties(element.find("pPr"))
        style = self.styles.get(value(own, "pStyle"), "paragraph")
        settings = merged(*(each.paragraph for each in (*around.styles, style)), own)
        if style.box == "gm" and not around.can_hold_boxes:
            self.part.omit(left_out.HIDDEN)
            return []
        # A white title stands on the cover's picture.
        ground = None if style.role in ("title", "subtitle") else around.ground
        inside = replace(around, styles=(*around.styles, style), ground=shading(settings) or ground)
        inlines, before, after = _sorted_out(list(self.runs.read(element, inside)))
        self.part.file.last_words = self.part.file.last_words.rstrip() + "\n"
        if style.role == "contents" or self.runs.met_list_of_pages:
            self.runs.met_list_of_pages = False
            self.part.file.omissions.add(left_out.CONTENTS)
            is_entry = style.role == "contents" and re.search(r"\t\w+$", _text_of(inlines))
            if is_entry or not _shows_something(inlines):
                return [*before, WordParagraph((), "contents"), *after]
        mark = self.styles.run_properties(properties(element.find("pPr/rPr")), inside.styles)
        paragraph = self._finished(inlines, style, settings, own, mark)
        is_heading = paragraph and (paragraph.level or paragraph.role in ("title", "subtitle"))
        middle = [paragraph] if paragraph else []
        blocks = [*middle, *before, *after] if is_heading else [*before, *middle, *after]
        kind = style.box or _drawn_box(settings, around)
        if kind and blocks and around.can_hold_boxes and (style.box or not is_heading):
            return [WordBox(kind, tuple(blocks), joins_neighbours=True)]
        return blocks

    def _finished(
        self,
        inlines: list[WordInline],
        style: WordStyle,
        settings: Properties,
        own: Properties,
        mark: Properties,
    ) -> WordParagraph | None:
        """`mark` has the paragraph mark's settings. If it is deleted, the text joins the next."""
        self._carries_text = self._carries_text or _shows_something(inlines)
        self._carried += (i for i in inlines if self._carries_text or not isinstance(i, WordRun))
        is_drop_cap = value(settings, "framePr", "dropCap") in ("drop", "margin")
        if ("del" in mark or "moveFrom" in mark or is_drop_cap) and style.box != "gm":
            return None
        is_empty = not self._carries_text
        if is_empty and is_set(mark, "vanish"):
            return None
        marker = self.part.file.numbering.next_marker(settings, own)
        level = heading_level(style, settings)
        # An empty paragraph with a number is how a table's rows are numbered.
        if is_empty and not (marker and marker.label and level is None):
            return None
        role = "text" if style.role == "contents" or is_empty else style.role
        alignment = _ALIGNMENTS.get(value(settings, "jc"), "")
        return WordParagraph(
            self._take_carried(), role, level if role == "text" else None, marker, alignment
        )


def _sorted_out(
    found: list[WordInline | WordBlock],
) -> tuple[list[WordInline], list[WordBlock], list[WordBlock]]:
    """What stays in a paragraph's line, and the blocks that go before it and after it."""
    inlines: list[WordInline] = []
    before: list[WordBlock] = []
    after: list[WordBlock] = []
    has_text = False
    for item in found:
        if isinstance(item, WordPicture) and not 0 < item.height <= MAX_ICON_HEIGHT:
            (after if has_text and not item.side else before).append(item)
        elif isinstance(item, WordParagraph | WordTable | WordBox):
            after.append(item)
        else:
            inlines.append(item)
            has_text = has_text or _shows_something([item])
    return inlines, before, after


def _shows_something(inlines: list[WordInline]) -> bool:
    return any(
        item.text.strip()
        if isinstance(item, WordRun)
        else not isinstance(item, WordBookmark | WordIndexMark)
        for item in inlines
    )


def _text_of(inlines: list[WordInline]) -> str:
    return WordParagraph(tuple(inlines)).raw_text


def _drawn_box(settings: Properties, around: WordContext) -> str:
    """The kind of box for a paragraph that has a border, a ground or a frame."""
    is_shaded = shading(settings) not in (None, "FFFFFF", around.ground)
    return "sidebar" if is_shaded or has_frame(settings) or "framePr" in settings else ""
