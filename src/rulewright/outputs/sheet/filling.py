"""Matches a ready-made character's entries to the sheet's fields, and calculates the rest."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulewright.diagnostics import Report, Span, Text, did_you_mean, fault
from rulewright.outputs.sheet.characters import Character
from rulewright.outputs.sheet.fields import Field, FieldGroup
from rulewright.outputs.sheet.formulas.steps import CHECK, PIP, TICKED, run_step
from rulewright.outputs.sheet.formulas.typed_numbers import parse_typed_number
from rulewright.outputs.sheet.sheet import Sheet
from rulewright.rules.formats import MINUS
from rulewright.rules.names import file_stem, fold, identifier, repeated
from rulewright.rules.numerals import is_dash, parse_number
from rulewright.rules.wording import Wording
from rulewright.sources.windows import is_device_name
from rulewright.sources.yaml_errors import QUOTE_IT
from rulewright.sources.yaml_text import Node

LONGEST_FILE_NAME = 50
_YES, _NO = ("yes", "y", "true", "on", "x", "✓", "✔"), ("no", "n", "false", "off")

Target = Field | FieldGroup


@dataclass(frozen=True)
class ExtraRows:
    """A character's rows that the sheet has no room for. They print on a continuation page."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    span: Span


@dataclass(frozen=True)
class FilledSheet:
    """One character's values, checked and calculated."""

    name: str
    values: Mapping[str, str]
    """By control name. A `lines` field has one value, with newlines between its lines."""
    spans: Mapping[str, Span]
    extra_rows: tuple[ExtraRows, ...]
    span: Span
    portraits: Mapping[str, Text] = dataclasses.field(default_factory=dict)
    """The names of its pictures' files, by field."""


@dataclass
class _Entered:
    """What has been read so far of one character."""

    values: dict[str, str] = dataclasses.field(default_factory=dict)
    spans: dict[str, Span] = dataclasses.field(default_factory=dict)
    stated: list[tuple[Field, Text]] = dataclasses.field(default_factory=list)
    """Values given for calculated fields, to check against the results."""
    extra_rows: list[tuple[Field, Sequence[Node]]] = dataclasses.field(default_factory=list)
    portraits: dict[str, Text] = dataclasses.field(default_factory=dict)


