"""Obsidian's Fantasy Statblocks plug-in: a `statblock` fence of YAML, which may name a creature
that another note defines."""

from __future__ import annotations

import json
import re
from functools import cached_property
from itertools import pairwise
from typing import Any

from rulewright.diagnostics import BookError
from rulewright.document.dialects.creature import creature_markdown
from rulewright.document.dialects.creature_fields import Creature, is_hidden, with_changes
from rulewright.document.dialects.dialect import Dialect, Reading
from rulewright.document.dialects.stat_blocks import mark_as_monster, with_stat_blocks
from rulewright.document.markdown.attributes import set_attributes
from rulewright.document.markdown.blocks import COLONS, BlockParser, MarkdownBlock
from rulewright.document.markdown.raw_html import RawHtml
from rulewright.document.nodes import Content
from rulewright.sources.cache import key_of
from rulewright.sources.foreign_yaml import read_foreign_yaml

MAX_EXTENDED = 20
"""How many other creatures one may be built on."""
_RECALLS = ("monster", "creature", "extends")
_OPENING = re.compile(r"(?:```|~~~)\s*statblock")
_TOP_FENCE = re.compile(r"^(```++|~~~++)statblock *\n(.*?)(?:\n\1|\Z)", re.MULTILINE | re.DOTALL)
# The plug-in allows a value that starts with `[[a link]]`, or is a lone dash. YAML does not.
_NEEDS_QUOTES = re.compile(r"(?m)^( *(?:- )?[\w\"'-]+: +| *- )(!?\[\[[^\[\]\"\n]*\]\].*|- *)$")


class FantasyStatblocks(Dialect):
    @cached_property
    def _recalled_fields(self) -> str:
        text = self.file.text
        if not any(key in text for key in _RECALLS):
            return ""
        fences = [found[2] for found in _TOP_FENCE.finditer(text)]
        if len(fences) < len(_OPENING.findall(text)):
            # A fence in a list or a box cannot be read yet, so it may recall any creature.
            return repr(self.file.creatures())
        recalling = (typed for typed in fences if any(key in typed for key in _RECALLS))
        return repr([self._whole_or_none(typed) for typed in recalling])

    @property
    def cache_key(self) -> str:
        return key_of("statblocks", self._recalled_fields)

    def _whole_or_none(self, text: str) -> Creature | None:
        try:
            return self._whole(text, [])
        except BookError:
            return None

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        fences = [
            b for b in root.walk() if b.kind == "fence" and b.info.split()[1:] == ["statblock"]
        ]
        for fence in fences:
            self._replace(fence, reading)
        if not fences and self.file.fields.get("statblock", "").lower() == "true":
            hint = f"add a `statblock` fence with `monster: {self.file.fields.get('name', '')}`"
            reading.messages.warn("the creature in the front matter is not printed", 0, hint)

    def _replace(self, fence: MarkdownBlock, reading: Reading) -> None:
        messages = reading.messages
        missing: list[str] = []
        try:
            creature = self._whole("\n".join(fence.lines), missing)
        except BookError as error:
            problem, creature = error.diagnostics[0], {}
            line = fence.first + (problem.span.line if problem.span else 0)
            messages.error(problem.message, line, problem.hint)
        for name in missing:
            hint = "type its figures here, or in a note whose front matter has `statblock: true`"
            messages.warn(
                f"no note defines `{name}`, so its figures are left out", fence.first, hint
            )
        if not fence.closed:
            messages.error("this stat block is never closed", fence.first, "end it with ```")
        reading.discard(fence)
        content = _blocks(creature_markdown(creature), fence)
        if not content:
            fence.kind, fence.info, fence.lines = "wrapper", "div", []
        elif is_hidden(creature):
            monster = MarkdownBlock("", fence.first, fence.last)
            mark_as_monster(monster, "", content)
            fence.kind, fence.info, fence.lines, fence.children = "div", "gm", [], [monster]
            fence.closer = COLONS
        else:
            mark_as_monster(fence, "", content)

    def _whole(self, text: str, missing: list[str]) -> Creature:
        """With the fields of those that it recalls. Any that no note defines go into `missing`."""
        creatures, seen = [_fields(text)], set[str]()
        for creature in creatures:
            for name in _recalled(creature):
                if name not in seen and len(seen) < MAX_EXTENDED:
                    seen.add(name)
                    typed = self.file.creatures().get(name.casefold())
                    creatures.append(_fields(typed) if typed else {"name": name})
                    missing += [] if typed else [name]
        whole: Creature = {}
        for creature in reversed(creatures):
            whole = with_changes(whole, {k: v for k, v in creature.items() if k not in _RECALLS})
        return whole

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return with_stat_blocks(tree)


def _blocks(lines: list[str], fence: MarkdownBlock) -> list[MarkdownBlock]:
    """The Markdown that we wrote for a fence, as if it had been typed on the fence's lines."""
    root = BlockParser(lines, RawHtml.of("\n".join(lines))).parse()
    for block in root.walk():
        # An attribute list finds its block by their lines, which are about to change.
        for above, below in pairwise(block.children):
            if below.kind == "attributes":
                set_attributes(above.attributes, below.lines[0][2:-1])
        block.children = [child for child in block.children if child.kind != "attributes"]
        block.first = min(fence.first + block.first, fence.last)
        block.last = min(fence.first + block.last, fence.last)
    return root.children


def _fields(text: str) -> Creature:
    def quoted(found: re.Match[str]) -> str:
        return found[1] + json.dumps(found[2].strip(), ensure_ascii=False)

    return read_foreign_yaml(_NEEDS_QUOTES.sub(quoted, text), "this stat block")


def _recalled(creature: Creature) -> list[str]:
    values: list[Any] = [creature.get(key) for key in _RECALLS]
    names = (name for value in values for name in (value if isinstance(value, list) else [value]))
    return [name.strip("[]").rpartition("/")[2] for name in names if name and isinstance(name, str)]
