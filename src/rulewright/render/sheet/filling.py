"""Matches a ready-made character's entries to the sheet's fields, and calculates the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rulewright.book.characters import Character
from rulewright.diagnostics import Report, Span, Text, did_you_mean, fault
from rulewright.render.sheet.fields import Field, Group
from rulewright.render.sheet.sheet import Sheet
from rulewright.render.sheet.steps import CHECK, PIP, TICKED, run
from rulewright.render.sheet.typed_numbers import read_typed
from rulewright.rules.formats import MINUS
from rulewright.rules.names import fold, identifier, repeated
from rulewright.rules.numerals import is_dash, parse_number
from rulewright.sources.yaml_text import Node

_YES, _NO = ("yes", "y", "true", "on", "x", "✓", "✔"), ("no", "n", "false", "off")

Target = Field | Group


@dataclass(frozen=True)
class Surplus:
    """Rows that the sheet has no room for."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    span: Span


@dataclass(frozen=True)
class Filled:
    name: str
    values: Mapping[str, str]
    """By control. All of a `lines` field is under its name, a line of text to a line."""
    spans: Mapping[str, Span]
    surplus: tuple[Surplus, ...]
    span: Span


@dataclass
class _Entries:
    values: dict[str, str] = field(default_factory=dict)
    spans: dict[str, Span] = field(default_factory=dict)
    stated: list[tuple[Field, Text]] = field(default_factory=list)
    """Values given for calculated fields."""
    surplus: list[tuple[Field, Sequence[Node]]] = field(default_factory=list)


class Filler:
    def __init__(self, sheet: Sheet, decimal_mark: str, report: Report) -> None:
        self._sheet, self._decimal_mark, self._report = sheet, decimal_mark, report
        groups = [group for owner in sheet.fields for group in owner.groups]
        self._targets = _by_name(
            [(one.name, one.title, one) for one in sheet.every_field if one.controls or one.groups]
            + [(group.prefix, "", group) for group in groups]
        )

    def is_field(self, name: str) -> bool:
        return identifier(name) in self._targets

    def fill(self, character: Character) -> Filled:
        entries = _Entries()
        self._pairs(character.entries, self._targets, entries)
        values = self._calculated(entries)
        surplus = []
        for owner, rows in entries.surplus:
            with self._report.collecting():
                surplus.append(self._surplus(owner, rows, entries))
        lines = [f.name for f in self._sheet.fields if f.kind in ("line", "choice") and not f.range]
        name = next(filter(None, map(entries.values.get, ["name", *lines])), "")
        return Filled(name, values, entries.spans, tuple(surplus), character.span)

    def _pairs(
        self, pairs: Sequence[tuple[Text, Node]], targets: Mapping[str, Target], into: _Entries
    ) -> None:
        for name, node in pairs:
            with self._report.collecting():
                if (target := targets.get(identifier(name))) is None:
                    hint = did_you_mean(identifier(name), targets)
                    raise fault(f"the sheet has no field `{name}` here", name.span, hint)
                self._enter(target, node, into)

    def _enter(self, target: Target, node: Node, into: _Entries) -> None:
        if node == "":
            return
        if isinstance(target, Group):
            self._group(target, node, into)
        elif target.kind == "card":
            self._group(target.groups[0], node, into)
        elif target.groups and isinstance(node, dict):
            groups = _by_name([(group.prefix, group.label, group) for group in target.groups])
            self._pairs(list(node.items()), groups, into)
        elif target.groups:
            rows = _items(node)
            for group, row in zip(target.groups, rows, strict=False):
                with self._report.collecting():
                    self._enter(group, row, into)
            if rest := rows[len(target.groups) :]:
                into.surplus.append((target, rest))
        else:
            self._field(target, node, into)

    def _group(self, group: Group, node: Node, into: _Entries) -> None:
        """A lone value is for its first field, and a list for its fields in order."""
        if isinstance(node, dict):
            fields = _by_name([(one.short_name, one.label, one) for one in group.fields])
            self._pairs(list(node.items()), fields, into)
            return
        typed = [one for one in group.fields if not one.is_calculated] or list(group.fields)
        items = node if isinstance(node, list) else [node]
        if len(items) > len(typed):
            hint = "it takes " + ", ".join(f"`{one.short_name}`" for one in typed)
            raise fault("there is no field left for this", items[len(typed)].span, hint)
        for one, item in zip(typed, items, strict=False):
            self._enter(one, item, into)

    def _field(self, one: Field, node: Node, into: _Entries) -> None:
        if one.name in into.spans:
            self._report.add(repeated(f"`{one.name}`", into.spans[one.name], node.span))
        into.spans[one.name] = node.span
        if one.kind in ("lines", "notes"):
            items = node if isinstance(node, list) else [node]
            into.values[one.name] = "\n".join(_text(item, one).strip("\n") for item in items)
        elif one.is_calculated:
            into.stated.append((one, _text(node, one)))
        elif one.kind in ("tick", "track", "pips"):
            ticked = one.controls[: _ticks(_text(node, one), one)]
            into.values |= dict.fromkeys(ticked, TICKED)
        else:
            into.values[one.name] = self._words(_text(node, one), one)

    def _words(self, text: Text, one: Field) -> str:
        words = " ".join(text.split())
        number = parse_number(words, self._decimal_mark)
        if one.choices:
            for same in (
                lambda label: label == words,
                lambda label: fold(label) == fold(words),
                lambda label: (
                    number is not None and parse_number(label, self._decimal_mark) == number
                ),
            ):
                if found := [choice.label for choice in one.choices if same(choice.label)]:
                    return found[0]
            if not one.other:
                hint = did_you_mean(words, [choice.label for choice in one.choices])
                raise fault(f"`{words}` is not a choice of `{one.name}`", text.span, hint)
        elif one.range:
            if is_dash(words):
                return ""
            return self._number(Text(words, text.source, text.line, text.column), one)
        return words

    def _number(self, text: Text, one: Field) -> str:
        typed = one.typed(self._decimal_mark)
        if not (count := run(typed, {one.name: text})):
            kind = "a whole number" if one.parts == 1 else f"a multiple of 1/{one.parts}"
            message = f"`{one.name}` takes {kind} from {typed.low} to {typed.high}, not `{text}`"
            raise fault(message, text.span)
        # A spreadsheet may save 4 as `4.0`.
        is_padded = one.parts == 1 and self._decimal_mark in text
        return (count if is_padded else text).replace("-", MINUS)

    def _calculated(self, entries: _Entries) -> dict[str, str]:
        values = self._sheet.plan.calculate(entries.values)
        for one, stated in entries.stated:
            if one.kind in ("tick", "track", "pips"):
                marks = [values.get(name, "") for name in one.controls]
                actual = str(sum(map(bool, marks))) if marks[-1] in ("", CHECK, PIP) else marks[-1]
                with self._report.collecting():
                    stated = Text(
                        str(_ticks(stated, one)), stated.source, stated.line, stated.column
                    )
            else:
                actual = values.get(one.name, "")
            if not self._agree(stated, actual):
                outcome = f"`{actual}`" if actual else "nothing"
                message = f"`{one.name}` is calculated, and comes to {outcome}, not `{stated}`"
                self._report.error(message, stated.span, "leave it out, or check what it needs")
        return values

    def _agree(self, stated: str, actual: str) -> bool:
        number = parse_number(stated, self._decimal_mark)
        figure = parse_number(actual.removesuffix("d"), self._decimal_mark)
        return fold(stated) == fold(actual) or (number is not None and number == figure)

    def _surplus(self, owner: Field, rows: Sequence[Node], entries: _Entries) -> Surplus:
        """Each is calculated in the last row's place, if no other figure would miss it."""
        last, plan = owner.groups[-1], self._sheet.plan
        own = {name for one in last.fields for name in one.controls}
        others = [n for f in self._sheet.every_field for n in f.controls if n in plan.steps]
        is_totalled = own & {*plan.entries_behind(name for name in others if name not in own)}
        formulas = " ".join(f"{one.value} {one.shows}" for one in last.fields)
        if not last.is_counted or is_totalled or re.search(r"\brow\b", formulas):
            why = ", and calculates with all of them" if last.is_counted else ""
            message = f"the sheet has {len(owner.groups)} rows of `{owner.name}`{why}"
            raise fault(message, rows[0].span, "give it more in sheet.yaml, or drop this one")
        printed = []
        for row in rows:
            extra = _Entries({k: v for k, v in entries.values.items() if k not in own})
            self._enter(last, row, extra)
            values = self._calculated(extra)
            printed.append(tuple(_cell(one, values) for one in last.fields))
        headings = tuple(one.label for one in last.fields)
        return Surplus(owner.title, headings, tuple(printed), rows[0].span)


