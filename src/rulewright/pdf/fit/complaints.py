"""Tells the author which block does not fit, by how much, and what would help."""

from __future__ import annotations

from math import ceil

from rulewright.book.paper import MM
from rulewright.diagnostics import Diagnostic
from rulewright.pdf.fit.misfits import Misfit
from rulewright.render.screen.panels import Panel

_NARROWER = {
    "table": "keep fewer `columns`, shorten its `headings`, or try `transpose` or `bare`",
    "text": "shorten its longest word, or give its widest figure a block of its own",
}
_SHORTER = {
    "table": "keep fewer `rows`, or share them between two blocks",
    "chart": "give it a lower `height`",
    "group": "take some blocks out of the group",
    "text": "shorten it, or part it into two blocks",
}


def complaint(misfit: Misfit, panel: Panel, size: float, is_reference: bool) -> Diagnostic:
    block, title = panel.block(misfit.index), panel.title.striptags()
    page = f"the panel `{title}`" if title else "its panel"
    page = "the quick reference" if is_reference else page
    excess = f"{ceil(misfit.excess)} pt ({ceil(misfit.excess / MM)} mm)"
    kind = block.outline.kind
    if misfit.cause == "spans":
        message = f"{block.name} does not fit {page}: no number of columns suits every `span`"
        remedies = ["leave `span` to the fitter"]
    elif misfit.cause == "crowded":
        others = f" and the {misfit.others} after it do" if misfit.others else " does"
        message = f"{block.name}{others} not fit {page}: at {size:.3g} pt it is {excess} too full"
        remedies = [
            "mark fewer blocks `reference: true`"
            if is_reference
            else "move a block to another panel"
            if panel.count == 1
            else "ask for more `panels`"
        ]
        if panel.limits.columns or any(other.outline.span for other in panel.blocks):
            remedies.append("leave `columns` and `span` to the fitter")
        elif not panel.limits.reorder and len(panel.blocks) > 2:
            remedies.append("try `reorder: true`")
    else:
        message = (
            f"{block.name} does not fit {page}: at {size:.3g} pt it is {excess} too {misfit.cause}"
        )
        choices = _NARROWER if misfit.cause == "wide" else _SHORTER
        remedies = [choices.get(kind, "use larger paper")]
        if isinstance(block.outline.span, int):
            remedies.insert(0, "give it a wider `span`")
        if kind == "table" and not block.outline.may_fold:
            remedies.append("leave `fold` to the fitter")
    if misfit.fits_at:
        remedies.append(f"set `smallest_type: {misfit.fits_at:.3g}pt`")
    return Diagnostic(message, block.source.origin, "; or ".join(remedies))
