"""Reads what a paragraph shows, leaving out all that is hidden or deleted."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from rulewright.document.cells import WEB_ADDRESS
from rulewright.document.tokens import RESERVED
from rulewright.importers.omissions import Omission
from rulewright.importers.word import left_out
from rulewright.importers.word.content import (
    WordBlock,
    WordBookmark,
    WordIndexMark,
    WordInline,
    WordNote,
    WordPageReference,
    WordRun,
)
from rulewright.importers.word.drawings import DrawingReader
from rulewright.importers.word.fields import LISTS_OF_PAGES, PAGE_COUNTS, WordField, form_value
from rulewright.importers.word.package import shown_alternative, whole_number
from rulewright.importers.word.reading import WordContext, WordPart
from rulewright.importers.word.styles import (
    Properties,
    is_set,
    matches_its_ground,
    properties,
    run_format,
    value,
)
from rulewright.importers.word.symbols import UNKNOWN, equation_text, in_unicode

MAX_NESTED_FIELDS = 40

Found = Iterator[WordInline | WordBlock]

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWINGS = ("drawing", "pict", "object")
_CONTENT = ("t", "sym", "footnoteReference", "endnoteReference", "ruby", *_DRAWINGS)


@dataclass
class RunReader:
    """Reads one story: the body, a note or a text box. A field may span its paragraphs."""

    part: WordPart
    read_story: Callable[[Element, WordPart, WordContext], list[WordBlock]]
    fields: list[WordField] = field(default_factory=list)
    met_list_of_pages: bool = False

    def read(self, parent: Element, around: WordContext) -> Found:
        for child in parent:
            yield from self._element(child, around)

    def _element(self, element: Element, around: WordContext) -> Found:
        match element.tag:
            case "r":
                settings = properties(element.find("rPr"))
                settings = self.part.file.styles.run_properties(settings, around.styles)
                yield from self._run(element, settings, around)
            case "del" | "moveFrom":
                self.part.omit(left_out.DELETED)
            case "bookmarkStart":
                yield WordBookmark(element.get("name", ""))
            case "hyperlink":
                yield from self.read(element, replace(around, link=self._address(element)))
            case "fldSimple":
                self.fields.append(WordField(element.get("instr", "")))
                yield from self._start_result(is_hidden=self._is_all_hidden(element, around))
                yield from self.read(element, around)
                del self.fields[-1:]
            case "oMath" | "oMathPara" if self._shows_text:
                self.part.omit(left_out.EQUATIONS)
                if self._is_all_hidden(element, around):
                    self.part.omit(left_out.HIDDEN)
                else:
                    yield from self._text(equation_text(element).strip(), {}, around)
            case "sdt" if is_set(properties(element.find("sdtPr")), "showingPlcHdr"):
                self.part.omit(left_out.PROMPTS)
            case "AlternateContent":
                yield from self.read(shown_alternative(element), around)
            case tag if not tag.endswith("Pr"):
                yield from self.read(element, around)

    @property
    def _shows_text(self) -> bool:
        return all(each.is_shown for each in self.fields)

    def _is_all_hidden(self, element: Element, around: WordContext) -> bool:
        owns = [properties(each) for each in element.iterfind(".//r/rPr")] or [{}]
        styles = self.part.file.styles
        return all(_why_unseen(styles.run_properties(own, around.styles), around) for own in owns)

    def _address(self, link: Element) -> str:
        stored, anchor = self.part.relationships.get(link.get("id", "")), link.get("anchor")
        return (stored.target if stored else "") + (f"#{anchor}" if anchor else "")

    def _run(self, run: Element, settings: Properties, around: WordContext) -> Found:
        unseen = _why_unseen(settings, around)
        for child in run:
            if child.tag == "AlternateContent":
                yield from self._run(shown_alternative(child), settings, around)
            elif child.tag == "fldChar":
                yield from self._field_character(child, is_hidden=bool(unseen))
            elif child.tag == "instrText":
                if self.fields and not self.fields[-1].in_result:
                    self.fields[-1].code += child.text or ""
            elif child.tag == "commentReference":
                self.part.omit(left_out.COMMENTS)
            elif child.tag != "rPr" and self._shows_text:
                is_text = child.tag in ("t", "sym", "ruby") and not (child.text or "x").isspace()
                # A colour hides only ink: spaces, pictures and notes are still there.
                if unseen is None or (unseen is left_out.INVISIBLE and not is_text):
                    yield from self._content(child, settings, around)
                elif child.tag in _CONTENT:
                    self.part.omit(unseen)
                    if unseen is left_out.INVISIBLE:
                        yield WordRun(" ")

    def _content(self, element: Element, settings: Properties, around: WordContext) -> Found:
        match element.tag:
            case "t":
                text = in_unicode(element.text or "", value(settings, "rFonts", "ascii"))
                yield from self._text(text.replace("\n", " "), settings, around)
            case "sym" if re.fullmatch("[0-9A-Ca-cEFef]?[0-9A-Fa-f]{1,3}", element.get("char", "")):
                text = in_unicode(chr(int(element.attrib["char"], 16)), element.get("font", ""))
                yield from self._text(re.sub("[\uf000-\uf0ff]", UNKNOWN, text), settings, around)
            case tag if tag in _CHARACTERS:
                yield from self._text(_CHARACTERS[tag], settings, around)
            case "footnoteReference" | "endnoteReference":
                key = element.tag.removesuffix("Reference"), element.get("id", "")
                if note := self.part.file.notes.pop(key, None):
                    inside = WordContext(ground="FFFFFF", can_hold_boxes=False)
                    yield WordNote(tuple(self.read_story(*note, inside)))
            case "ruby":
                for base in element.iterfind("rubyBase"):
                    yield from self.read(base, around)
                for reading in element.iterfind("rt"):
                    yield from (WordRun("("), *self.read(reading, around), WordRun(")"))
            case tag if tag in _DRAWINGS:
                yield from self._drawing(element, around)

    def _drawing(self, element: Element, around: WordContext) -> Found:
        def read_text_box(box: Element, ground: str | None) -> list[WordBlock]:
            return self.read_story(box, self.part, WordContext((), ground, around.can_hold_boxes))

        return DrawingReader(self.part, element, read_text_box).blocks(element, element)

    def _text(self, text: str, settings: Properties, around: WordContext) -> Iterator[WordRun]:
        if UNKNOWN in text:
            self.part.omit(left_out.SYMBOLS)
        text = RESERVED.sub("", re.sub(f"[{UNKNOWN}\xad\ufeff\x7f-\x9f]", "", text))
        text = unicodedata.normalize("NFC", re.sub("[\r\u2028\u2029]", "\n", text))
        link = next((each.link for each in reversed(self.fields) if each.link), around.link)
        if link and not link.startswith("#") and not WEB_ADDRESS.match(link):
            self.part.omit(left_out.FILE_LINKS)
            link = ""
        file = self.part.file
        file.last_words = (file.last_words + text)[-80:]
        language = value(settings, "lang", "bidi" if is_set(settings, "rtl") else "val")
        file.letters_by_language[language] += len(text)
        yield WordRun(text, run_format(settings), whole_number(value(settings, "sz"), 20) / 2, link)

    def _field_character(self, element: Element, is_hidden: bool) -> Found:
        kind = element.get("fldCharType")
        if kind == "begin":
            if self._shows_text and not is_hidden and (shown := form_value(element)):
                yield WordRun(shown)
            self.fields.append(WordField())
            if len(self.fields) > MAX_NESTED_FIELDS:
                raise self.part.file.package.damaged()
        elif self.fields:
            if not self.fields[-1].in_result:
                yield from self._start_result(is_hidden)
            if kind == "end":
                self.fields.pop()

    def _start_result(self, is_hidden: bool) -> Found:
        *outer, current = self.fields
        current.start_result()
        if is_hidden or not all(each.is_shown for each in outer):
            return
        if current.kind in LISTS_OF_PAGES:
            self.met_list_of_pages = True
            self.part.file.has_index |= current.kind == "INDEX"
        elif current.kind in PAGE_COUNTS:
            self.part.omit(left_out.PAGE_NUMBERS)
        elif current.kind == "NOTEREF":
            self.part.omit(left_out.TYPED_NUMBERS)
        elif current.kind == "PAGEREF":
            yield WordPageReference(current.argument)
        elif current.kind == "XE" and current.argument.strip(": "):
            yield WordIndexMark(current.argument)


def _why_unseen(settings: Properties, around: WordContext) -> Omission | None:
    if is_set(settings, "vanish"):
        return left_out.HIDDEN
    return left_out.INVISIBLE if matches_its_ground(settings, around.ground) else None
