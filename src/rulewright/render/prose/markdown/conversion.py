"""Markdown to safe HTML, a section at a time, so that an edit costs only its own section."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element

from rulewright.render.prose.markdown import gm_text
from rulewright.render.prose.markdown.assembly import Assembler
from rulewright.render.prose.markdown.blocks import (
    DEFINITION,
    MAX_NESTING,
    Block,
    NestingError,
    as_paragraph,
    parse_blocks,
)
from rulewright.render.prose.markdown.boxes import is_for_gm
from rulewright.render.prose.markdown.inline import FOOTNOTE_CALL, Inlines
from rulewright.render.prose.markdown.lost_words import lost_words
from rulewright.render.prose.markdown.raw_html import RawHtml, sanitise
from rulewright.render.prose.markdown.shaping import shape
from rulewright.render.prose.pieces import Remark, Remarks, moved, to_data
from rulewright.render.prose.quotes import curl_quotes
from rulewright.render.prose.settings import Settings
from rulewright.render.prose.tokens import EMBED, END, restore_in_html
from rulewright.render.prose.tree import parse_sanitised
from rulewright.sources.cache import Cache, key_of

LONG_FILE_LINES = 400
"""A shorter file is quicker to convert whole than to look up section by section."""

_CONTAINER_TAG = re.compile(r"<(/?)(?:aside|blockquote|center|details|div|section|table)\b", re.I)
_FORGED_TOKEN = re.compile(r"&#(?:[xX]0*[fF][dD][dD][0-3](?![0-9a-fA-F])|0*6497[6-9](?!\d));?")


@dataclass(frozen=True)
class _Shared:
    """What one section may need from the rest of its file."""

    raw_html: RawHtml
    links: dict[str, tuple[str, str | None]]
    uncalled: list[str]


def convert(
    lines: Sequence[str], places: list[str], typed: str, settings: Settings, cache: Cache
) -> tuple[list[Any], list[Any]]:
    """A file's pieces and remarks, as data. `typed` is its text before Jinja."""
    raw_html = RawHtml.of("\n".join(lines))
    try:
        root = as_paragraph(lines) if settings.one_paragraph else parse_blocks(lines, raw_html)
    except NestingError as error:
        return _too_deep(error.line)
    visible = list(_visible(root, settings.gm))
    notes, remarks = _footnotes(visible)
    if not settings.gm:
        gm_text.check_blocks([root, *visible], remarks)
    shared = _Shared(raw_html, _links(visible), _uncalled(notes, visible, root, typed))
    cache = cache if len(lines) > LONG_FILE_LINES else Cache()
    inlines = Inlines(raw_html, settings.keep_lines)
    pieces: list[Any] = []
    for blocks in _sections(root.children):
        first, text = blocks[0].first, "\n".join(lines[blocks[0].first : blocks[-1].last + 1])
        labels = dict.fromkeys(label.casefold() for label in re.findall(FOOTNOTE_CALL, text))
        called = {label: notes[label] for label in labels if label in notes}
        section = _Section(blocks, called, lines, shared, settings, inlines)
        key = key_of("section", text, repr((shared, settings)), section.notes_text)
        data, found = cache.remember(key, section.converted)
        pieces += moved(data, first, places)
        remarks.found += [replace(r, line=r.line + first) for r in (Remark(*row) for row in found)]
    return pieces, [astuple(remark) for remark in remarks.found]


def _too_deep(line: int) -> tuple[list[Any], list[Any]]:
    message = f"this is nested more than {MAX_NESTING} deep"
    marker = ["embed", {"flaw": message, "block": ""}, [], line, True]
    return [marker], [astuple(Remark("error", message, line, None, ""))]


def _visible(block: Block, gm: bool) -> Iterator[Block]:
    for child in block.children:
        if gm or not is_for_gm(child):
            yield child
            yield from _visible(child, gm)


def _links(blocks: list[Block]) -> dict[str, tuple[str, str | None]]:
    links: dict[str, tuple[str, str | None]] = {}
    for block in blocks:
        if block.kind == "definition" and (found := DEFINITION.match(block.lines[0])):
            target = found[2].strip("<>"), found[3] or found[4] or found[5]
            links.setdefault(" ".join(found[1].lower().split()), target)
    return links


def _footnotes(blocks: list[Block]) -> tuple[dict[str, Block], Remarks]:
    notes: dict[str, Block] = {}
    remarks = Remarks()
    for note in (block for block in blocks if block.kind == "footnote"):
        if notes.setdefault(note.info.casefold(), note) is not note:
            remarks.error(f"there are two footnotes `{note.info}`", note.first, "rename one")
        if any(block.kind not in ("paragraph", "footnote") for block in note.walk()):
            remarks.error("a footnote holds only paragraphs", note.first, "move the rest to a box")
        elif _calls(list(note.walk())):
            remarks.error("a footnote cannot call another", note.first, "join the two")
    return notes, remarks


def _calls(blocks: list[Block]) -> set[str]:
    text = "\n".join(
        line
        for block in blocks
        if block.kind not in ("fence", "code", "html")
        for line in block.lines
    )
    text = re.sub(r"\\.|(`+)[^`\n]+\1", "", text) if "[^" in text else ""
    return {label.casefold() for label in re.findall(FOOTNOTE_CALL, text)}


