"""Lists such as `{ .class #id }`, in the places where site generators allow them and we do not."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.document.markdown.attributes import ATTRIBUTE_LIST, set_attributes


def as_our_attributes(line: str) -> str | None:
    """A list on a line of its own, with the colon that ours need."""
    bare = line.strip(" ")
    return "{: " + bare[1:] if re.fullmatch(ATTRIBUTE_LIST, bare) and bare[1] != ":" else None


def span_attributes(found: re.Match[str]) -> Element | None:
    """They style nothing here, but an id is a place to link to, and a class may be a leak."""
    element = Element("span")
    set_attributes(element.attrib, found[1])
    return element if element.attrib else None
