"""Reads the Markdown between two HTML tags, for the tools that allow it with no blank line."""

from __future__ import annotations

import re

from rulewright.document.markdown.blocks import BlockParser, indent_of
from rulewright.document.markdown.raw_html import BLOCK_TAGS, TAG, attributes_of


def read_html_container(
    text: str, parser: BlockParser, tags: str, needs: str | None = None
) -> str | None:
    """A `LineRule` for the elements that `tags` matches, if they have the attribute `needs`."""
    if "<" not in text or indent_of(text) > 3:
        return None
    bare = text.strip(" ")
    tag = TAG.match(bare)
    if tag and re.fullmatch(tags, name := tag["name"].lower()):
        closer, attributes = f"</{name}>", attributes_of(tag)
        if tag["end"]:
            return bare[tag.end() :].lstrip() if parser.close(closer) else None
        # An inner element of the same name must take its own end tag.
        if needs is None or needs in attributes or parser.is_in(closer):
            container = parser.enter(
                "wrapper", name if name in BLOCK_TAGS else "div", closer=closer
            )
            container.attributes = attributes
            return bare[tag.end() :].lstrip()
    return _without_surplus_end(text, parser, tags)


def _without_surplus_end(text: str, parser: BlockParser, tags: str) -> str | None:
    end = re.search(rf"</({tags})> *$", text, re.IGNORECASE)
    if not end or not parser.is_in(closer := f"</{end[1].lower()}>"):
        return None
    if text.lower().count(closer) <= text.lower().count(f"<{end[1].lower()}"):
        return None
    parser.close_after_line(closer)
    return text[: end.start()]
