"""Numbers the rooms of a map's key, and finds the map and the spot of each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from rulewright.diagnostics import BookError, fault
from rulewright.document.nodes import Content, Heading, Node, Picture, walk
from rulewright.document.outline import ChapterSource
from rulewright.document.passes.catalogue import Catalogue, Target
from rulewright.document.passes.room_headings import is_map, is_room, split_number

_COORDINATE = r"([-+]?[0-9]{1,4}(?:\.[0-9]+)?) ?%?"
_SPOT = re.compile(rf" *{_COORDINATE}(?: *, *| +){_COORDINATE} *")
_GRID_HINT = "`--draft` now draws a grid on the map"


@dataclass(frozen=True)
class Room:
    heading: Target
    title: Content
    """Without its number."""
    number: str = ""
    map: Target | None = None
    spot: tuple[float, float] | None = None
    """Across and down from the picture's top left corner, in percent."""
    error: BookError | None = None


@dataclass(frozen=True)
class _MapSection:
    heading: Heading | None
    maps: list[Picture]
    """Those of its subsections too."""


class Rooms:
    """Text for the GM has left the players' chapters already, so its rooms are never counted."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._by_heading: dict[Target, Room] = {}
        self._by_map: dict[Target, list[Room]] = {}
        for chapter in chain.from_iterable(catalogue.chapters.values()):
            for heading, sections in list(_room_headings(chapter)):
                room = self._room(heading, sections)
                self._by_heading[room.heading] = room
                if room.map:
                    self._by_map.setdefault(room.map, []).append(room)

    def at(self, heading: Target | None) -> Room | None:
        return self._by_heading.get(heading) if heading else None

    def on(self, picture: Target | None) -> Sequence[Room]:
        return self._by_map.get(picture, ()) if picture else ()

    def _room(self, heading: Heading, sections: Sequence[_MapSection]) -> Room:
        target = self._catalogue.target_at(heading)
        assert target
        own_number, title = split_number(heading.children)
        room = Room(target, title, own_number)
        try:
            room = replace(room, map=self._map_of(target, heading, sections))
            room = replace(room, number=own_number or _next_number(self.on(room.map)))
            _check_number(room, bool(own_number), self.on(room.map))
            return replace(room, spot=_spot(heading.attributes["at"]))
        except BookError as error:
            return replace(room, error=error.placed(target.document.locate(heading.span)))

    def _map_of(self, room: Target, heading: Heading, sections: Sequence[_MapSection]) -> Target:
        """The one that it or a heading above it names, or else the nearest section's only map."""
        headings = [heading, *(section.heading for section in reversed(sections))]
        if name := next(filter(None, (h and h.attributes.get("map") for h in headings)), None):
            named = self._catalogue.find(name if "#" in name else f"#{name}", room.document)
            if not _takes_numbers(named.node):
                raise fault(f"`{name}` is not a numbered map", hint="name a picture with `.map`")
            return named
        maps = next((section.maps for section in reversed(sections) if section.maps), [])
        if not maps:
            hint = "put `![…](map.png){.map}` on a line of its own in this chapter, "
            raise fault("this room has no map", hint=f"{hint}or name a map's `#id` with `map=id`")
        if len(maps) > 1:
            hint = "give one an `#id`, and add `map=id` to this heading or to one above it"
            raise fault(f"this room could be on any of {len(maps)} maps", hint=hint)
        only = self._catalogue.target_at(maps[0])
        assert only
        return only


def _takes_numbers(node: Node | None) -> bool:
    return node is not None and is_map(node) and "unnumbered" not in node.classes


def _room_headings(chapter: ChapterSource) -> Iterator[tuple[Heading, list[_MapSection]]]:
    """Each with the sections around it, outermost first. Maps are added to those until the end."""
    sections = [_MapSection(chapter.heading, [])]
    for node in walk(chapter.content):
        if isinstance(node, Heading):
            outer = (s for s in sections[1:] if s.heading and s.heading.level < node.level)
            sections = [sections[0], *outer]
            if is_room(node):
                yield node, sections
            sections = [*sections, _MapSection(node, [])]
        elif isinstance(node, Picture) and _takes_numbers(node):
            for section in sections:
                section.maps.append(node)


def _next_number(earlier: Iterable[Room]) -> str:
    """After `3` or `3a` comes `4`. A number such as `S1` is outside the count."""
    counts = (int(found[0]) for room in earlier if (found := re.match("[0-9]+", room.number)))
    return str(max(counts, default=0) + 1)


def _check_number(room: Room, is_own: bool, earlier: Iterable[Room]) -> None:
    name = room.heading.name
    if not is_own and (found := re.match(r"([0-9]+[a-z]?) (.+)", name)):
        hint = f"write `{found[1]}. {found[2]}` if it is, or `{room.number}. {name}` if not"
        raise fault(f"`{found[1]}` may be this room's number", hint=hint)
    if other := next((other for other in earlier if other.number == room.number), None):
        message = f"`{other.heading.name}` is already room {room.number} of this map"
        raise fault(message, hint="give one of them another number")


def _spot(typed: str) -> tuple[float, float]:
    if not (found := _SPOT.fullmatch(typed)):
        hint = f'write how far across and then down it is, as in `at="20% 35%"`; {_GRID_HINT}'
        raise fault(f"`{typed}` is not a spot on the map", hint=hint)
    across, down = float(found[1]), float(found[2])
    if not (0 <= across <= 100 and 0 <= down <= 100):
        hint = f"each figure is from 0% to 100% of the picture; {_GRID_HINT}"
        raise fault(f"the spot `{typed}` is outside the map", hint=hint)
    return across, down
