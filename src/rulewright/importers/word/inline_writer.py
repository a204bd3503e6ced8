"""Writes the Markdown for the text of one Word paragraph."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from urllib.parse import quote

from rulewright.importers.escaping import as_line, escaped
from rulewright.importers.omissions import Omissions
from rulewright.importers.word import left_out
from rulewright.importers.word.content import (
    UNFORMATTED,
    RunFormat,
    WordBlock,
    WordBookmark,
    WordIndexMark,
    WordInline,
    WordNote,
    WordPageReference,
    WordParagraph,
    WordPicture,
    WordRun,
    leaves,
)
from rulewright.importers.word.references import PAGE_WORD, Destination, with_page_references
from rulewright.sources.gm_marks import gm_mark

MILLIMETRES_IN_AN_EM = 4
MAX_MARKS_IN_A_RUN = 50

_BREAK = "\0"
# A build refuses these even when they are escaped, as failed attempts to hide text.
_HIDING_SYNTAX = re.compile(
    r"%(?=%)|\|(?=\|)|<(?=!)|!(?=<)|\{(?=#|::|/\*|>>)"
    r"|(?i:[gd]m|only|secret)[\"']? *[:=]+ *[\"']?(?i:[tyo](?=rue|es\b|n\b))"
)
_TYPED_PAGE = re.compile(rf"{PAGE_WORD}\s*[0-9]+")


@dataclass
class InlineWriter:
    """Serves one chapter, whose footnotes it collects."""

    places: Mapping[str, Destination]
    omissions: Omissions
    has_index: bool
    notes: list[str] = field(default_factory=list)

    def line(self, paragraph: WordParagraph, *, has_label: bool = True) -> str:
        """With its list's label, unless a list of ours prints that."""
        anchor = f'<span id="{id}"></span>' if (id := self.id_of(paragraph)) else ""
        label = _label(paragraph) if has_label else ()
        return self._markdown([*label, *paragraph.inlines], paragraph) + anchor

    def title(self, paragraph: WordParagraph, *classes: str) -> str:
        """On one line, with its id, and without the formatting that all its words share."""
        formats = [run.format for run in paragraph.runs]

        def plainer(run: WordRun) -> WordRun:
            italic = run.format.italic and not all(each.italic for each in formats)
            tags = tuple(tag for tag in run.format.tags if tag not in ("u", "mark"))
            return replace(
                run, text=run.text.replace("\n", " "), format=RunFormat(False, italic, tags)
            )

        inlines = (
            plainer(item) if isinstance(item, WordRun) else item for item in paragraph.inlines
        )
        text = self._markdown([*_label(paragraph), *inlines], paragraph)
        attributes = [f"#{id}", *classes] if (id := self.id_of(paragraph)) else classes
        return f"{text} {{{' '.join(attributes)}}}" if attributes else text

    def lines(self, blocks: Iterable[WordBlock]) -> list[str]:
        """For a cell or a note, which holds lines and no blocks."""
        found = []
        for leaf in leaves(blocks):
            if isinstance(leaf, WordPicture):
                found.append(self.picture(replace(leaf, caption=None), f"width={leaf.width:.0f}mm"))
            else:
                bullet = "• " if leaf.marker and not leaf.marker.label else ""
                found.append(bullet + self.line(leaf))
        return list(filter(None, found))

    def id_of(self, paragraph: WordParagraph) -> str:
        names = (item.name for item in paragraph.inlines if isinstance(item, WordBookmark))
        return next((self.places[name].id for name in names if name in self.places), "")

    def picture(self, picture: WordPicture, *attributes: str) -> str:
        def as_attribute(text: str) -> str:
            return self._text(" ".join(text.split()), "&NoBreak;").replace('"', '\\"')

        attributes = tuple(each for each in attributes if each != "width=0mm")
        caption = ""
        if picture.caption:
            words = "".join(run.text for run in _label(picture.caption)) + picture.caption.text
            # A caption may not hold what looks like a footnote's call.
            caption = ' "{}"'.format(
                as_attribute(re.sub(r"(?<=\[)(?=\^)|(?<=\^)(?=\[)", _BREAK, words))
            )
            attributes += (f"#{id}",) if (id := self.id_of(picture.caption)) else ()
        settings = f"{{{' '.join(attributes)}}}" if attributes else ""
        return f"![{as_attribute(picture.description)}]({picture.path}{caption}){settings}"

    def _markdown(self, inlines: Iterable[WordInline], paragraph: WordParagraph) -> str:
        items = with_page_references(_joined_runs(inlines), self.places)
        pieces = [""]
        for index, item in enumerate(items):
            if isinstance(item, WordRun):
                following = items[index + 1] if index + 1 < len(items) else WordRun(" ")
                is_plain = isinstance(following, WordRun) and following.format == UNFORMATTED
                after = following.text[:1] if isinstance(following, WordRun) else " "
                piece = self._run(
                    item, pieces[-1][-1:], after if is_plain else after.strip() and "*"
                )
            else:
                piece = self._object(item, paragraph)
            # Beside brackets, these would make a picture or a footnote's definition.
            if piece.startswith("[") and pieces[-1].endswith("!"):
                pieces[-1] = pieces[-1][:-1] + "\\!"
            if piece.startswith(":") and pieces[-1].endswith("]"):
                piece = "\\" + piece
            pieces += [piece] if piece else []
        lines = (re.sub(r"[ \t]+", " ", line).strip() for line in "".join(pieces).split("\n"))
        return "<br>".join(filter(None, lines))

    def _run(self, run: WordRun, before: str, after: str) -> str:
        """`before` and `after` are the characters of Markdown beside it."""
        words = run.text.strip()
        if not words:
            return run.text
        start = run.text.index(words)
        leading, trailing = run.text[:start], run.text[start + len(words) :]
        if typed := _TYPED_PAGE.search(words):
            self.omissions.add(left_out.TYPED_NUMBERS, f"“{typed[0]}”")
        text = self._text(words, "<span></span>")
        for tag in run.format.tags:
            text = text if tag == "u" and run.link else f"<{tag}>{text}</{tag}>"
        if address := self._address(run.link):
            text = f"[{text}]({address})"
        text = _emphasised(text, run.format, leading or before, trailing or after)
        return leading + text + trailing

    def _address(self, link: str) -> str:
        if link.startswith("#"):
            return f"#{self.places[link[1:]].id}" if link[1:] in self.places else ""
        address = quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", link), "%/:?#=&@+,;!~$'")
        return re.sub(r"&(?=#?\w+;)", r"\\&", address)

    def _text(self, text: str, invisible: str) -> str:
        """`invisible` is Markdown that prints nothing, and keeps two characters apart."""
        text = _HIDING_SYNTAX.sub(rf"\g<0>{_BREAK}", text)
        for _ in range(MAX_MARKS_IN_A_RUN):
            if not (mark := gm_mark(text)):
                break
            self.omissions.add(left_out.GM_MARKS, f"`{mark.replace(_BREAK, '')}`")
            text = text.replace(mark, _BREAK.join(mark))
        return invisible.join(map(escaped, text.split(_BREAK)))

    def _object(self, item: WordInline, paragraph: WordParagraph) -> str:
        if isinstance(item, WordPicture):
            return self.picture(item, f"width={max(item.width / MILLIMETRES_IN_AN_EM, 0.5):.1f}em")
        if isinstance(item, WordNote) and (lines := self.lines(item.blocks)):
            label = f"[^{len(self.notes) + 1}]"
            self.notes.append(f"{label}: " + "\n\n    ".join(map(as_line, lines)))
            return label
        if isinstance(item, WordIndexMark) and self.has_index:
            return _tag("index", item.entry.replace(":", ": "))
        if isinstance(item, WordPageReference):
            if place := self.places.get(item.bookmark):
                return _tag("ref", place.id, item.words)
            self.omissions.add(left_out.PAGE_NUMBERS, f"in “{paragraph.text[:40]}”")
        return ""