def _uncalled(notes: dict[str, Block], visible: list[Block], root: Block, typed: str) -> list[str]:
    """Notes that were never called. One whose call a condition left out is left out as well."""
    if not notes:
        return []
    text = re.sub(r"(`+)[^`\n]+\1", "", typed)
    ever = {label.casefold() for label in re.findall(FOOTNOTE_CALL + "(?!:)", text)}
    return sorted(notes.keys() - _calls(visible) - _calls(list(root.walk())) - ever)


def _sections(blocks: list[Block]) -> Iterator[list[Block]]:
    """Runs of blocks that each start at a major heading, outside any element typed as HTML."""
    section: list[Block] = []
    depth = 0
    for block in blocks:
        follows_attributes = section and section[-1].kind == "attributes"
        if block.kind == "heading" and len(block.info) <= 2 and depth <= 0:
            if section and not follows_attributes:
                yield section
                section = []
        elif block.kind == "html":
            depth += sum(-1 if end else 1 for end in _CONTAINER_TAG.findall("\n".join(block.lines)))
        section.append(block)
    if section:
        yield section


@dataclass
class _Section:
    blocks: list[Block]
    notes: dict[str, Block]
    lines: Sequence[str]
    shared: _Shared
    settings: Settings
    inlines: Inlines

    @property
    def notes_text(self) -> str:
        return repr({label: self._note_text(note) for label, note in self.notes.items()})

    @staticmethod
    def _note_text(note: Block) -> str:
        return "  \n".join("\n".join(block.lines).strip() for block in note.walk() if block.lines)

    def converted(self) -> tuple[list[Any], list[Any]]:
        try:
            return self._converted()
        except RecursionError:
            deepest = max(self.blocks, key=lambda block: len("".join(block.lines)))
            return _too_deep(deepest.first - self.blocks[0].first)

    def _converted(self) -> tuple[list[Any], list[Any]]:
        inlines, settings, remarks = self.inlines, self.settings, Remarks()
        inlines.start(self.shared.links)
        inlines.footnotes = {label: self._note_html(note) for label, note in self.notes.items()}
        first = self.blocks[0].first
        assembler = Assembler(
            inlines, remarks, first, settings.gm, dict(settings.box_titles), self.shared.uncalled
        )
        source = Element("div")
        assembler.add(source, self.blocks)
        html = re.sub(
            "</?tight[^<>]*>", lambda tag: "\n" * (tag[0][1] != "/"), inlines.html(source)
        )
        root = parse_sanitised(sanitise(restore_in_html(_FORGED_TOKEN.sub("", html))))
        if not settings.gm and gm_text.may_be_marked(html):
            gm_text.check_html(root, remarks)
        shape(root, remarks)
        numbers = [n for n in range(first, self.blocks[-1].last + 1) if n not in assembler.unread]
        read = {number - first: self.lines[number] for number in numbers}
        self._remark_on_html(read, root, remarks)
        for label in dict.fromkeys(inlines.called):
            line = next((n for n, text in read.items() if f"[^{label}]" in text.casefold()), 0)
            read[line] = f"{read.get(line, '')} {self._note_text(self.notes[label])}"
        labels = re.findall(r"(?<=\])\[([^\[\]]+)\]", "\n".join(read.values()))
        unprinted = [
            *inlines.unprinted,
            *(x for x in labels if " ".join(x.lower().split()) in self.shared.links),
        ]
        for line, word in lost_words(read, root, unprinted).items():
            hint = "look for a stray or misplaced HTML tag near it"
            remarks.error(f"the word `{word}` would not be printed", line, hint, word)
        curl_quotes(root, settings.quotes)
        return to_data(root), [astuple(remark) for remark in remarks.found]

    def _note_html(self, note: Block) -> str:
        root = Element("div")
        span = Element("span", {"class": "footnote"})
        span.text = self._note_text(note)
        root.append(span)
        return self.inlines.html(root)

    def _remark_on_html(self, read: dict[int, str], root: Element, remarks: Remarks) -> None:
        def line_with(text: str) -> int:
            return next((number for number, line in read.items() if text in line), 0)

        for markup in self.inlines.left_out:
            opening = re.split(r"[\s>]", markup)[0]
            message = f"`{opening}>` is left out: a book runs and fetches nothing"
            remarks.warn(message, line_with(opening), "to print it, put it in backticks", opening)
        for label in self.inlines.unknown_notes:
            call = f"[^{label}]"
            hint = f"add a line that starts `{call}:`"
            remarks.warn(f"there is no footnote `{label}`", line_with(call), hint, call)
        for name in self.inlines.unknown_attributes:
            hint = "it takes `width=…`, `#id`, `.wide` and `.full-page`"
            remarks.warn(f"a picture has no setting `{name}`", line_with(f"{name}="), hint, name)
        for element in root.iter():
            for name, value in element.attrib.items():
                if END in value and (token := EMBED.search(value)):
                    hint = "only `chance`, `mean`, `value` and `cell` work there"
                    message = (
                        "an embed cannot stand in an address, a picture's text or an attribute"
                    )
                    remarks.error(message, line_with(token[0]), hint, "{{")
                    element.set(name, EMBED.sub("", value))
                    self.inlines.unprinted.append(value)
