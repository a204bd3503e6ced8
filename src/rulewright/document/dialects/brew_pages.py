"""A brew is divided into pages by hand. This lets its text flow, and finds its covers."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.document.dialects.brew_boxes import COVERS
from rulewright.document.dialects.brew_styles import BACKDROP, PLACED
from rulewright.document.dialects.dialect import Reading
from rulewright.document.nodes import (
    Content,
    Heading,
    HtmlElement,
    Link,
    Node,
    Paragraph,
    Picture,
    find,
    plain_text,
    rewrite,
    walk,
    with_attributes,
)
from rulewright.document.own_cover import ON_COVER
from rulewright.document.passes.placing import PAGE_PLACES

PAGE_END = "brew-page-end"
SHORT_PAGE = 25
"""In lines, of about 120. The break after a shorter page was meant, and not forced by its size."""
CHARACTERS_A_LINE = 55
_PAGE_LINK = re.compile(r"#p([0-9]{1,4})")
# As in "see page 12". "PHB p. 12" and "page 12 of the Guide" are pages of other books.
_TYPED_PAGE = re.compile(
    r"(?P<title>\b[A-Z]\w*[A-Z]\w*,? )?"
    r"\b(?P<typed>(?i:pages?|pp?\.|pg\.?) ?(?P<number>[0-9]{1,4}))\b"
    r"(?P<source>(?:[-–][0-9]+)? (?:of|in) (?!this\b))?"
)

Page = list[Node]


def without_pages(tree: Content, reading: Reading) -> Content:
    pages: list[Page] = [[]]
    for block in (block for block in tree if isinstance(block, Node)):
        if PAGE_END in block.classes:
            pages.append([])
        else:
            pages[-1].append(block)
    linked = {link.address for link in find(tree, Link)}
    pages = [_with_anchor(p, n) if f"#p{n}" in linked else p for n, p in enumerate(pages, 1)]
    blocks = tuple(_joined(pages))
    _warn_of_braces(blocks, reading)
    flowing = rewrite(blocks, _without_page_marks)
    if len(pages) > 1:
        _warn_of_typed_pages(flowing, len(pages), reading)
    return flowing


def _joined(pages: list[Page]) -> list[Node]:
    done: list[Node] = []
    front_words, keeps_break = "", False
    for number, page in enumerate(pages):
        side = _cover_side(page, may_be_title_page=number == 0 and len(pages) > 1)
        page = [block for block in page if COVERS.keys().isdisjoint(block.classes)]
        words = plain_text(_text_of(page)).casefold()
        if side == "front":
            front_words += words
        elif side == "inside" and words in front_words:
            page = [block for block in page if isinstance(block, Picture)]
        elif side == "part":
            page = _with_one_title(page)
        if side in ("front", "back"):
            done += [with_attributes(block, {ON_COVER: side}) for block in page]
        elif page:
            if keeps_break and not _starts_chapter(page[0]):
                done.append(HtmlElement((), {"class": "page-break"}, page[0].span, "div"))
            _add_page(done, _with_pictures_placed(page))
        keeps_break = not side and _ends_early(page)
    return done


def _cover_side(page: Page, may_be_title_page: bool) -> str:
    sides = (COVERS[name] for block in page for name in block.classes if name in COVERS)
    return next(sides, "front" if may_be_title_page and _is_title_page(page) else "")


def _text_of(page: Page) -> Page:
    return [block for block in page if not isinstance(block, Picture)]


def _ends_early(page: Page) -> bool:
    """Whether its author ended it while it still had room. Pictures may have filled it."""
    if not page or page != _text_of(page) or isinstance(page[-1], Heading):
        return False
    return _lines(page) < SHORT_PAGE


def _with_one_title(page: Page) -> Page:
    """A part's cover has "Part 1" as its title, and the part's name under it."""
    match _text_of(page):
        case [Heading(level=1) as number, Heading(level=2 | 3) as name, *_]:
            title = replace(number, children=(*number.children, ": ", *name.children))
            return [title if block is number else block for block in page if block is not name]
    return page


def _add_page(done: list[Node], page: Page) -> None:
    """A sentence that the page's end had cut in two is joined again."""
    last, first = done[-1] if done else None, page[0]
    if isinstance(last, Paragraph) and isinstance(first, Paragraph) and not first.id:
        ending, opening = plain_text([last])[-1:], plain_text([first])[:1]
        if (ending.isalnum() or ending == ",") and opening.islower():
            done[-1] = replace(last, children=(*last.children, " ", *first.children))
            page = page[1:]
    done += page