def _label(paragraph: WordParagraph) -> tuple[WordRun, ...]:
    marker = paragraph.marker
    return (WordRun(f"{marker.label} "),) if marker and marker.label else ()


def _tag(name: str, *arguments: str) -> str:
    quoted = (json.dumps(" ".join(each.split()), ensure_ascii=False) for each in arguments)
    return f"{{{{ {name}({', '.join(quoted)}) }}}}"


def _joined_runs(inlines: Iterable[WordInline]) -> list[WordInline]:
    """Word splits runs at every edit, and gives the space between two bold words any format."""
    shown = (item for item in inlines if not isinstance(item, WordBookmark))
    items = _merged(item for item in shown if not isinstance(item, WordRun) or item.text)
    for index in range(1, len(items)):
        before, space = items[index - 1 : index + 1]
        if isinstance(before, WordRun) and isinstance(space, WordRun) and space.text.isspace():
            items[index] = replace(before, text=space.text)
    return _merged(items)


def _merged(items: Iterable[WordInline]) -> list[WordInline]:
    def look(item: WordInline) -> tuple[RunFormat, str] | None:
        return (item.format, item.link) if isinstance(item, WordRun) else None

    found: list[WordInline] = []
    for shared, group in groupby(items, look):
        if shared is None:
            found += group
        else:
            text = "".join(run.text for run in group if isinstance(run, WordRun))
            found.append(WordRun(text, shared[0], link=shared[1]))
    return found


def _emphasised(text: str, format: RunFormat, before: str, after: str) -> str:
    """Asterisks mean different things beside letters and punctuation, so there it is HTML."""
    opens = not before or before.isspace() or (before in "(“‘—–" and text[0].isalnum())
    closes = not after or after.isspace() or (after in ".,:;?)”’—–" and text[-1].isalnum())
    if opens and closes:
        marks = "*" * (2 * format.bold + format.italic)
        return marks + text + marks
    text = f"<em>{text}</em>" if format.italic else text
    return f"<strong>{text}</strong>" if format.bold else text
