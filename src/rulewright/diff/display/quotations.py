"""Finds the values quoted in a book's text that have changed, with the words around each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rulewright.diagnostics import Span
from rulewright.diff.rules.matching import Pairing
from rulewright.document.tags.rule_functions import VALUE_TAGS
from rulewright.project.locate import MARKDOWN_SUFFIXES
from rulewright.rules.cell_words import one_line
from rulewright.rules.dependencies import Quotation

CONTEXT_WORDS = 6
_TAG = re.compile(r"\{\{.*?(?:\}\}|$)|\{%.*?(?:%\}|$)")
_STRING = re.compile(r"""(["']).*?\1""")
_ONE_CALL = re.compile(
    rf"\{{\{{-?\s*(?:{'|'.join(VALUE_TAGS)})\([^()]*\)(?:\s*\|\s*\w+)*\s*-?\}}\}}"
)
"""A tag that prints a value, as opposed to one that chooses words by it."""
_MARKUP = re.compile(r"^[\s>#|-]+|^[0-9]+\. |\*+|\[![\w-]+\]|\s*\|\s*$")
_CONTINUES_PARAGRAPH = re.compile(r"[\s>]*(?![-+*#|:] |[0-9]+\. |:::|\[!)[^\s>]")
_ELLIPSES = re.compile(r"…(?:\s*…)+")
_HERE, _BREAK = "\0", "\n"


@dataclass(frozen=True)
class ChangedQuotation:
    span: Span
    formula: str
    old: str
    new: str
    before: str
    after: str
    """With `before`, the words on either side of the value."""


def changed_quotations(
    old: Sequence[Quotation], new: Sequence[Quotation]
) -> Iterator[ChangedQuotation]:
    """The quotations that now print differently, apart from those whose formula was edited."""
    pairing = Pairing(old, new).by(
        lambda each: (each.span.path, one_line(each.formula), each.arguments),
        # A call's arguments may have changed too, so try its place next.
        lambda each: (each.span.path, each.span.excerpt, each.span.column),
    )
    by_line: dict[str, dict[int, list[Quotation]]] = defaultdict(lambda: defaultdict(list))
    for each in new:
        by_line[each.span.path][each.span.line].append(each)
    files = {path: order for order, path in enumerate(by_line)}
    moved = [(old[was], new[now]) for was, now in pairing.pairs if old[was].text != new[now].text]
    moved.sort(key=lambda pair: (files[pair[1].span.path], pair[1].span.line, pair[1].span.column))
    seen = set()
    for was, now in moved:
        words = _words_around(now, by_line[now.span.path])
        # One tag may ask for the same value twice.
        if (key := (now.span.path, now.span.line, was.text, now.text, words)) not in seen:
            seen.add(key)
            yield ChangedQuotation(now.span, one_line(now.formula), was.text, now.text, *words)


def _words_around(quotation: Quotation, in_file: Mapping[int, list[Quotation]]) -> tuple[str, str]:
    """The words before and after a quotation, from its source, up to any `{% %}` statement.

    Other values in them are filled in.
    """

    def printed(number: int, tag: re.Match[str]) -> str:
        held = [q for q in in_file.get(number, ()) if tag.start() < q.span.column <= tag.end()]
        if tag[0].startswith("{%"):
            return _BREAK
        is_placeholder = any(each.span.column == tag.start() + 1 for each in held)
        if not is_placeholder and not _ONE_CALL.fullmatch(_STRING.sub("", tag[0])):
            return "…"
        return _HERE if quotation in held else held[0].text if len(held) == 1 else "…"

    first = max(1, quotation.span.line - 1)
    nearby = enumerate(quotation.source.lines[first - 1 : quotation.span.line + 1], first)
    lines = {number: _TAG.sub(partial(printed, number), line) for number, line in nearby}
    is_markdown = quotation.span.path.lower().endswith(MARKDOWN_SUFFIXES)
    passage = "".join(
        (" " if is_markdown and _CONTINUES_PARAGRAPH.match(line) else _BREAK)
        + _MARKUP.sub("", line)
        + _BREAK * line.startswith(("#", ":::", "|", "> [!"))
        for line in lines.values()
    )
    before, found, after = passage.partition(_HERE)
    before, after = before.rpartition(_BREAK)[2], after.partition(_BREAK)[0]
    if not found or not any(map(str.isalpha, before + after)):
        return f"{one_line(quotation.formula)}: ", ""
    lead, tail = re.split(r"\s+", before.lstrip()), re.split(r"\s+", after.rstrip())
    kept = CONTEXT_WORDS + 1
    before = "…" * (len(lead) > kept) + " ".join(lead[-kept:])
    after = " ".join(tail[:kept]) + "…" * (len(tail) > kept)
    # A tag that was left out may stand at the cut, or after the sentence's end.
    return _ELLIPSES.sub("…", before), _ELLIPSES.sub("…", after).replace(".…", ".")
