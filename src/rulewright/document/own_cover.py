"""The covers of a book that is one file, and has them typed among its pages, as a brew does."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.document.nodes import (
    Content,
    Heading,
    Node,
    Paragraph,
    Picture,
    plain_text,
    with_attributes,
)

ON_COVER = "data-cover"
"""An attribute of each of their blocks: `front` or `back`."""


@dataclass(frozen=True)
class OwnCover:
    title: str = ""
    subtitle: Content = ()
    art: Picture | None = None
    credits: Content = ()
    """What else was on the front, for the page behind it."""
    back: Content = ()
    back_art: Picture | None = None


def split_cover(tree: Content) -> tuple[OwnCover, Content]:
    """The covers, and the blocks that are left. A file that is all cover keeps it as text."""
    sides: dict[str | None, list[Node]] = {"front": [], "back": [], None: []}
    for block in (block for block in tree if isinstance(block, Node)):
        side = block.attributes.get(ON_COVER)
        sides[side].append(with_attributes(block, {ON_COVER: None, "id": None}) if side else block)
    if not sides[None] or len(sides[None]) == len(tree):
        return OwnCover(), tree
    front, back = ([b for b in sides[side] if _prints(b)] for side in ("front", "back"))
    art, back_art = _take_art(front), _take_art(back)
    title = next((block for block in front if isinstance(block, Heading)), None)
    rest = [_as_text(block) for block in front if block is not title]
    first = next((n for n, block in enumerate(rest) if isinstance(block, Paragraph)), None)
    subtitle = () if first is None else rest.pop(first).children
    words = plain_text([title]) if title else ""
    cover = OwnCover(words, subtitle, art, tuple(rest), tuple(map(_as_text, back)), back_art)
    return cover, tuple(sides[None])


def _prints(block: Node) -> bool:
    return bool(block.children) or isinstance(block, Picture)


def _take_art(blocks: list[Node]) -> Picture | None:
    """The first picture that spans the page. Its credit stays."""
    art = next(
        (b for b in blocks if isinstance(b, Picture) and not {"top", "foot"}.isdisjoint(b.classes)),
        None,
    )
    if art:
        blocks.remove(art)
        blocks += [Paragraph(art.children, span=art.span)] if art.children else []
    return art


def _as_text(block: Node) -> Node:
    return Paragraph(block.children, span=block.span) if isinstance(block, Heading) else block
