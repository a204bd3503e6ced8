"""Refuses what was meant for the GM alone, but is written so that players would read it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from rulewright.document.box_kinds import BoxKinds, is_misspelt_kind
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.document.markdown.boxes import box_syntax, is_for_gm
from rulewright.document.markdown.messages import Messages
from rulewright.document.markdown.raw_html import INLINE_TAGS, line_of
from rulewright.document.settings import Settings
from rulewright.sources.gm_marks import (
    HOW_TO_HIDE,
    comment_start,
    gm_condition,
    gm_mark,
    hiding_attribute,
    is_gm_heading,
    is_gm_title,
    suggests_gm,
)

# `GM: Yes` is a line in an example of play, and `Secret: yes` describes a door.
_FIELD = (
    r"[\"']?(?:[gd]m(?:[-_ ]?only)?|secret(?=\W+true))[\"']? *[:=]+ *"
    r"[\"']?(?:true|(?-i:yes|on))[\"']? *"
)
_FRONT_MATTER_FIELD = re.compile(
    rf"^[ -]*{_FIELD}(?:$|#)|\{{(?:[^{{}}]{{0,200}},)? *{_FIELD}[,}}]", re.IGNORECASE | re.MULTILINE
)
_MISTYPED_OPENING = re.compile(r"(?:\(?!|\[\uff01)[gd]m\b|\[[gd]m\] *$|! +\w", re.IGNORECASE)
_BOUNDARIES = ("heading", "rule", "break", "attributes")
_SENTENCE = re.compile(r"[.!?…][\W_]*$|(?:\S+\s+){4}\S")


def public_blocks(parent: MarkdownBlock, kinds: BoxKinds) -> Iterator[MarkdownBlock]:
    """Every block that is not inside a box for the GM, in order. Those boxes are among them."""
    for child in parent.children:
        yield child
        if not is_for_gm(child, kinds):
            yield from public_blocks(child, kinds)


def check_blocks(root: MarkdownBlock, messages: Messages, settings: Settings) -> None:
    kinds, has_gm_copy = settings.kinds, settings.has_gm_copy
    blocks = list(public_blocks(root, kinds))
    has_gm_box = any(is_for_gm(block, kinds) for block in blocks)
    for index, block in enumerate(blocks):
        if is_for_gm(block, kinds):
            _check_end_of_box(block, blocks[index + 1 : index + 3], messages)
        elif block.kind in ("quote", "div"):
            _check_kind(block, messages, has_gm_copy, kinds)
        elif block.kind == "heading" and has_gm_copy and is_gm_heading(block.lines[0]):
            hint = "put its section between `{% if gm %}` and `{% endif %}`, or reword it"
            messages.leak("a heading does not hide its section", block.first, hint)
        elif block.kind in ("code", "fence"):
            _check_code(block, messages)
            if index == 0:
                _check_front_matter("\n".join(block.lines), messages, block.first)
        elif block.kind == "paragraph" and has_gm_box:
            for number, line in enumerate(block.lines, block.first_of_text):
                if re.fullmatch(r":{3,} *", line):
                    message = "this closes no box, so the text above it is not hidden"
                    messages.leak(message, number, "give each `::: kind` one `:::`")


def _check_end_of_box(
    box: MarkdownBlock, following: Sequence[MarkdownBlock], messages: Messages
) -> None:
    """A `> [!gm]` box ends at the first line without a `>`, which is easy to leave out."""
    syntax = box_syntax(box)
    after = following[0] if following else None
    if box.closer or syntax is None or after is None:
        return
    if box.kind == "div":
        if after.first == box.last + 1 and after.kind not in ("div", "item", *_BOUNDARIES):
            hint = "indent it; to show it to players, put a blank line above it"
            messages.leak("this is outside the box above, so it is not hidden", after.first, hint)
        return
    is_empty = not syntax.content and not _SENTENCE.search(syntax.title.strip())
    # One line that lacks its `>` is a slip if the quotation goes on right under it.
    resumes = any(_is_plain_quote(later) and later.first == after.last + 1 for later in following)
    is_boundary = after.kind in _BOUNDARIES and not resumes
    may_touch = is_boundary or after.kind == "item"
    touches = after.first == box.last + 1 and not may_touch
    is_plain_quote = _is_plain_quote(after)
    is_under_title = not syntax.content and after.first == box.last + 1 and after.kind != "item"
    if is_empty or touches or is_plain_quote or is_under_title:
        hint = "start each line with `>`, blank ones too"
        if is_plain_quote:
            hint += "; to show it to players, open it with `> [!quote]`"
        elif not is_empty:
            hint += "; to show it to players, put a blank line above it"
        messages.leak("this is outside the box above, so it is not hidden", after.first, hint)


def _is_plain_quote(block: MarkdownBlock) -> bool:
    return block.kind == "quote" and box_syntax(block) is None


def _check_quote(quote: MarkdownBlock, messages: Messages, has_gm_copy: bool) -> None:
    opening = "".join(quote.children[0].lines[:1]) if quote.children else ""
    is_labelled = has_gm_copy and is_gm_heading(opening.partition(":")[0][:40])
    if is_labelled or _MISTYPED_OPENING.match(opening):
        messages.leak("this opens no box, so its text is not hidden", quote.first, HOW_TO_HIDE)


def _check_kind(
    block: MarkdownBlock, messages: Messages, has_gm_copy: bool, kinds: BoxKinds
) -> None:
    if (box := box_syntax(block)) is None:
        _check_quote(block, messages, has_gm_copy)
        return
    is_known = kinds.kind(box.name) or (block.kind == "div" and kinds.is_layout(box.name))
    # No list holds every language's word for the GM, so a book with secrets takes no chances.
    is_suspect = suggests_gm(box.name) or (has_gm_copy and not is_misspelt_kind(box.name))
    # Even `gmsidebar`, which is close to `sidebar`, may be a slip for the book's `gm-sidebar`.
    is_suspect = is_suspect or kinds.has_own_hidden_kind
    if suggests_gm(box.options) or (is_suspect and not is_known):
        message = f"a box of the kind `{box.name}` is not hidden from players"
        hint = "call it `gm`, or `note` to print it for all"
        hint += f"; the book's own kinds are {', '.join(kinds.own)}" if kinds.own else ""
        messages.leak(message, block.first, hint, box.name)
    elif is_gm_title(title := box.title.partition("{")[0].strip()):
        hint = "make the box's kind `gm`; to print it for all, give it another title"
        messages.leak(f"the title `{title}` does not hide a box", block.first, hint, title)


def _check_code(block: MarkdownBlock, messages: Messages) -> None:
    language = block.info.partition(" ")[2].strip()
    if suggests_gm(re.sub(r'"[^"]*"', "", language)):
        message = f"a code block marked `{language}` is not hidden"
        messages.leak(message, block.first, HOW_TO_HIDE, language)
    for number, line in enumerate(block.lines if block.kind == "code" else (), block.first):
        if mark := gm_mark(line):
            message = "this is indented as code, so its text is not hidden"
            messages.leak(message, number, "indent it less", mark)


def check_elements(root: Element, messages: Messages, line: int) -> None:
    """`root` holds only what players see."""
    code = [element.text or "" for element in root.iter("code")]
    # A condition that is only named, with no `endif` to close it, hides nothing.
    _check_element(root, messages, line, any("endif" in text for text in code))


def _check_element(element: Element, messages: Messages, line: int, has_endif: bool) -> None:
    line = line_of(element, line)
    if len(element.attrib) > ("data-at" in element.attrib) and (
        name := hiding_attribute(element.attrib)
    ):
        messages.leak(f"`{name}` does not hide text from players", line, HOW_TO_HIDE, name)
    if is_gm_heading(fact := element.get("fact", "")):
        messages.leak(f"`{fact}` does not hide a section", line, HOW_TO_HIDE, fact)
    if element.tag == "code":
        code = "".join(element.itertext())
        if (mark := gm_condition(code)) and (has_endif or not code.strip().endswith("%}")):
            hint = "close the code before the condition, and open it again inside"
            messages.leak("a tag in code is not run, so its text is not hidden", line, hint, mark)
        return
    if element.tag == "summary" and is_gm_title(title := "".join(element.itertext()).strip()):
        messages.leak(f"the title `{title}` does not hide a box", line, HOW_TO_HIDE, title)
    own_text = (element.text or "") + "".join(map(_with_tail, element))
    texts = own_text, element.get("alt"), element.get("title"), element.get("fact")
    _check_text("\n".join(filter(None, texts)), messages, line)
    for child in element:
        _check_element(child, messages, line, has_endif)


def _with_tail(child: Element) -> str:
    """The text after `child`, which starts a line unless `child` stands in one."""
    is_in_line = child.tag in INLINE_TAGS and child.tag != "br"
    return (" " if is_in_line else "\n") + (child.tail or "")


def _check_text(text: str, messages: Messages, line: int) -> None:
    if mark := gm_mark(text):
        hint = f"{HOW_TO_HIDE}; to print the mark, put it in backticks"
        messages.leak("this opens no box, so its text is not hidden", line, hint, mark)
    elif mark := comment_start(text):
        hint = "close it; a comment of several paragraphs starts on a line of its own"
        messages.leak("this comment does not end, so its text is not hidden", line, hint, mark)
    else:
        _check_front_matter(text, messages, line)


def _check_front_matter(text: str, messages: Messages, line: int) -> None:
    if (":" in text or "=" in text) and (field := _FRONT_MATTER_FIELD.search(text)):
        hint = "write `gm: true` between two lines of `---`, at the very top of the file"
        messages.leak("this is not front matter, so the file is not hidden", line, hint, field[0])
