"""Moves a picture that belongs to the page, and not to a column, to where make-up expects it."""

from __future__ import annotations

from typing import Any

from weasyprint.formatting_structure import boxes

from rulewright.typeset.galley.breaks import edges
from rulewright.typeset.galley.maps import keep_numbers_off
from rulewright.typeset.makeup.blocks import Break


def move_to_paper(laid: Any, paper_width: float, pages: int = 1, is_right: bool = False) -> None:
    """Its style makes a plate as large as its pages and their bleed, so this centres it on them.

    Of two pages, it is left with what is on one: the left-hand page, or else the right-hand.
    """
    figure = laid.children[0]
    bleed = (figure.border_width() - pages * paper_width) / 2
    laid.translate(-bleed - figure.border_box_x() - paper_width * is_right, -bleed)
    if pages > 1:
        keep_numbers_off(laid, spine=0 if is_right else paper_width)
        _drop_outside(figure, paper_width)


def _drop_outside(box: Any, paper_width: float) -> None:
    def is_on_page(child: Any) -> bool:
        return bool(child.position_x < paper_width and child.position_x + child.margin_width() > 0)

    box = getattr(box, "_box", box)
    if isinstance(box, boxes.ParentBox):
        box.children = list(filter(is_on_page, box.children))
        for child in box.children:
            _drop_outside(child, paper_width)


def centre_fill(laid: Any) -> tuple[float, list[Break]]:
    """Centre a `fill` picture. Returns its width, and a break that parts it from its caption."""
    figure = laid.children[0]
    image = next(
        (box for box in figure.descendants() if isinstance(box, boxes.ReplacedBox)), figure
    )
    figure.children[0].translate((laid.width - image.width) / 2 - image.content_box_x(), 0)
    caption = figure.children[-1]
    if caption.element_tag != "figcaption":
        return image.width, []
    end, resume = edges(image)[1], edges(caption)[0]
    return image.width, [Break("forced", resume - 0.01, end, resume, (), ())]
