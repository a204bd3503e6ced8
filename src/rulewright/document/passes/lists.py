"""The pass that gathers what a book's contents, list of tables and index point at."""

from __future__ import annotations

from dataclasses import dataclass, field

from rulewright.document.manuscript import Anchor
from rulewright.document.nodes import Content, Drawn, Heading, Term, TextTable, plain_text, walk


@dataclass(frozen=True)
class Listed:
    headings: list[Anchor] = field(default_factory=list)
    tables: list[Anchor] = field(default_factory=list)
    terms: list[Anchor] = field(default_factory=list)


def listed_in(content: Content) -> Listed:
    """`content` has been resolved, so whatever has an id is printed there and not a copy."""
    listed = Listed()
    for node in (node for node in walk(content) if "id" in node.attributes):
        match node:
            case Heading():
                listed.headings.append(Anchor(node.id, plain_text(node.children), node.level))
            case TextTable() if node.caption:
                listed.tables.append(Anchor(node.id, plain_text(node.caption)))
            case Term():
                listed.terms.extend(Anchor(node.id, entry) for entry in node.entries)
            case Drawn():
                listed.tables.extend([Anchor(node.id, node.listed_title)] * bool(node.listed_title))
                listed.terms.extend(Anchor(*entry) for entry in node.entries)
    return listed