def _with_pictures_placed(page: Page) -> Page:
    """A picture that lay behind little or no text has a page of its own. None goes before the
    title of its chapter."""
    is_plate = _lines(_text_of(page)) < SHORT_PAGE / 3

    def placed(block: Node) -> Node:
        if not (is_plate and BACKDROP in block.classes):
            return block
        others = (name for name in block.classes if name not in PAGE_PLACES)
        return with_attributes(block, {"class": " ".join([*others, "full-page"])})

    start = next((n for n, block in enumerate(page) if not isinstance(block, Picture)), 0)
    if _starts_chapter(page[start]):
        page = [page[start], *page[:start], *page[start + 1 :]]
    return [placed(block) for block in page]


def _is_title_page(page: Page) -> bool:
    """A legacy brew has no mark for its cover, which is a title with a line or two under it."""
    text = [block for block in page if plain_text([block]) and not isinstance(block, Picture)]
    has_subtitle = any(isinstance(block, Heading) and block.level >= 5 for block in text)
    has_art = any(PLACED in block.classes for block in page)
    return (
        bool(text) and _starts_chapter(text[0]) and _lines(text) < 8 and (has_subtitle or has_art)
    )


def _starts_chapter(block: Node) -> bool:
    return isinstance(block, Heading) and block.level == 1


def _lines(blocks: Page) -> float:
    return len(plain_text(blocks)) / CHARACTERS_A_LINE + sum(n.is_block for n in walk(blocks))


def _with_anchor(page: Page, number: int) -> Page:
    """`#p3` leads to the first heading of the third page, or else to its start."""
    id = {"id": f"p{number}"}
    for index, block in enumerate(page):
        if isinstance(block, Heading) and not block.id:
            return [*page[:index], with_attributes(block, id), *page[index + 1 :]]
    return [HtmlElement((), id, page[0].span, "div"), *page] if page else page


def _without_page_marks(node: Node) -> Content | None:
    """A typed page number would now be wrong, so a link that has one prints ours."""
    if PAGE_END in node.classes:
        return ()
    if not (isinstance(node, Link) and (page := _PAGE_LINK.fullmatch(node.address))):
        return None
    # As in "on page 3", "(p. 3)" or a bare "3".
    number = rf"(?i)[ ,(]*(?:(?:on )?(?:page|pg?\.?) ?)?\b{page[1]}\b\)?"
    words, typed = re.subn(number, "", plain_text([node]))
    if not typed:
        return None
    return (replace(node, children=(words,), attributes={"class": "page-ref" if words else "ref"}),)


def _warn_of_braces(blocks: Content, reading: Reading) -> None:
    for block in (node for node in walk(blocks) if isinstance(node, Paragraph | Heading)):
        text = "".join(child for child in block.children if isinstance(child, str))
        if found := re.search(r"\{\{|\}\}", text):
            line = reading.line_at(block.span)
            if "\\{" not in reading.expansion.lines[line]:
                hint = "close a span on its own line, and a block with `}}` alone on a line"
                reading.messages.warn("these braces are printed as text", line, hint, found[0])


def _warn_of_typed_pages(blocks: Content, page_count: int, reading: Reading) -> None:
    """We cannot correct one: a brew's printed numbers need not count its pages from the first."""
    for block in (node for node in walk(blocks) if node.is_block):
        words = (c for c in block.children if isinstance(c, str) or not c.is_block)
        for found in _TYPED_PAGE.finditer(plain_text(tuple(words))):
            number, typed = int(found["number"]), found["typed"]
            if number <= page_count and not (found["title"] or found["source"]):
                message = f"`{typed}` counts the brew's pages, and ours break in other places"
                hint = f"write `[{typed}](#p{number})` for our number, or `{typed} of` another book"
                reading.messages.warn(message, reading.line_at(block.span), hint, typed)
