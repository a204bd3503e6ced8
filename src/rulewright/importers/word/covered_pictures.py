"""Finds the pictures that a drawn shape may cover, as one does a secret room on a map.

Only Word knows where each lands on the page, so a shape counts for every picture near its anchor.
"""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.importers.word.package import is_on, setting

SHAPES = ("wsp", "shape", "rect", "roundrect", "oval", "line", "polyline")
NEARBY_PARAGRAPHS = 3


def covered_pictures(body: Element) -> set[Element]:
    """Their `blipFill` and `imagedata` elements."""
    paragraphs, covered = list(body.iter("p")), set[Element]()
    for number, paragraph in enumerate(paragraphs):
        if any(map(_has_cover, paragraph.iterfind(".//anchor"))) or _has_old_cover(paragraph):
            nearby = paragraphs[max(0, number - NEARBY_PARAGRAPHS) : number + NEARBY_PARAGRAPHS + 1]
            covered |= {e for p in nearby for e in p.iter() if e.tag in ("blipFill", "imagedata")}
    return covered


def _has_cover(anchor: Element) -> bool:
    def is_solid(shape: Element) -> bool:
        is_line = re.search("line|Connector|Arrow", setting(shape, "spPr/prstGeom", "prst"))
        return not is_line and shape.find("spPr/noFill") is None and _is_blank(shape)

    return not is_on(anchor.get("behindDoc", "0")) and any(map(is_solid, anchor.iter("wsp")))


def _has_old_cover(paragraph: Element) -> bool:
    """In VML. A copy that is only a fallback has been seen in the newer markup."""
    shapes = (e for e in paragraph.iterfind("r/pict//*") if e.tag in SHAPES and e.tag != "line")
    return any(
        shape.get("filled") not in ("f", "false")
        and not shape.get("hr")
        and not re.search("z-index: *-", shape.get("style", ""))
        and _is_blank(shape)
        for shape in shapes
    )


def _is_blank(shape: Element) -> bool:
    shown = ("blipFill", "imagedata", "textpath")
    return not any(
        e.tag in shown or (e.tag == "t" and (e.text or "").strip()) for e in shape.iter()
    )
