"""Turns a flow's top-level boxes into blocks, each set at the widths that make-up may want."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from rulewright.typeset.galley.blocks import (
    classes,
    is_continued_mark,
    read_block,
    set_block,
    text_in,
)
from rulewright.typeset.galley.box_tree import BoxTree
from rulewright.typeset.galley.breaks import LONGEST_UNBROKEN, find_breaks
from rulewright.typeset.galley.css_columns import (
    asks_for_columns,
    columns_in,
    drop_columns,
    drop_overlong_columns,
    is_all_columns,
)
from rulewright.typeset.galley.lengths import find_background
from rulewright.typeset.galley.maps import has_room_numbers
from rulewright.typeset.galley.page_art import centre_fill, move_to_paper
from rulewright.typeset.galley.paintings import LaidBlock
from rulewright.typeset.galley.row_play import RowPlay, row_play
from rulewright.typeset.galley.wrap import Wrapper, differs_by_side, is_wrapped, may_stand_beside
from rulewright.typeset.makeup.blocks import (
    FEW_LINES,
    PAGE_ART,
    Block,
    Break,
    Flow,
    Setting,
    TextArea,
)
from rulewright.typeset.makeup.keeps import keep_lead_ins

LONGEST_STRETCHED = 1.15
"""In pages. A longer table is never placed whole."""
PHRASE = 24
"""In characters. A table with a longer row reads well across the page."""
SMALLEST_MAP_SCALE = 0.7
"""A `fill` map's room numbers shrink with it."""


