"""Cuts an excerpt out of a chapter: a section, part of one, or a single table or box."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from rulewright.diagnostics import Text, fault
from rulewright.document.chapter_set import ChapterSet
from rulewright.document.documents import Document
from rulewright.document.nodes import (
    Callout,
    Content,
    Heading,
    ItemList,
    ListItem,
    Node,
    TableRow,
    TextTable,
)
from rulewright.document.outline import ChapterSource, level_of, with_title_notes
from rulewright.document.passes.catalogue import Target
from rulewright.document.passes.references import Resolver
from rulewright.document.tags.figure_cache import FigureCache
from rulewright.project.locate import MARKDOWN_SUFFIXES

PartKind = Literal["table", "box", "list"]


@dataclass(frozen=True)
class SectionPart:
    """One of a section's tables, boxes or lists. With no number, the only one."""

    kind: PartKind
    number: int | None = None


@dataclass(frozen=True)
class Excerpt:
    """Resolved content. The title is empty if the body has its own, or there is none."""

    title: Content
    body: Content
    is_drawn_table: bool = False
    """Whether the body is one `table()` tag's figure."""


def cut_excerpt(
    chapters: ChapterSet,
    figures: FigureCache,
    reference: Text,
    only: SectionPart | None,
    subsections: bool,
) -> Excerpt:
    """What `reference` names, as for `ref`. Its own headings start at the third level."""
    target, blocks = _named(chapters, reference)
    document = target.document
    chapters.context.report.add(*document.diagnostics)
    if not subsections:
        blocks = tuple(takewhile(lambda block: not level_of(block), blocks))
    if only:
        blocks = (_part(blocks, document, only, reference),)
    elif not blocks and not subsections:
        raise fault(f"`{reference}` has only subsections", hint="remove `subsections: false`")
    resolver = Resolver(chapters, figures, document, top_level=3)
    alone = blocks[0] if len(blocks) == 1 and (only or target.kind != "heading") else None
    if isinstance(alone, TextTable) and alone.caption:
        title = resolver.resolve(alone.caption)
        return Excerpt(title, resolver.resolve((_without_caption(alone),)))
    is_drawn = isinstance(alone, Node) and _is_table_tag(alone, document)
    has_own_title = is_drawn or (isinstance(alone, Callout) and alone.title)
    title = () if has_own_title or target.kind != "heading" else resolver.title_of(target)
    return Excerpt(title, resolver.resolve(blocks), is_drawn)


def _named(chapters: ChapterSet, reference: Text) -> tuple[Target, Content]:
    """The heading or block that is named, and the blocks that it stands for."""
    path, _, anchor = reference.partition("#")
    catalogue = chapters.catalogue
    if not path.lower().endswith(MARKDOWN_SUFFIXES):
        target = catalogue.find(reference, None, sections=True)
    elif not (sources := chapters.embedded(path, None, reference.span)):
        raise fault(f"`{reference}` has nothing to print in this copy")
    elif anchor:
        target = catalogue.inside(sources[0].document, anchor)
    else:
        return catalogue.openings[sources[0]], _whole_file(sources)
    if target.node is None or isinstance(target.node, Heading):
        return target, with_title_notes(chapters.section(target))
    if not target.node.is_block or isinstance(target.node, ListItem | TableRow):
        hint = "name a heading, a table or a box"
        raise fault(f"`{reference}` is only part of a paragraph, a list or a table", hint=hint)
    return target, (target.node,)


def _whole_file(sources: Sequence[ChapterSource]) -> Content:
    first, *others = sources
    return (*with_title_notes(first), *(block for source in others for block in source.content))


def _part(blocks: Content, document: Document, only: SectionPart, reference: str) -> Node:
    kind, found = only.kind, list(_parts(blocks, document, only.kind))
    if not found:
        raise fault(f"`{reference}` has no {kind}", hint="remove `only`, or name another section")
    if only.number is None and len(found) == 1:
        return found[0]
    if only.number is None or only.number > len(found):
        hint = f"write `only: {kind} 1`" + f", or another up to {len(found)}" * (len(found) > 1)
        if only.number:
            raise fault(f"`{reference}` has no {kind} {only.number}", hint=hint)
        raise fault(f"`{reference}` has more than one {kind}", hint=hint)
    return found[only.number - 1]


def _parts(content: Content, document: Document, kind: PartKind) -> Iterator[Node]:
    """GM boxes are passed over, so that a number means the same part in every variant."""
    for node in content:
        if isinstance(node, str) or (isinstance(node, Callout) and node.is_for_gm):
            continue
        is_wanted = isinstance(node, {"table": TextTable, "box": Callout, "list": ItemList}[kind])
        if is_wanted or (kind == "table" and _is_table_tag(node, document)):
            yield node
        else:
            yield from _parts(node.children, document, kind)


def _is_table_tag(node: Node, document: Document) -> bool:
    call = document.call_of(node)
    return call is not None and call.name == "table"


def _without_caption(table: TextTable) -> TextTable:
    parts = (part for part in table.children if getattr(part, "tag", "") != "caption")
    return replace(table, children=tuple(parts))
