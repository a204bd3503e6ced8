"""`screen.yaml`: the panels of a GM screen."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal, Self, cast

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    PlainValidator,
    Tag,
    model_validator,
)

from rulewright.diagnostics import Text, did_you_mean
from rulewright.document.excerpts import PartKind, SectionPart
from rulewright.project.figure_options import (
    MAX_FOLD,
    ChartOptions,
    ChartSource,
    EntriesOptions,
    TableOptions,
    yes_or_no,
)
from rulewright.project.paper import INCH, Length, PaperSize, TypeSize
from rulewright.sources.schema import Markdown, Model, OptionalMarkdown

MAX_COLUMNS = 6
MAX_PANELS = 100
MAX_PANELS_ACROSS = 8
MAX_BLOCKS = 200
MAX_BLOCKS_ON_A_PANEL = 50
SMALLEST_MARGIN = 0.25 * INCH

KINDS = ("table", "chart", "text", "excerpt", "picture", "entries", "group")


def _parse_span(value: Any) -> Any:
    if value not in ("all", *map(str, range(1, MAX_COLUMNS + 1))):
        hint = f"give a number of columns from 1 to {MAX_COLUMNS}, or `all`"
        raise ValueError("`span` cannot be this", hint)
    return "all" if value == "all" else int(value)


def _parse_part(value: Any) -> SectionPart:
    found = re.fullmatch(r"(table|box|list) *([1-9][0-9]{0,3})?", str(value).strip().lower())
    if not found:
        hint = "write `table`, `box` or `list`; for one of several, add its number: `table 2`"
        raise ValueError("`only` cannot be this", hint)
    return SectionPart(cast("PartKind", found[1]), int(found[2]) if found[2] else None)


Columns = Annotated[int, Field(ge=1, le=MAX_COLUMNS)]


class BlockPlacement(Model):
    """The settings that every block has: where it goes, and how wide it is."""

    span: (
        Annotated[
            int | Literal["all"], BeforeValidator(_parse_span, json_schema_input_type=int | str)
        ]
        | None
    ) = None
    """How many columns it takes, or `all`. The fitter chooses, unless set."""
    at: Literal["top", "foot"] | None = None
    """Put it before or after the panel's other blocks."""
    reference: bool | None = None
    """`true` picks it for the quick reference; `false` leaves it out."""


class TableBlock(BlockPlacement, TableOptions):
    table: Text


class ChartBlock(BlockPlacement, ChartOptions):
    chart: ChartSource
    """A table's id, a roll, several rolls, or rolls by their labels."""


class EntriesBlock(BlockPlacement, EntriesOptions):
    entries: Text
    """A table whose rows are printed as entries or stat blocks."""
    title: OptionalMarkdown = None


class TextBlock(BlockPlacement):
    text: Markdown
    """Markdown, with everything that a chapter may hold."""
    title: OptionalMarkdown = None


class ExcerptBlock(BlockPlacement):
    excerpt: Text
    """A chapter, or a section, table or box of it: `combat.md#sneak-attack`."""
    only: Annotated[SectionPart, PlainValidator(_parse_part, json_schema_input_type=str)] | None = (
        None
    )
    """One `table`, `box` or `list` of the section; `table 2` for its second."""
    subsections: bool = True
    """`false` stops at the section's first subheading."""
    fold: Annotated[int, Field(ge=1, le=MAX_FOLD)] | None = None
    """For one typed table: cut it into this many parts, side by side. Chosen, unless set."""
    title: OptionalMarkdown = None
    """In place of the section's heading; `false` for none."""


class PictureBlock(BlockPlacement):
    picture: Text
    """A file in the book's folder."""
    alt: Text | None = None
    """What the picture shows, for readers who cannot see it."""
    title: OptionalMarkdown = None


class GroupBlock(BlockPlacement):
    group: Annotated[tuple[BlockSpec, ...], Field(min_length=1)]
    """Blocks that stay together, in this order."""
    title: OptionalMarkdown = None

    @model_validator(mode="after")
    def _holds_no_group(self) -> Self:
        if any(isinstance(block, GroupBlock) for block in self.group):
            raise ValueError("a group cannot hold a group", "move its blocks into the outer one")
        return self


def _check_one_kind(block: Any) -> Any:
    """Refuse a block with no kind or with two, in clearer words than Pydantic's own."""
    if isinstance(block, str) and block:
        remedy = f"write `table: {block}`" if block.isidentifier() else "start it with `text:`"
        raise ValueError("this block does not say what it holds", remedy)
    keys = list(block) if isinstance(block, dict) else []
    kinds = [kind for kind in KINDS if kind in keys]
    # `text` and `picture` are also options of entries.
    if len(kinds) == 1 or set(kinds) - {"text", "picture"} == {"entries"}:
        return block
    if kinds:
        both = " and ".join(f"`{kind}`" for kind in kinds)
        raise ValueError(f"one block has {both}", "start each block with its own `- `")
    hints = [hint for key in keys if (hint := did_you_mean(key, KINDS)) and hint.startswith("did")]
    hint = hints[0] if hints else "start it with one of " + ", ".join(f"`{k}:`" for k in KINDS)
    raise ValueError("this block does not say what it holds", hint)


