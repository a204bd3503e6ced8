"""Reads elements, whether from Markdown or typed as HTML, into the nodes of the document tree.

Only the tags, attributes and styles that are named here get through, so this is also what keeps
scripts and remote files out of a book.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from rulewright.diagnostics import Span
from rulewright.document import nodes
from rulewright.document.html_reader import content_of
from rulewright.document.markdown.attributes import (
    WIDTH_HINT,
    add_attributes,
    css_width,
    declarations,
)
from rulewright.document.markdown.messages import Messages
from rulewright.document.markdown.paragraphs import in_paragraphs, is_blank, is_block
from rulewright.document.markdown.raw_html import INLINE_TAGS, description_of, line_of
from rulewright.document.markdown.text_tables import MAX_CELLS, cell, is_too_large, text_table
from rulewright.document.nodes import Content, HtmlElement, Node
from rulewright.document.tokens import BLOCK, EMBED, END, restore

DIGIT_WIDTH = 0.6
"""In em."""

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_WRAPPERS = {"address", "article", "center", "div", "footer", "header", "main", "nav", "section"}
_HOLDS_BLOCKS = _WRAPPERS | {"root", "aside", "blockquote", "p", "tight", "li", "dd", "details"}
_OWNERS = {"li": ["ol", "ul"], "dd": ["dl"], "dt": ["dl"], "figcaption": ["figure"]}
_RENAMED = {"strike": "s", "tt": "code"}
_PLAIN_BLOCKS = frozenset(["dd", "dl", "dt", "hr", "pre"])
_TABLE_PARTS = frozenset(["caption", "col", "colgroup", "tbody", "tfoot", "thead"])
_COMMON_ATTRIBUTES = ("class", "id", "lang", "dir")
_OWN_ATTRIBUTES = {
    "abbr": ("title",),
    "ol": ("start", "type", "reversed"),
    "li": ("value",),
    "td": ("colspan", "rowspan"),
    "th": ("colspan", "rowspan", "scope"),
    "col": ("span",),
    **dict.fromkeys(_HEADINGS, ("at", "columns", "fact", "map")),
}
_SIZED_BLOCKS = ("aside", "blockquote", "div", "p")
_STYLES = {"color", "background-color", "font-style", "font-weight", "font-variant", "width"}
_STYLES |= {"text-align", "text-decoration", "text-transform", "vertical-align"}
_STYLE_VALUE = re.compile(r"(?:[\w#%.,! -]|(?:rgb|hsl)a?\([\w%.,/ -]*\))+")
_BREAK_STYLE = re.compile(r"break-(after|before): ?(always|page|column)")
_OTHER_SCHEME = re.compile(r"(?i)\s*(?:javascript|vbscript|data|file):|[a-z]:[\\/]")
_NOTE_CALL = re.compile(r"\[\^[^\]\s]+\]|\^\[[^\]]+\]")
_NAMES_A_FILE = re.compile(r"(?i)\.(?!md$)[a-z][a-z0-9]{2,5}$")
_OBSIDIAN_SIZE = re.compile(r"(?:^|\|) *([0-9]{1,4})(?:x[0-9]+)? *$")


@dataclass(frozen=True)
class ElementReader:
    span_of: Callable[[int], Span]
    messages: Messages
    finished: Mapping[str, Node]
    """Nodes that were read apart, by the key of the token that holds their place."""

    def blocks(self, root: Element, line: int) -> Content:
        return in_paragraphs(self.content(root, line), self.span_of(line))

    def content(self, parent: Element, line: int) -> Content:
        """What is inside `parent`, which starts on `line`."""
        content: list[Node | str] = []
        for item in content_of(parent):
            if isinstance(item, str):
                content += self._text(item, parent, line)
            else:
                line = line_of(item, line)
                content += self._element(item, parent, line)
        return tuple(content)

    def _text(self, text: str, parent: Element, line: int) -> Content:
        if END not in text:
            return (restore(text),)
        first, *rest = EMBED.split(text)
        content: list[Node | str] = [restore(first)]
        for kind, key, after in zip(*[iter(rest)] * 3, strict=True):
            content += [self._token(key, kind == BLOCK, parent, line), restore(after)]
        return tuple(filter(None, content))

    def _token(self, key: str, as_block: bool, parent: Element, line: int) -> Node:
        if key in self.finished:
            return self.finished[key]
        if as_block and parent.tag not in _HOLDS_BLOCKS:
            message = "a table, chart or break cannot stand in a heading, a cell or a line's markup"
            self.messages.error(message, line, "give it a line of its own", "{{")
            return nodes.ErrorMarker((message,))
        return nodes.TagCall(span=self.span_of(line) if as_block else None, key=key)

    def _element(self, element: Element, parent: Element, line: int) -> Content:
        tag = element.tag
        if element.attrib:
            self._refuse_tokens(element, line)
            self._read_block_settings(element, line)
        if tag == "img":
            self._refuse_caption_note(element, line)
            return (_picture(element),)
        if tag in _WRAPPERS or parent.tag not in _OWNERS.get(tag, [parent.tag]):
            element.attrib.setdefault("align", "center" if tag == "center" else "")
            tag = element.tag = "div"
        children = self.content(element, line)
        if tag in INLINE_TAGS:
            # A tag left open has taken in whole blocks, which must stay blocks.
            return children if any(map(is_block, children)) else _inline(element, children)
        content = self._block(tag, _attributes(element), children, line)
        if forced := _BREAK_STYLE.search(element.get("style", "")):
            kind = "column-break" if forced[2] == "column" else "page-break"
            mark = HtmlElement((), {"class": kind}, self.span_of(line), "div")
            return (*content, mark) if forced[1] == "after" else (mark, *content)
        return content

    def _refuse_tokens(self, element: Element, line: int) -> None:
        described = {"alt": description_of(element)} if element.tag == "img" else {}
        if any(END in value for value in (element.attrib | described).values()):
            message = "an embed cannot stand in an address, a picture's text or an attribute"
            hint = "only `chance`, `mean`, `value` and `cell` work there"
            self.messages.error(message, line, hint, "{{")
            element.attrib = {name: EMBED.sub("", value) for name, value in element.items()}

    def _refuse_caption_note(self, picture: Element, line: int) -> None:
        if call := _NOTE_CALL.search(restore(picture.get("title", ""))):
            hint = "call it from the text, or put its words in the caption"
            self.messages.error("a picture's caption cannot call a footnote", line, hint, call[0])

    def _read_block_settings(self, element: Element, line: int) -> None:
        if "fact" in element.attrib and element.tag not in _HEADINGS:
            hint = "move it to a heading, or into the text"
            self.messages.error("only a heading prints a `fact`", line, hint, "fact=")
        if element.tag in _SIZED_BLOCKS and (typed := restore(element.get("width", ""))):
            if width := css_width(typed):
                element.set("style", f"{element.get('style', '')};width: {width}")
            else:
                self.messages.error(f"`{typed}` is not a width", line, WIDTH_HINT, typed)

    def _block(self, tag: str, attributes: dict[str, str], children: Content, line: int) -> Content:
        if tag in ("td", "th"):
            return (cell(children, attributes, is_header=tag == "th"),)
        span = self.span_of(line)
        match tag:
            case "p":
                return in_paragraphs(children, span, attributes)
            case "summary":
                return in_paragraphs(children, span, {"class": "box-title"})
            case "tight" if any(isinstance(c, nodes.Picture) and c.children for c in children):
                # Only a picture that is a block has room for its caption.
                blocks = in_paragraphs(children, span, {})
                has_figure = any(isinstance(block, nodes.Picture) for block in blocks)
                return blocks if has_figure else ("\n", *children)
            case "tight":
                return ("\n", *children)
            case "li":
                return (nodes.ListItem(children, attributes, span),)
            case "tr":
                return (nodes.TableRow(_nodes_in(children), attributes, span),)
            case "ul" | "ol":
                return (_item_list(nodes.ItemList(children, attributes, span, tag == "ol")),)
            case "aside" | "details":
                attributes |= {"class": "box note"} if tag == "details" else {}
                return (nodes.Callout(in_paragraphs(children, span), attributes, span),)
            case "blockquote":
                return (HtmlElement(in_paragraphs(children, span), attributes, span, tag),)
            case "div":
                return _division(in_paragraphs(children, span), attributes, span)
            case "figure":
                return _figure(children, attributes, span)
            case "table":
                return (self._table(_nodes_in(children), attributes, line),)
            case _ if tag in _HEADINGS:
                heading = nodes.Heading(children, attributes, span, int(tag[1]))
                return () if is_blank(children) else (heading,)
            case _ if tag in _PLAIN_BLOCKS:
                return (HtmlElement(children, attributes, span, tag),)
            case _ if tag in _TABLE_PARTS or tag == "figcaption":
                inner = children if tag.endswith("caption") else _nodes_in(children)
                return (HtmlElement(inner, attributes, None, tag),)
        return children

    def _table(self, parts: Content, attributes: dict[str, str], line: int) -> Node:
        kept = {name: value for name, value in attributes.items() if name in ("class", "id")}
        table = nodes.TextTable(parts, kept, self.span_of(line))
        if is_too_large(table):
            self.messages.error(f"this table has more than {MAX_CELLS:,} cells", line)
            return table
        return text_table(table)


def _nodes_in(content: Content) -> Content:
    return tuple(item for item in content if isinstance(item, Node) or item.strip())


def _attributes(element: Element) -> dict[str, str]:
    typed = element.attrib
    if len(typed) == ("data-at" in typed):
        return {}
    allowed = (*_COMMON_ATTRIBUTES, *_OWN_ATTRIBUTES.get(element.tag, ()))
    kept = {name: restore(value) for name, value in typed.items() if name in allowed}
    style = _declarations(element)
    if (alignment := typed.get("align", "").lower()) in ("left", "center", "right"):
        style = {"text-align": alignment} | style
    if style and element.tag != "img":
        kept["style"] = "; ".join(f"{name}: {value}" for name, value in style.items())
    return kept


def _declarations(element: Element) -> dict[str, str]:
    typed = declarations(restore(element.get("style", "")))
    return {k: v for k, v in typed.items() if k in _STYLES and _STYLE_VALUE.fullmatch(v)}


def _inline(element: Element, children: Content) -> Content:
    tag, attributes = _RENAMED.get(element.tag, element.tag), _attributes(element)
    if tag == "a" and "href" in element.attrib:
        address = restore(element.attrib["href"])
        usable = "" if _OTHER_SCHEME.match(address) else address
        return (nodes.Link(children, attributes, address=usable),)
    if tag == "a":
        name = element.get("name") or element.get("id")
        return (HtmlElement(children, {"id": name}),) if name else children
    if tag == "span" and "footnote" in attributes.get("class", "").split():
        return (nodes.Footnote(children),)
    return (HtmlElement(children, attributes, tag=tag),)


def _picture(element: Element) -> Node:
    note, attributes = element.get("data-note"), _attributes(element)
    if note and not _NAMES_A_FILE.search(note.partition("#")[0]):
        return nodes.NoteEmbed((), attributes, name=restore(note))
    alt, width = EMBED.sub("", description_of(element)), element.get("width", "")
    if (size := _OBSIDIAN_SIZE.search(alt)) and ("|" in alt or note or len(size[1]) > 1):
        alt, width = alt[: size.start()], width or size[1]
    if (side := element.get("align", "").lower()) in ("left", "right"):
        add_attributes(attributes, {"class": side})
    title = restore(element.get("title", ""))
    return nodes.Picture(
        (title,) if title else (),
        attributes,
        source=restore(note or element.get("src", "")),
        alt=alt.strip(),
        width=restore(_declarations(element).get("width", width)).strip(),
    )


def _item_list(items: nodes.ItemList) -> nodes.ItemList:
    """The style sheet leaves room for two digits, and a d100 list needs three."""
    items = replace(items, children=_nodes_in(items.children))
    if "reversed" in items.attributes:
        items = _counted_down(items)
    typed = (item.attributes.get("value", "") for item in items.children if isinstance(item, Node))
    start = max([items.start, *(int(n) for n in typed if n.isdecimal() and len(n) < 10)])
    digits = len(str(start + len(items.children) - 1))
    if not items.is_numbered or digits <= 2:
        return items
    room = f"padding-left: {DIGIT_WIDTH * (digits + 1):.1f}em"
    style = "; ".join(filter(None, [items.attributes.get("style"), room]))
    return nodes.with_attributes(items, {"style": style})


def _counted_down(items: nodes.ItemList) -> nodes.ItemList:
    """Gives each item its number, since WeasyPrint ignores `reversed`."""
    count = sum(isinstance(item, nodes.ListItem) for item in items.children)
    number = items.start if "start" in items.attributes else count
    children = []
    for item in items.children:
        if isinstance(item, nodes.ListItem):
            typed = item.attributes.get("value", "")
            number = int(typed) if typed.isdecimal() and len(typed) < 10 else number
            item, number = nodes.with_attributes(item, {"value": str(number)}), number - 1
        children.append(item)
    return replace(items, children=tuple(children))


def _division(blocks: Content, attributes: dict[str, str], span: Span) -> Content:
    """A `div` with no class only groups, and page make-up needs its blocks at the top."""
    if attributes.get("class", "").strip():
        return (HtmlElement(blocks, attributes, span, "div"),)
    inherited = {name: attributes[name] for name in ("style", "lang", "dir") if name in attributes}
    anchor = [HtmlElement((), {"id": attributes["id"]}, span, "div")] if "id" in attributes else []
    styled = (
        replace(block, attributes=inherited | dict(block.attributes))
        if isinstance(block, nodes.Paragraph)
        else block
        for block in blocks
    )
    return (*anchor, *styled)


def _figure(children: Content, attributes: dict[str, str], span: Span) -> Content:
    captions = [c for c in children if isinstance(c, HtmlElement) and c.tag == "figcaption"]
    blocks = in_paragraphs(tuple(c for c in children if c not in captions), span)
    caption = tuple(item for each in captions for item in each.children)
    is_one_line = not is_blank(caption) and not any(map(is_block, caption))
    if is_one_line and len(blocks) == 1 and isinstance(only := blocks[0], nodes.Picture):
        return (replace(only, children=caption, attributes=attributes | dict(only.attributes)),)
    return (*blocks, *in_paragraphs(caption, span))
