"""Tells the author which block does not fit, by how much, and what would help."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from rulewright.diagnostics import Diagnostic
from rulewright.outputs.screen.fit.overflow import BlockOverflow
from rulewright.outputs.screen.panels import ScreenPanel
from rulewright.project.paper import MM

_NARROWER = {
    "table": "keep fewer `columns`, or shorten its `headings`",
    "text": "shorten its longest word, or narrow its widest table or figure",
}
_SHORTER = {
    "table": "keep fewer `rows`, or share them between panels",
    "chart": "give it a lower `height`",
    "group": "take some blocks out of the group",
    "text": "shorten it, or share it between panels",
}


def overflow_message(
    overflow: BlockOverflow,
    panel: ScreenPanel,
    size: float,
    is_reference: bool,
    remedies: Sequence[str],
) -> Diagnostic:
    """`remedies` are settings that have been tried, and would let the whole panel fit."""
    block, title = panel.block(overflow.index), panel.title.striptags()
    page = f"the panel `{title}`" if title else "its panel"
    page = "the quick reference" if is_reference else page
    others = f" and the {overflow.others} after it" if overflow.others else ""
    message = f"{block.name}{others} {'do' if others else 'does'} not fit {page}: "
    them = "them" if others else "it"
    move = (
        f"leave {them} out with `reference: false`"
        if is_reference
        else f"move {them} to another panel"
    )
    if overflow.cause == "spans":
        message += "no number of columns suits every `span`"
        edit = move
    elif overflow.cause == "crowded":
        message += f"at {size:.3g} pt it is {_length(overflow.excess)} too full"
        edit = move
    else:
        message += f"at {size:.3g} pt it is {_length(overflow.excess)} too {overflow.cause}"
        choices = _NARROWER if overflow.cause == "wide" else _SHORTER
        edit = choices.get(block.summary.kind, "use larger paper")
        if overflow.panel_excess > overflow.excess + 1:
            message += f" by itself, and the panel is {_length(overflow.panel_excess)} too full"
            edit += ", and give it a panel to itself"
    return Diagnostic(message, block.source.origin, "; or ".join([edit, *remedies]))


def _length(points: float) -> str:
    return f"{ceil(points)} pt ({ceil(points / MM)} mm)"
