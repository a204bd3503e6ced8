"""Obsidian's Fantasy Statblocks plug-in: a `statblock` fence of YAML, which may name a creature
that another note defines."""

from __future__ import annotations

import re
from typing import Any

from rulewright.diagnostics import BookError
from rulewright.document.dialects.creature import Creature, creature_markdown, with_changes
from rulewright.document.dialects.dialect import Dialect, Reading, wrapper
from rulewright.document.dialects.stat_blocks import MONSTER, with_stat_blocks
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock
from rulewright.document.markdown.raw_html import RawHtml
from rulewright.document.nodes import Content
from rulewright.sources.foreign_yaml import read_foreign_yaml

MAX_EXTENDED = 20
"""How many other creatures one may be built on."""
_RECALLS = ("monster", "creature", "extends")
_RECALL = re.compile(rf"^[ >]*[\"']?(?:{'|'.join(_RECALLS)})[\"']?:", re.MULTILINE)
_FENCE = re.compile(r"^[ >]*(```+|~~~+) ?statblock *\n(.*?)\n[ >]*\1", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"^(\s*[\w\"'-]+: *|\s*- )(!?\[\[[^\[\]\"\n]*\]\][^\"\n]*)$", re.MULTILINE)


class FantasyStatblocks(Dialect):
    @property
    def cache_key(self) -> str:
        fences = (found[2] for found in _FENCE.finditer(self.file.text))
        typed = (re.sub(r"(?m)^(?:> ?)+", "", fence) for fence in fences if _RECALL.search(fence))
        return repr([self._whole_or_none(text) for text in typed])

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
            lines = creature_markdown(self._whole("\n".join(fence.lines), missing))
        except BookError as error:
            problem, lines = error.diagnostics[0], []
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
        inside = BlockParser(lines, RawHtml.of("\n".join(lines))).parse()
        for block in inside.walk():
            block.first, block.last = (
                min(fence.first + n, fence.last) for n in (block.first, block.last)
            )
        monster = wrapper("div", fence, classes=MONSTER)
        fence.kind, fence.info, fence.lines = monster.kind, monster.info, []
        fence.attributes |= monster.attributes if lines else {}
        fence.children = inside.children

    def _whole(self, text: str, missing: list[str]) -> Creature:
        """With the fields of those that it recalls. Any that no note defines go into `missing`."""
        creatures, seen = [_fields(text)], set[str]()
        for creature in creatures:
            for name in _recalled(creature):
                if name not in seen and len(seen) < MAX_EXTENDED:
                    seen.add(name)
                    typed = self.file.creature(name)
                    creatures.append(_fields(typed) if typed else {"name": name})
                    missing += [] if typed else [name]
        whole: Creature = {}
        for creature in reversed(creatures):
            whole = with_changes(whole, {k: v for k, v in creature.items() if k not in _RECALLS})
        return whole

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return with_stat_blocks(tree)


def _fields(text: str) -> Creature:
    # The plug-in allows a bare `[[link]]`, which YAML would read as a list in a list.
    return read_foreign_yaml(_LINK.sub(r'\1"\2"', text), "this stat block")


def _recalled(creature: Creature) -> list[str]:
    values: list[Any] = [creature.get(key) for key in _RECALLS]
    names = (name for value in values for name in (value if isinstance(value, list) else [value]))
    return [name.strip("[]").rpartition("/")[2] for name in names if name and isinstance(name, str)]
