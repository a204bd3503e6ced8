"""Lays a part out. Measuring the result is cheap; `write` paints and audits it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulewright.typeset.assembly.pages import assemble_flow, assemble_pages
from rulewright.typeset.density import PageQuota
from rulewright.typeset.galley.box_tree import BoxTree, box_tree
from rulewright.typeset.galley.flow import SetFlow, set_flow
from rulewright.typeset.galley.landmarks import Landmarks
from rulewright.typeset.galley.paintings import painting_session
from rulewright.typeset.makeup.exact import make_up
from rulewright.typeset.makeup.page import Page
from rulewright.typeset.makeup.pagination import extent_of
from rulewright.typeset.painting import POINTS_PER_PIXEL
from rulewright.typeset.parts import Box, LayoutTooCostly, Part, Typeset


@dataclass(frozen=True)
class PageLayout:
    """Pages that WeasyPrint made by itself, such as a cover, a panel or a sheet."""

    tree: BoxTree
    pages: list[Any]

    @property
    def page_count(self) -> int:
        return len(self.pages)

    @property
    def extent(self) -> float:
        return self.page_count

    @cached_property
    def boxes(self) -> dict[str, Box]:
        boxes: dict[str, Box] = {}
        for index, page in enumerate(self.pages):
            for name, area in Landmarks(page, set()).anchors.items():
                boxes.setdefault(name, Box(index, *(n * POINTS_PER_PIXEL for n in area)))
        return boxes

    def write(self) -> Typeset:
        with painting_session(self.tree) as session:
            pages = session.paint_pages(self.pages)
            supplies = session.supplies()
        return assemble_pages(pages, supplies)


@dataclass(frozen=True)
class FlowLayout:
    """Pages that make-up filled with the blocks of a `main.flow`."""

    galley: SetFlow
    pages: list[Page]
    facts: Mapping[str, object]

    @property
    def page_count(self) -> int:
        return len(self.pages) + len(self.galley.empty_pages[2:])

    @property
    def extent(self) -> float:
        """The number of pages, with the last counted by how full it is."""
        return self.page_count - len(self.pages) + extent_of(self.pages)

    def write(self) -> Typeset:
        return assemble_flow([self.galley.paint()], self.pages, self.facts)


def lay_out(part: Part) -> PageLayout:
    """As plain HTML, with no make-up."""
    with box_tree(part) as tree:
        return PageLayout(tree, tree.pages())


def lay_out_flow(
    part: Part, starts_on_verso: bool = False, quota: PageQuota | None = None
) -> PageLayout | FlowLayout:
    """With make-up, if the part has a `main.flow`."""
    with box_tree(part) as tree:
        if tree.flow_box is None:
            return PageLayout(tree, tree.pages())
        galley = set_flow(tree)
    return FlowLayout(galley, *make_up(galley.flow, starts_on_verso, quota))


def set_flow_of(part: Part) -> SetFlow:
    with box_tree(part) as tree:
        if tree.flow_box is None:
            raise LayoutTooCostly("its layout has no `main.flow` to be fitted")
        return set_flow(tree)
