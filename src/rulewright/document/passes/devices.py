"""The pass that lays out pull quotes, steps, big numbers, formulas and marked cells.

Every part gets an element and a class of its own, so that a theme needs only CSS to restyle it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from unicodedata import bidirectional

from rulewright.document.markdown.paragraphs import in_paragraphs, is_blank
from rulewright.document.nodes import (
    Callout,
    Content,
    Heading,
    HtmlElement,
    ItemList,
    ListItem,
    Node,
    Paragraph,
    TableRow,
    plain_text,
    rewrite,
    with_attributes,
)
from rulewright.document.passes.typography import curled
from rulewright.document.settings import Settings

MOST_STEPS_ACROSS = 4
LONGEST_STEP_ACROSS = 180
"""In characters."""
LONGEST_BIG_NUMBER = 5
"""In characters. A longer one is set smaller."""

_ATTRIBUTION = re.compile(r"(?:^|\n) *(?:[—–―]|--) *")
_SIGNS = {"-": "−", "–": "−", "*": "×", "x": "×", ">=": "≥", "<=": "≤", "->": "→"}
_OPERATOR = re.compile(r"(?<=\s)([-–−+±*x×÷/=≈<>≤≥→]|[<>]=|->|(?i:vs\.?))(?=\s)")
_WRAPPED = frozenset(["left", "right", "outer", "inner"])


def with_devices(content: Content, settings: Settings, is_wide: bool = False) -> Content:
    def arranged(node: Node) -> Content | None:
        if isinstance(node, Paragraph):
            return (node,)
        if isinstance(node, Heading) and (fact := node.attributes.get("fact")):
            return (with_attributes(node, {"fact": curled(fact, settings.quotes)}),)
        if isinstance(node, TableRow):
            return (_with_marked_cells(node, settings.marked),)
        if not (isinstance(node, Callout | HtmlElement) and node.is_block):
            return None
        spans = is_wide or "wide" in node.classes
        node = replace(node, children=with_devices(node.children, settings, spans))
        return (_device(node, spans),)

    return tuple(_in_rows(rewrite(content, arranged)))


def _device(node: Node, is_wide: bool) -> Node:
    match node.classes:
        case ["device", "pull-quote", *_]:
            return _pull_quote(node)
        case ["device", "steps", *_]:
            return _steps(node, is_wide)
        case ["device", "big-number", *_]:
            return _big_number(node)
        case ["device", "formula", *_]:
            return _formula(node)
    return node


def _title_and_body(device: Node) -> tuple[Content, Content]:
    """The paragraph of words from the opening line, if there are any, and the other blocks."""
    first = device.children[0] if device.children else None
    count = int(isinstance(first, Node) and "device-title" in first.classes)
    return device.children[:count], device.children[count:]


def _as(name: str, blocks: Content, **more: str) -> Content:
    return tuple(with_attributes(b, {"class": name, **more}) for b in blocks if isinstance(b, Node))


def _direction_of(content: Content) -> dict[str, str]:
    """In a right-to-left book, `+2` and `total − AC` must not be turned round."""
    is_right_to_left = any(bidirectional(c) in ("R", "AL") for c in plain_text(content))
    return {"dir": "rtl" if is_right_to_left else "ltr"}


def _with_classes(node: Node, *names: str) -> Node:
    return with_attributes(node, {"class": " ".join(filter(None, [*node.classes, *names]))})


def _span(name: str, content: Content) -> Node:
    return HtmlElement(content, {"class": name})


def _has_tag(item: Node | str, *tags: str) -> bool:
    return isinstance(item, HtmlElement) and item.tag in tags


def _pull_quote(quote: Node) -> Node:
    title, body = _title_and_body(quote)
    if not body:
        title, body = (), _as("", title)
    body, signed = _without_attribution(body)
    text = HtmlElement(body, {"class": "pull-quote-text"}, quote.span, "blockquote")
    return replace(quote, children=(text, *_as("attribution", signed + title)))


def _without_attribution(body: Content) -> tuple[Content, Content]:
    """A last line that starts with a dash names the speaker, unless the others start so too."""
    if not body or not isinstance(last := body[-1], Paragraph):
        return body, ()
    lines = _with_plain_breaks(last.children)
    dashes = [
        (index, found)
        for index, item in enumerate(lines)
        if isinstance(item, str)
        for found in _ATTRIBUTION.finditer(item)
        if index == 0 or found[0].startswith("\n")
    ]
    if len(dashes) != 1 or _ATTRIBUTION.match(plain_text(body)):
        return body, ()
    index, found = dashes[0]
    words = (*last.children[:index], found.string[: found.start()])
    name = Paragraph((found.string[found.end() :], *lines[index + 1 :]), span=last.span)
    kept = () if is_blank(words) else (replace(last, children=words),)
    return (*body[:-1], *kept), (name,)


def _with_plain_breaks(content: Content) -> Content:
    """The same number of items, with each `br` made the first character of the text after it."""
    items = list(content)
    for index, item in enumerate(content[:-1]):
        if _has_tag(item, "br") and isinstance(after := items[index + 1], str):
            items[index : index + 2] = "", f"\n{after}"
    return tuple(items)


def _steps(steps: Node, is_wide: bool) -> Node:
    children = tuple(_step_list(b) if isinstance(b, ItemList) else b for b in steps.children)
    items = [
        item for block in steps.children if isinstance(block, ItemList) for item in block.children
    ]
    is_short = len(items) <= MOST_STEPS_ACROSS and all(map(_is_short_step, items))
    way = "across" if is_wide and is_short else "down"
    is_chosen = {"across", "down"}.intersection(steps.classes)
    names = [name for name in steps.classes if name not in is_chosen]
    way = max(is_chosen, default=way)
    return with_attributes(
        replace(steps, children=children), {"class": " ".join([*names, f"steps-{way}"])}
    )


def _is_short_step(item: Node | str) -> bool:
    inside = item.children if isinstance(item, Node) else ()
    blocks = (each for each in inside if isinstance(each, Node) and each.is_block)
    is_text = all(isinstance(block, Paragraph) for block in blocks)
    return is_text and len(plain_text(inside)) <= LONGEST_STEP_ACROSS


def _step_list(steps: ItemList) -> Node:
    """Numbers are written out, since counters would stop a chapter being set in batches."""
    items, number = list(steps.children), steps.start
    for index, item in enumerate(items):
        if isinstance(item, ListItem) and item.span:
            typed = item.attributes.get("value", "")
            number = int(typed) if typed.isdecimal() and len(typed) < 10 else number
            badge = _span("step-number", (str(number),) if steps.is_numbered else ())
            title, text = _step_title(in_paragraphs(item.children, item.span))
            body = HtmlElement(title + text, {"class": "step-body"}, item.span, "div")
            step = replace(item, children=(badge, body))
            items[index] = _with_classes(step, "step-titled" if title else "")
            number += 1
    names = "step-list", "" if steps.is_numbered else "step-dots"
    # Its style only made room for long numbers.
    steps = with_attributes(replace(steps, children=tuple(items)), {"style": None})
    return _with_classes(steps, *names)


def _step_title(blocks: Content) -> tuple[Content, Content]:
    """Opening words in bold are a title, if they are a whole line or a whole sentence."""
    if not blocks or not isinstance(first := blocks[0], Paragraph):
        return (), blocks
    bold, *rest = first.children
    if not (isinstance(bold, Node) and _has_tag(bold, "strong", "b") and bold.children):
        return (), blocks
    *words, last = bold.children
    after = next(filter(None, _with_plain_breaks(tuple(rest))), "\n")
    is_line = isinstance(after, str) and after.lstrip(" ").startswith("\n")
    if not (is_line or plain_text([last]).endswith((".", "?", "!"))):
        return (), blocks
    last = re.sub(r"(?<!\.)\.$", "", last) if isinstance(last, str) else last
    assert first.span
    title = Paragraph((*words, last), {**first.attributes, "class": "step-title"}, first.span)
    return (title,), (*in_paragraphs(tuple(rest), first.span), *blocks[1:])


def _big_number(device: Node) -> Node:
    value, body = _title_and_body(device)
    is_long = len(plain_text(value)) > LONGEST_BIG_NUMBER
    text = (HtmlElement(body, {"class": "big-number-text"}, device.span, "div"),) if body else ()
    value = _as("big-number-value", value, **_direction_of(value))
    device = replace(device, children=(*value, *text))
    return _with_classes(device, "big-number-long" if is_long else "")


def _in_rows(content: Content) -> Iterator[Node | str]:
    """Big numbers that follow one another stand side by side."""

    def may_join(item: Node | str) -> bool:
        names = item.classes if isinstance(item, Node) else []
        return names[:2] == ["device", "big-number"] and _WRAPPED.isdisjoint(names)

    for are_numbers, group in groupby(content, may_join):
        run = tuple(group)
        numbers = [each for each in run if isinstance(each, Node)] if are_numbers else []
        if len(numbers) < 2:
            yield from run
        else:
            wide = " wide" if any("wide" in each.classes for each in numbers) else ""
            yield HtmlElement(run, {"class": f"device big-numbers{wide}"}, numbers[0].span, "div")


def _formula(device: Node) -> Node:
    title, body = _title_and_body(device)
    if not body:
        title, body = (), _as("", title)
    lines = (_formula_line(block) if isinstance(block, Paragraph) else block for block in body)
    return replace(device, children=(*title, *lines))


def _formula_line(line: Paragraph) -> Node:
    """Each operator is kept with the term after it, where the line wraps."""
    parts: list[Node | str] = []
    direction = _direction_of(line.children)
    for operator, term in _terms(line.children):
        sign = (_span("formula-operator", operator), " ") if operator else ()
        attributes = {"class": "formula-part", **direction}
        parts += [HtmlElement((*sign, _term(term)), attributes, tag="bdi"), " "]
    line = with_attributes(replace(line, children=tuple(parts[:-1])), direction)
    return _with_classes(line, "formula-line")


def _terms(content: Content) -> Iterator[tuple[Content, Content]]:
    """Each term, after the operator that leads to it. What is in brackets is one term."""
    operator: Content = ()
    term: list[Node | str] = []
    for item, sign in _with_signs(content):
        words = plain_text(term)
        if sign and not is_blank(term) and words.count("(") <= words.count(")"):
            yield operator, tuple(term)
            operator, term = sign, []
        else:
            term += sign or (item,)
    yield operator, tuple(term)


def _with_signs(content: Content) -> Iterator[tuple[Node | str, Content]]:
    """Each piece of a line, with what it prints if it is an operator."""
    for item in _with_plain_breaks(content):
        if isinstance(item, Node):
            yield item, item.children if _has_tag(item, "code") else ()
            continue
        for index, piece in enumerate(_OPERATOR.split(item)):
            yield piece, (_SIGNS.get(piece, piece),) if index % 2 else ()


def _term(content: Content) -> Node:
    """Italic words at the end of a term are its gloss."""
    items = list(content)
    while items and is_blank(items[-1:]):
        items.pop()
    last = items[-1] if items else ""
    if isinstance(last, Node) and _has_tag(last, "em", "i") and not is_blank(items[:-1]):
        gloss = _span("formula-gloss", last.children)
        return _span("formula-term", (_span("formula-name", tuple(items[:-1])), gloss))
    return _span("formula-term", (_span("formula-name", tuple(items)),))


def _with_marked_cells(row: TableRow, label: str) -> Node:
    """A cell that is highlighted from end to end, as `==40==`, is marked."""
    marked = [c for c in row.cells if len(c.children) == 1 and _has_tag(c.children[0], "mark")]
    if not marked:
        return row
    is_whole_row = 1 < len(marked) == sum(not is_blank(cell.children) for cell in row.cells)
    name = "marked-line" if is_whole_row else "marked-cell"
    cells = (
        _with_classes(with_attributes(cell, {"aria-description": label}), name)
        if is_whole_row or cell in marked
        else cell
        for cell in row.cells
    )
    return replace(row, children=tuple(cells))
