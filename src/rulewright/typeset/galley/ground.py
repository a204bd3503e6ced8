"""The page's own colour or picture, which fills the paper and its bleed."""

from __future__ import annotations

import re
from typing import Any

from weasyprint.layout.background import layout_box_backgrounds

from rulewright.typeset.galley.blocks import classes


def move_grounds(page: Any, get_image: Any) -> None:
    """Move a page's backgrounds to `page.grounds`, to be painted apart from its content.

    WeasyPrint would stop that of `html` or `body` at the margins.
    """
    page.grounds, page.text_area = [], None
    for background in filter(None, [page.background, page.canvas_background]):
        if background.color.alpha or any(layer.image for layer in background.layers):
            paper = _as_paper(page)
            layout_box_backgrounds(paper, paper, get_image, False, background.style)
            layers = paper.background.layers
            whole = [each._replace(painting_area=page.bleed_area) for each in layers]
            page.grounds.append(paper.background._replace(layers=whole))
    page.background = page.canvas_background = None
    _strip_overlay(page)


def _as_paper(page: Any) -> Any:
    """A copy of the page box with no margins, as large as the paper and its bleed."""
    paper = page.copy()
    paper.position_x, paper.position_y, paper.width, paper.height = page.bleed_area
    for side in "top", "right", "bottom", "left":
        for name in f"margin_{side}", f"padding_{side}", f"border_{side}_width":
            setattr(paper, name, 0)
    return paper


def _strip_overlay(page: Any) -> None:
    """Running heads are laid over finished pages, so nothing around them may be painted."""
    root = page.children[0]
    for body in root.children:
        if sheets := [box for box in body.children if "furniture" in classes(box.element)]:
            page.text_area = _text_area(page, root, "thumb-tabs" in classes(sheets[0].element))
            page.children, root.children, body.children = [root], [body], sheets
            for box in page, root, body, *sheets:
                box.background = None
            for box in page, root, body:
                box.style = box.style.copy()
                box.style["visibility"] = "hidden"  # For its border; children keep their own.


def _text_area(page: Any, root: Any, is_at_edge: bool) -> tuple[float, float, float, float] | None:
    """Where the pages under an overlay have their text, by the lengths that its layout states."""
    stated = dict(re.findall(r"--([\w-]+): ([\d.]+)pt", root.element.get("style", "")))
    if not {"side", "top", "text-height"} <= stated.keys():
        return None
    side, top, height = (float(stated[name]) * 96 / 72 for name in ("side", "top", "text-height"))
    if is_at_edge:
        # A tab is not moved with the text, so it must clear only the outer margin.
        side = 2 * side - float(stated["inner"]) * 96 / 72
    return side, top, page.margin_width() - 2 * side, height