def _block_tag(block: Any) -> str:
    return next(kind for kind in reversed(KINDS) if kind in block) + " block"


BlockSpec = Annotated[
    Annotated[TableBlock, Tag("table block")]
    | Annotated[ChartBlock, Tag("chart block")]
    | Annotated[TextBlock, Tag("text block")]
    | Annotated[ExcerptBlock, Tag("excerpt block")]
    | Annotated[EntriesBlock, Tag("entries block")]
    | Annotated[PictureBlock, Tag("picture block")]
    | Annotated[GroupBlock, Tag("group block")],
    Discriminator(_block_tag),
    BeforeValidator(_check_one_kind),
]


def _max_blocks(most: int) -> AfterValidator:
    def check(blocks: tuple[Any, ...]) -> tuple[Any, ...]:
        if sum(len(block.group) if isinstance(block, GroupBlock) else 1 for block in blocks) > most:
            raise ValueError(f"this is more than {most} blocks", "share them among more panels")
        return blocks

    return AfterValidator(check)


Blocks = Annotated[tuple[BlockSpec, ...], _max_blocks(MAX_BLOCKS_ON_A_PANEL)]


class FitSettings(Model):
    """Limits on how blocks are fitted, for the whole screen or for one panel."""

    columns: Columns | None = None
    """Equal columns. The fitter chooses their number and widths, unless set."""
    reorder: bool | None = None
    """Let the fitter change the order of blocks, where that gives larger type."""
    smallest_type: TypeSize | None = None
    """No text is smaller: 9pt, unless set."""
    largest_type: TypeSize | None = None
    """The body type is no larger: 24pt, unless set."""


class PanelSpec(FitSettings):
    title: OptionalMarkdown = None
    side: Literal["gm", "players"] = "gm"
    """Who it faces. The players' panels come last in the PDF, and hold no GM-only text."""
    blocks: Blocks = ()
    art: Text | None = None
    """A picture that fills the panel, in place of blocks; or `theme`, for the theme's own."""
    alt: Text | None = None
    """What the art shows, for readers who cannot see it."""
    across: Annotated[int, Field(ge=1, le=MAX_PANELS_ACROSS)] = 1
    """How many panels the art runs across."""

    @model_validator(mode="after")
    def _holds_one_thing(self) -> Self:
        if self.art and self.blocks:
            hint = "to show a picture among blocks, use a `picture:` block"
            raise ValueError("a panel has `art` or `blocks`, not both", hint)
        if not self.art and not self.blocks:
            raise ValueError("this panel is empty", "list its `blocks`, or give it `art`")
        if self.blocks and self.across > 1:
            hint = "remove `across`; to deal blocks out, list `blocks` at the top of the file"
            raise ValueError("only `art` can run `across` panels", hint)
        return self


class ReferenceSpec(FitSettings):
    """The quick reference: one page to hand out or keep beside the book."""

    title: OptionalMarkdown = None
    paper: PaperSize | None = None
    """Upright Letter or A4, to match the screen, unless set."""
    blocks: Blocks = ()
    """Its own blocks, in place of the screen's."""


def _switch_to_settings(value: Any) -> Any:
    """`true` means the default settings, and `false` means none."""
    switch = yes_or_no(value)
    return {} if switch is True else None if switch is False else value


def _panels_tag(panels: Any) -> str:
    return "a count" if isinstance(panels, str | int) else "a list"


class ScreenFile(FitSettings):
    title: OptionalMarkdown = None
    """Printed on every panel, in place of the book's."""
    margin: Length = 0.3 * INCH
    """At least 0.25in."""
    same_type_size: bool = True
    """`false` gives each panel the largest type that fits it."""
    panels: Annotated[
        Annotated[int, Field(ge=1, le=MAX_PANELS), Tag("a count")]
        | Annotated[tuple[PanelSpec, ...], Field(max_length=MAX_PANELS), Tag("a list")],
        Discriminator(_panels_tag),
    ] = ()
    """The panels; or how many panels to distribute `blocks` over."""
    blocks: Annotated[tuple[BlockSpec, ...], _max_blocks(MAX_BLOCKS)] = ()
    """Blocks to distribute over as few panels as hold them, unless `panels` gives a number."""
    reference: Annotated[
        ReferenceSpec | None,
        BeforeValidator(_switch_to_settings, json_schema_input_type=ReferenceSpec | bool),
    ] = None
    """Also write a one-page quick reference, `reference.pdf`."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.margin < SMALLEST_MARGIN:
            raise ValueError("`margin` is under 0.25in", "desk printers cannot print that far out")
        if not self.blocks and (isinstance(self.panels, int) or not self.panels):
            hint = "list `panels`, each with its `blocks`; or list `blocks` to be dealt out"
            raise ValueError("this screen has no blocks", hint)
        return self