@dataclass
class Setter:
    tree: BoxTree
    area: TextArea
    page: Any
    children: dict[Any, list[Element]]
    """Each top-level box, with the elements that it stands for."""
    laid: list[LaidBlock] = field(default_factory=list)
    _boxes: dict[Block, Any] = field(default_factory=dict)
    _has_calls: bool = False

    def flow(self) -> Flow:
        blocks, notes = self._read()
        self._has_calls = bool(notes)
        blocks = self._with_wraps(blocks)
        keep_lead_ins(blocks)
        for block in blocks:
            if block.kind in PAGE_ART:
                self._set_page_art(block)
            elif not block.settings:
                self._set(block, block.columns)
        self._set_across(blocks)
        self._set_last_across(blocks)
        self._has_calls = False
        for note in notes.values():
            note.columns = 1
            self._set(note, 1)
        rule = notes.pop("rule", None)
        return Flow(self.area, blocks, {int(number): note for number, note in notes.items()}, rule)

    def _read(self) -> tuple[list[Block], dict[str, Block]]:
        """The blocks, and the footnotes by their numbers."""
        blocks: list[Block] = []
        notes: dict[str, Block] = {}
        for child in self.children:
            element = None if child.element is self.tree.flow_box.element else child.element
            block = read_block(child, element, self.area.columns)
            self._boxes[block] = child
            if is_continued_mark(element):
                for table in blocks[-1:]:
                    table.continued = block
            elif element is not None and "data-note" in element.attrib:
                notes[element.attrib["data-note"]] = block
            else:
                blocks.append(block)
        return blocks, notes

    def _with_wraps(self, blocks: list[Block]) -> list[Block]:
        """Each picture at a side takes in the blocks that start beside it."""
        joined, index = [], 0
        while index < len(blocks):
            block, index = blocks[index], index + 1
            if is_wrapped(self._boxes[block]):
                index += self._wrap(block, islice(blocks, index, None))
            joined.append(block)
        return joined

    def _wrap(self, block: Block, later: islice[Block]) -> int:
        """Returns how many of the later blocks it took in."""
        box, width = self._boxes[block], self.area.column_width(block.columns)
        wrapper = Wrapper(self.tree, self.area, box)
        if not wrapper.has_room(width):
            return 0
        pairs = ((other, self._boxes[other]) for other in later)
        beside = list(takewhile(lambda pair: may_stand_beside(*pair, box), pairs))
        frame = None if block.bleeds else width
        for is_verso in (False, True) if differs_by_side(box) else (False,):
            wrapped = wrapper.set(beside, width, is_verso, is_all=is_verso)
            beside = beside[: wrapped.taken]
            elements = [e for own in (box, *(b for _, b in beside)) for e in self.children[own]]
            found = find_breaks(wrapped.box, wrapped.height, self.area.height)
            breaks = [each for each in found if each.end >= wrapped.clear]
            setting = self._keep(wrapped.box, wrapped.height, breaks, elements, frame)
            (block.verso_settings if is_verso else block.settings)[block.columns] = setting
        if beside:
            first, last = beside[0][0], beside[-1][0]
            block.kind = "heading" if any(each.starts_section for each, _ in beside) else "text"
            block.space_before, block.keeps_with_next = first.space_before, last.keeps_with_next
            block.space_after = max(last.space_after, self.area.line / 2)
            block.may_float = block.is_short = False
        block.is_wrap, block.continued = True, None
        return len(beside)

    def _set_across(self, blocks: list[Block]) -> None:
        """Set the few lines above each wide figure to the page's width as well."""
        room = 0.0
        for block in reversed(blocks):
            if block.columns == 1:
                room = FEW_LINES * self.area.line if block.kind == "figure" else 0.0
            elif room > 0 and not block.is_doubled:
                height = block.settings[block.columns].height
                if height < 2 * FEW_LINES * self.area.line and not block.is_wrap:
                    self._set(block, 1)
                room -= height

    def _set_last_across(self, blocks: list[Block]) -> None:
        """The same for a table or a box that ends a tier, and its lead-in: it may stand alone."""
        is_last, is_leading = True, False
        for block in reversed(blocks):
            in_columns = block.columns > 1 and not (block.is_doubled or block.is_wrap)
            is_leading = in_columns and (
                (is_leading and block.keeps_with_next) or (is_last and self._may_widen(block))
            )
            if is_leading and 1 not in block.settings:
                self._set(block, 1)
            is_last = block.columns == 1 or block.kind == "page-break"

    def _may_widen(self, block: Block) -> bool:
        """A picture or a chart would only grow, and a table that is folded or narrow come apart."""
        element = self._boxes[block].element
        if not block.is_short or "data-folded" in element.attrib:
            return False
        rows = ([cell for cell in row if cell.tag in ("td", "th")] for row in element.iter("tr"))
        texts = (" ".join(map(text_in, row)) for row in rows)
        has_phrases = element.tag == "aside" or any(len(text) > PHRASE for text in texts)
        return has_phrases and element.find(".//img") is None and not _has_drawing(element)

    def _lay(self, block: Block, width: float) -> tuple[Any, float]:
        holder = boxes.BlockBox.anonymous_from(self.tree.flow_box, [self._boxes[block]])
        return set_block(self.tree.context, holder, width)

    def _set(self, block: Block, columns: int) -> None:
        width = self.area.column_width(columns)
        box, height = self._lay(block, width)
        if height > LONGEST_UNBROKEN * self.area.height and self._let_columns_flow(block, box):
            self._set(block, block.columns)
            return
        breaks = find_breaks(box, height, self.area.height)
        elements = self.children[self._boxes[block]]
        frame = None if block.bleeds else width
        is_short = height < LONGEST_STRETCHED * self.area.height
        play = row_play(box) if block.kind == "figure" and is_short else RowPlay()
        setting = self._keep(box, height, breaks, elements, frame, play.cuts)
        block.settings[columns] = replace(setting, least_stretch=play.least)
        if block.continued and breaks:
            self._set(block.continued, columns)

    def _set_page_art(self, block: Block) -> None:
        elements, paper = self.children[self._boxes[block]], self.page.margin_width()
        if block.kind == "spread":
            # What is lost can be known only once both halves are painted.
            for settings, audited in (block.verso_settings, []), (block.settings, elements):
                box, height = self._lay(block, self.area.width)
                is_right = (settings is block.settings) != self.area.is_right_to_left
                move_to_paper(box, paper, 2, is_right)
                settings[1] = self._keep(box, height, [], audited, None)
            return
        box, height = self._lay(block, self.area.width)
        if block.kind == "plate":
            move_to_paper(box, paper)
            block.is_keyed_map = has_room_numbers(box)
        width, breaks = centre_fill(box) if block.kind == "fill" else (0.0, [])
        least = SMALLEST_MAP_SCALE if has_room_numbers(box) else 0.0
        frame = None if block.kind == "plate" or block.bleeds else self.area.width
        setting = self._keep(box, height, breaks, elements, frame)
        block.settings[1] = replace(setting, picture_width=width, least_scale=least)

    def _keep(
        self,
        box: Any,
        height: float,
        breaks: list[Break],
        elements: list[Element],
        frame: float | None,
        cuts: Sequence[Break] = (),
    ) -> Setting:
        """Keep a laid-out box to be painted. `frame` is the width that it must stay within."""
        _find_backgrounds(box, self.page, self.tree.context)
        self.laid.append(LaidBlock(box, elements, [*breaks, *cuts], frame))
        calls = _calls(box) if self._has_calls else []
        return Setting(height, breaks, calls, len(self.laid) - 1)

    def _let_columns_flow(self, block: Block, laid: Any) -> bool:
        """Hand a long block's own columns to make-up, or else drop any that cannot be printed."""
        child, own = self._boxes[block], laid.children[0]
        if asks_for_columns(child) and is_all_columns(own) and self.area.columns == 1:
            drop_columns(child)
            block.columns, block.is_doubled = columns_in(own), True
            return True
        return drop_overlong_columns(child, laid, self.area.height)


def _has_drawing(element: Element) -> bool:
    return any("chart" in classes(each) for each in element.iter())


def _find_backgrounds(box: Any, page: Any, context: Any) -> None:
    """Half of all boxes are runs of text, which have none."""
    for child in box.all_children():
        if isinstance(child, boxes.TextBox):
            child.background = None
        else:
            _find_backgrounds(child, page, context)
    find_background(page, box, context.get_image_from_uri)


def _calls(block: Any) -> list[tuple[float, int]]:
    return [
        (box.position_y + box.height / 2, int(box.element.attrib["data-call"]))
        for box in block.descendants(placeholders=True)
        if isinstance(box, boxes.TextBox) and "data-call" in box.element.attrib
    ]