def file_stems(characters: Sequence[Filled]) -> Iterator[str]:
    """A name for each one's file, unlike the others' on any file system."""
    taken: set[str] = set()
    for character in characters:
        stem = base = identifier(character.name).replace("_", "-")[:50] or "character"
        number = 1
        while stem in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9]", stem):
            number += 1
            stem = f"{base}-{number}"
        taken.add(stem)
        yield stem


def _by_name(targets: Sequence[tuple[str, str, Target]]) -> dict[str, Target]:
    """By name, and by label where that is no other's."""
    labels = [identifier(label) for _, label, _ in targets]
    by_label = {
        label: target
        for label, (_, _, target) in zip(labels, targets, strict=True)
        if label and labels.count(label) == 1
    }
    return by_label | {identifier(name): target for name, _, target in reversed(targets)}


def _items(node: Node) -> Sequence[Node]:
    if isinstance(node, Text):
        return [Text(line, node.source, node.line, node.column) for line in node.splitlines()]
    return list(node)


def _text(node: Node, one: Field) -> Text:
    if isinstance(node, Text):
        return node
    hint = "if this is text, put all of it in quotes"
    what = "a list" if isinstance(node, list) else "`key: value` pairs"
    raise fault(f"`{one.name}` takes text here, not {what}", node.span, hint)


def _ticks(text: Text, one: Field) -> int:
    word, most = text.strip().casefold(), len(one.controls)
    number = 1 if word in _YES else 0 if word in _NO or is_dash(word) else read_typed(word, ".")
    if number is None or number not in range(most + 1):
        wanted = "`yes` or `no`" if one.kind == "tick" else f"a number from 0 to {most}"
        raise fault(f"`{one.name}` takes {wanted}, not `{text}`", text.span)
    return int(number)


def _cell(one: Field, values: Mapping[str, str]) -> str:
    if one.kind in ("tick", "track", "pips"):
        boxes = {"": "☐", TICKED: "☑", CHECK: "☑", PIP: "☑"}
        marks = [values.get(name, "") for name in one.controls]
        return "".join(boxes.get(mark, mark) for mark in marks)
    return values.get(one.name, "")
