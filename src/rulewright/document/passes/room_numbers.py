"""The badges that print a room's number: in its heading, on its map and in references."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulewright.document.nodes import HtmlElement, Node, Reference
from rulewright.document.passes.catalogue import Target
from rulewright.document.passes.rooms import Room

GRID_STEP = 10
"""In percent, as in `adventure.css`."""


def badge(room: Room, link: str | None = None, **attributes: str) -> Node:
    """`link` is the id that a click leads to."""
    attributes = {"class": "room-number", **attributes}
    number = (room.number or "?",)
    return Reference(number, attributes, target=link) if link else HtmlElement(number, attributes)


def map_overlay(rooms: Sequence[Room], printed: Mapping[Target, str]) -> Node | None:
    """What lies over a map: its rooms' numbers and, while a room's spot is faulty, a grid.

    That fault is an error, so only a draft can print the grid.
    """
    overlay: list[Node] = []
    for room in rooms:
        if room.spot and room.heading.node and (span := room.heading.node.span):
            link = printed.get(room.heading)
            label = {"aria-label": f"{room.number} {room.heading.name}"} if link else {}
            place = {"data-at": f"{span.path}:{span.line}"}
            overlay.append(badge(room, link, **_at(*room.spot), **label, **place))
    if has_grid := any(room.spot is None for room in rooms):
        for step in range(GRID_STEP, 100, GRID_STEP):
            tick = {"class": "map-tick", "data-percent": str(step), "aria-hidden": "true"}
            overlay += [HtmlElement((), tick | _at(*spot)) for spot in ((step, 0), (0, step))]
    names = "map-overlay map-grid" if has_grid else "map-overlay"
    return HtmlElement(tuple(overlay), {"class": names}, tag="div") if overlay else None


def _at(across: float, down: float) -> dict[str, str]:
    return {"style": f"left: {across:g}%; top: {down:g}%"}