class SheetFiller:
    def __init__(self, sheet: Sheet, wording: Wording, report: Report) -> None:
        self._sheet, self._wording, self._report = sheet, wording, report
        self._decimal_mark = wording.decimal_mark
        groups = [group for owner in sheet.fields for group in owner.groups]
        fields = [f for f in sheet.every_field if f.controls or f.groups or f.kind == "portrait"]
        self._targets = _by_name(
            [(field.name, field.title, field) for field in fields]
            + [(group.prefix, "", group) for group in groups]
        )

    def is_field(self, name: str) -> bool:
        return self._target(name, self._targets) is not None

    def _target(self, name: str, targets: Mapping[str, Target]) -> Target | None:
        """In a translation, by the original's name. That may be a row's label and a column's."""
        words, printed = identifier(name).split("_"), self._wording.printed_name
        halves = (("_".join(words[:n]), "_".join(words[n:])) for n in range(len(words)))
        spellings = [name, *(f"{printed(first)} {printed(last)}" for first, last in halves)]
        return next(filter(None, map(targets.get, map(identifier, spellings))), None)

    def fill(self, character: Character) -> FilledSheet:
        entries = _Entered()
        self._enter_pairs(character.entries, self._targets, entries)
        values = self._calculate(entries)
        extra_rows = []
        for owner, rows in entries.extra_rows:
            with self._report.collecting():
                extra_rows.append(self._extra_rows(owner, rows, entries))
        lines = [f.name for f in self._sheet.fields if f.kind in ("line", "choice") and not f.range]
        name = next(filter(None, map(entries.values.get, ["name", *lines])), "")
        return FilledSheet(
            name, values, entries.spans, tuple(extra_rows), character.span, entries.portraits
        )

    def _enter_pairs(
        self, pairs: Sequence[tuple[Text, Node]], targets: Mapping[str, Target], into: _Entered
    ) -> None:
        for name, node in pairs:
            with self._report.collecting():
                if (target := self._target(name, targets)) is None:
                    hint = did_you_mean(identifier(name), targets)
                    raise fault(f"the sheet has no field `{name}` here", name.span, hint)
                self._enter(target, node, into)

    def _enter(self, target: Target, node: Node, into: _Entered) -> None:
        if node == "":
            return
        if isinstance(target, FieldGroup):
            self._enter_group(target, node, into)
        elif target.kind == "card":
            self._enter_group(target.groups[0], node, into)
        elif target.groups and isinstance(node, dict):
            groups = _by_name([(group.prefix, group.label, group) for group in target.groups])
            self._enter_pairs(list(node.items()), groups, into)
        elif target.groups:
            rows = _items(node)
            for group, row in zip(target.groups, rows, strict=False):
                with self._report.collecting():
                    self._enter(group, row, into)
            if rest := rows[len(target.groups) :]:
                into.extra_rows.append((target, rest))
        else:
            self._enter_field(target, node, into)

    def _enter_group(self, group: FieldGroup, node: Node, into: _Entered) -> None:
        """Fill a card or row. One value is for its first field, and a list for each in order."""
        if isinstance(node, dict):
            fields = _by_name([(field.short_name, field.label, field) for field in group.fields])
            self._enter_pairs(list(node.items()), fields, into)
            return
        inputs = [field for field in group.fields if not field.is_calculated] or list(group.fields)
        items = node if isinstance(node, list) else [node]
        if len(items) > len(inputs):
            hint = "it takes " + ", ".join(f"`{field.short_name}`" for field in inputs)
            raise fault("there is no field left for this", items[len(inputs)].span, hint)
        for field, item in zip(inputs, items, strict=False):
            self._enter(field, item, into)

    def _enter_field(self, field: Field, node: Node, into: _Entered) -> None:
        if field.name in into.spans:
            self._report.add(repeated(f"`{field.name}`", into.spans[field.name], node.span))
        into.spans[field.name] = node.span
        if field.kind in ("lines", "notes"):
            items = node if isinstance(node, list) else [node]
            into.values[field.name] = "\n".join(
                self._words(item, field).strip("\n") for item in items
            )
        elif field.kind == "portrait":
            into.portraits[field.name] = _text(node, field)
        elif field.is_calculated:
            into.stated.append((field, self._value(node, field)))
        elif field.has_ticks:
            ticked = field.controls[: _tick_count(_text(node, field), field)]
            into.values |= dict.fromkeys(ticked, TICKED)
        else:
            read = self._value if field.choices or field.range else self._words
            into.values[field.name] = self._normalised(read(node, field), field)

    def _words(self, node: Node, field: Field) -> Text:
        text = _text(node, field)
        self._wording.ask(text, "characters")
        return text.with_value(self._wording.printed(text, "characters"))

    def _value(self, node: Node, field: Field) -> Text:
        """A character is written for the original, and a translation prints its own words."""
        text = _text(node, field)
        labels = (
            c.label for c in field.choices if c.name != c.label and fold(c.name) == fold(text)
        )
        return text.with_value(next(labels, None) or self._wording.printed(text))

    def _normalised(self, text: Text, field: Field) -> str:
        """The text to show in a field: a choice in the sheet's spelling, or a checked number."""
        words = " ".join(text.split())
        number = parse_number(words, self._decimal_mark)
        if field.choices:
            for same in (
                lambda label: label == words,
                lambda label: fold(label) == fold(words),
                lambda label: (
                    number is not None and parse_number(label, self._decimal_mark) == number
                ),
            ):
                if found := [choice.label for choice in field.choices if same(choice.label)]:
                    return found[0]
            if not field.other:
                hint = did_you_mean(words, [choice.label for choice in field.choices])
                raise fault(f"`{words}` is not a choice of `{field.name}`", text.span, hint)
        elif field.range:
            if is_dash(words):
                return ""
            return self._number(text.with_value(words), field)
        return words

    def _number(self, text: Text, field: Field) -> str:
        step = field.number_step(self._decimal_mark)
        if not (count := run_step(step, {field.name: text})):
            kind = "a whole number" if field.parts == 1 else f"a multiple of 1/{field.parts}"
            message = f"`{field.name}` takes {kind} from {step.low} to {step.high}, not `{text}`"
            raise fault(message, text.span)
        # A spreadsheet may save 4 as `4.0`.
        is_padded = field.parts == 1 and self._decimal_mark in text
        return (count if is_padded else text).replace("-", MINUS)

    def _calculate(self, entries: _Entered) -> dict[str, str]:
        """Run the plan, and report each stated value that differs from its result."""
        values = self._sheet.plan.calculate(entries.values)
        for field, stated in entries.stated:
            if field.has_ticks:
                marks = [values.get(name, "") for name in field.controls]
                actual = str(sum(map(bool, marks))) if marks[-1] in ("", CHECK, PIP) else marks[-1]
                with self._report.collecting():
                    stated = stated.with_value(str(_tick_count(stated, field)))
            else:
                actual = values.get(field.name, "")
            if not self._agree(stated, actual):
                outcome = f"`{actual}`" if actual else "nothing"
                message = f"`{field.name}` is calculated, and comes to {outcome}, not `{stated}`"
                self._report.error(message, stated.span, "leave it out, or check what it needs")
        return values

    def _agree(self, stated: str, actual: str) -> bool:
        number = parse_number(stated, self._decimal_mark)
        actual_number = parse_number(actual.removesuffix("d"), self._decimal_mark)
        return fold(stated) == fold(actual) or (number is not None and number == actual_number)

    def _extra_rows(self, owner: Field, rows: Sequence[Node], entries: _Entered) -> ExtraRows:
        """Calculate each extra row as if it were the last row.

        Refused if that would be wrong: if a total needs every row, or a formula uses `row`.
        """
        last, plan = owner.groups[-1], self._sheet.plan
        own = {name for field in last.fields for name in field.controls}
        others = [n for f in self._sheet.every_field for n in f.controls if n in plan.steps]
        is_totalled = own & {*plan.inputs_of(name for name in others if name not in own)}
        formulas = " ".join(f"{field.value} {field.shows}" for field in last.fields)
        if not last.is_counted or is_totalled or re.search(r"\brow\b", formulas):
            why = ", and calculates with all of them" if last.is_counted else ""
            message = f"the sheet has {len(owner.groups)} rows of `{owner.name}`{why}"
            raise fault(message, rows[0].span, "give the sheet more, or drop this one")
        printed = []
        for row in rows:
            extra = _Entered({k: v for k, v in entries.values.items() if k not in own})
            self._enter(last, row, extra)
            values = self._calculate(extra)
            printed.append(tuple(_cell_text(field, values) for field in last.fields))
        headings = tuple(field.label for field in last.fields)
        return ExtraRows(owner.title, headings, tuple(printed), rows[0].span)


