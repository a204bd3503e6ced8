"""Parses a part and builds WeasyPrint's boxes for it, ready to be laid out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
from weasyprint import DEFAULT_OPTIONS, HTML, Document
from weasyprint.css.counters import CounterStyle
from weasyprint.formatting_structure.build import build_formatting_structure
from weasyprint.layout import layout_document

from rulewright.theme.direction import direction_of
from rulewright.typeset.collector import paused_collector
from rulewright.typeset.density import Density
from rulewright.typeset.galley.art import art_images
from rulewright.typeset.galley.bidi import RIGHT_TO_LEFT_LETTER, wrap_opposite_phrases
from rulewright.typeset.galley.blocks import classes, is_continued_mark
from rulewright.typeset.galley.capitals import transform_but_dice
from rulewright.typeset.galley.cascade import Cascade, originals_for
from rulewright.typeset.galley.css_faults import applying_css
from rulewright.typeset.galley.drawings import colour_drawings
from rulewright.typeset.galley.ground import move_grounds
from rulewright.typeset.galley.html_tree import parse_html
from rulewright.typeset.galley.initials import make_initials
from rulewright.typeset.galley.lengths import CellWidths, line_strut, resolve_lengths
from rulewright.typeset.galley.lines import LineSplitter, can_break, justified_layout
from rulewright.typeset.galley.patches import patched
from rulewright.typeset.galley.plain_lines import next_line
from rulewright.typeset.galley.prepare import (
    add_continued_marks,
    gather_notes,
    keep_ends,
    mark_bleeding_pictures,
    open_sections,
    open_wide_blocks,
    size_loose_pictures,
    span_subheads,
    tie_counts_in_headings,
)
from rulewright.typeset.galley.rasters import raster_images
from rulewright.typeset.galley.resources import AssetFetcher, Styles, logged_messages, styles_of
from rulewright.typeset.galley.shaping import Runs
from rulewright.typeset.galley.symbol_styles import restyle_symbols
from rulewright.typeset.galley.type_limits import set_to
from rulewright.typeset.galley.wide_tables import mend_wide_tables
from rulewright.typeset.parts import Part

_MARGIN_RULE = re.compile(r"@(?:top|bottom|left|right)-", re.IGNORECASE)
_OLD_ATTRIBUTES = frozenset([
    "align", "valign", "width", "height", "start", "value", "type", "reversed", "border",
    "bgcolor", "nowrap", "color", "size",
])  # fmt: skip


@dataclass(frozen=True)
class BoxTree:
    key: str
    """Differs between documents, and whenever one of their pictures does."""
    styles: Styles
    runs: Runs
    html: HTML
    context: Any
    root_box: Any
    flow_box: Any
    """Of `main.flow`, whose blocks go to make-up; or `None`."""
    messages: list[str]
    """WeasyPrint's warnings."""
    has_margin_rules: bool
    """Such as `@top-left`. With none, WeasyPrint would still make 16 empty boxes for each page."""
    density: Density

    @property
    def root(self) -> Element:
        root: Element = self.html.etree_element
        return root

    def pages(self) -> list[Any]:
        """WeasyPrint's own layout of the boxes."""
        with nullcontext() if self.has_margin_rules else patched(make_margin_boxes=lambda *_: ()):
            pages = list(layout_document(self.html, self.root_box, self.context))
        for page in pages:
            move_grounds(page, self.context.get_image_from_uri)
        return pages


@contextmanager
def box_tree(part: Part) -> Iterator[BoxTree]:
    """Lay its boxes out inside this, where our patches are in force."""
    styles = styles_of(part)
    runs = Runs(styles.fonts)
    patches = patched(
        StyleFor=partial(Cascade, originals_for(styles.fonts, part.density)),
        resolve_percentages=resolve_lengths,
        strut=line_strut,
        can_break_text=can_break,
        table_cell_min_max_content_width=CellWidths().of,
        split_first_line=LineSplitter(runs).split,
        create_layout=justified_layout,
        get_next_linebox=next_line,
        transform=transform_but_dice,
    )
    with (
        paused_collector(),
        logged_messages() as messages,
        patches,
        set_to(part.density),
        applying_css(part.css),
    ):
        html = HTML(string="", url_fetcher=AssetFetcher(part.assets))
        html.etree_element = parse_html(part.html)
        yield BoxTree(
            part.key(),
            styles,
            runs,
            html,
            *_make_boxes(html, part, styles),
            messages,
            _has_margin_rules(part.css) or bool(_MARGIN_RULE.search(part.html)),
            part.density,
        )


@lru_cache(maxsize=8)
def _has_margin_rules(css: str) -> bool:
    return bool(_MARGIN_RULE.search(css))


def _make_boxes(html: HTML, part: Part, styles: Styles) -> tuple[Any, Any, Any]:
    """The layout's context, the root box and the flow's box."""
    root = html.etree_element
    if variables := part.density.css_variables:
        root.set("style", root.get("style", "") + variables)
    if direction_of(root.get("lang", "")) == "rtl":
        root.attrib.setdefault("dir", "rtl")
    if "dir" in root.attrib or RIGHT_TO_LEFT_LETTER.search(part.html):
        wrap_opposite_phrases(root, "ltr")
    flow = next((element for element in root.iter("main") if "flow" in classes(element)), None)
    if flow is not None:
        open_sections(flow)
        open_wide_blocks(flow)
        mark_bleeding_pictures(flow)
        span_subheads(flow)
        tie_counts_in_headings(flow)
        keep_ends(flow)
        gather_notes(flow)
    options = DEFAULT_OPTIONS | {"stylesheets": styles.sheets, "dpi": part.image_ppi}
    options["cache"] = art_images(part) | raster_images(part)
    # Matching the rules for old attributes such as `align` is slow, and few parts have any.
    options["presentational_hints"] = any(
        _OLD_ATTRIBUTES.intersection(e.attrib) for e in root.iter() if str(e.tag)[0] != "{"
    )
    while True:
        if flow is not None:
            flow[:] = [child for child in flow if not is_continued_mark(child)]
            add_continued_marks(flow)
        html.wrapper_element = cssselect2.ElementWrapper.from_html_root(root)
        counters = CounterStyle()
        context = Document._build_layout_context(html, styles.fonts, counters, {}, options)
        colour_drawings(root, context.style_for)
        root_box = build_formatting_structure(
            root,
            context.style_for,
            context.get_image_from_uri,
            None,
            context.target_collector,
            counters,
            context.footnotes,
        )
        boxes = () if flow is None else root_box.descendants()
        flow_box = next((box for box in boxes if box.element is flow), None)
        if flow_box is None or not mend_wide_tables(context, flow_box, part.density):
            size_loose_pictures(root_box)
            if styles.fonts.has_emoji:
                restyle_symbols(root_box)
            if "first-letter" in part.css:
                make_initials(root_box)
            return context, root_box, flow_box