def file_stems(characters: Sequence[FilledSheet]) -> Iterator[str]:
    """A file name for each character, unique and allowed on every file system."""
    taken: set[str] = set()
    for character in characters:
        stem = base = file_stem(character.name, LONGEST_FILE_NAME) or "character"
        number = 1
        while stem in taken or is_device_name(stem):
            number += 1
            stem = f"{base}-{number}"
        taken.add(stem)
        yield stem


def _by_name(targets: Sequence[tuple[str, str, Target]]) -> dict[str, Target]:
    """Index (name, label, target) triples by name, and also by label where that is unique."""
    labels = [identifier(label) for _, label, _ in targets]
    by_label = {
        label: target
        for label, (_, _, target) in zip(labels, targets, strict=True)
        if label and labels.count(label) == 1
    }
    return by_label | {identifier(name): target for name, _, target in reversed(targets)}


def _items(node: Node) -> Sequence[Node]:
    if isinstance(node, Text):
        return [node.with_value(line) for line in node.splitlines()]
    return list(node)


def _text(node: Node, field: Field) -> Text:
    if isinstance(node, Text):
        return node
    what = "a list" if isinstance(node, list) else "`key: value` pairs"
    raise fault(f"`{field.name}` takes text here, not {what}", node.span, QUOTE_IT)


def _tick_count(text: Text, field: Field) -> int:
    word, most = text.strip().casefold(), len(field.controls)
    is_no = word in _NO or is_dash(word)
    number = 1 if word in _YES else 0 if is_no else parse_typed_number(word, ".")
    if number is None or number not in range(most + 1):
        wanted = "`yes` or `no`" if field.kind == "tick" else f"a number from 0 to {most}"
        raise fault(f"`{field.name}` takes {wanted}, not `{text}`", text.span)
    return int(number)


def _cell_text(field: Field, values: Mapping[str, str]) -> str:
    if field.has_ticks:
        boxes = {"": "☐", TICKED: "☑", CHECK: "☑", PIP: "☑"}
        marks = [values.get(name, "") for name in field.controls]
        return "".join(boxes.get(mark, mark) for mark in marks)
    return values.get(field.name, "")
