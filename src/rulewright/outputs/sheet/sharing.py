"""Completes a sheet's YAML before it is validated: included sections, and its own row's figures."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.diagnostics import Span, Text, fault
from rulewright.outputs.sheet.row_text import fill_from_row
from rulewright.project.load import Book
from rulewright.project.sheets import SheetSource
from rulewright.project.translation.documents import translated_document
from rulewright.rules.calculator import PLACEHOLDER
from rulewright.sources.yaml_text import Mapping, Node, Sequence, parse_yaml

KEY_NAME = "sheet"
"""What formulas call the row that a sheet was made for."""
MAX_INCLUDES = 200
_INCLUDE, _LET, _SECTIONS = Text("include"), Text("let"), Text("sections")


def completed_document(source: SheetSource, book: Book) -> Node:
    return _Completer(source, book).document()


class _Completer:
    def __init__(self, source: SheetSource, book: Book) -> None:
        self._source, self._book = source, book
        self._lets: dict[Text, Node] = {}
        self._includes = 0

    def document(self) -> Node:
        document = self._with_includes(self._filled(self._source.document), ())
        if not isinstance(document, Mapping) or not self._lets:
            return document
        own = document.get(_LET) or _mapping((), document.span)
        if isinstance(own, Mapping):
            shared = [pair for pair in self._lets.items() if pair[0] not in own]
            document[_LET] = _mapping([*shared, *own.items()], own.span)
        return document

    def _filled(self, node: Node) -> Node:
        """`node` with each `{{ }}` that names `sheet`, or gives a `count`, worked out."""
        if isinstance(node, Sequence):
            return _sequence(map(self._filled, node), node.span)
        if isinstance(node, Mapping):
            # The formulas of `shows` may name fields too, so they are compiled with the others.
            pairs = ((k, v if k == "shows" else self._filled(v)) for k, v in node.items())
            return _mapping(((k, self._counted(k, v)) for k, v in pairs), node.span)
        row = self._source.row
        return node if row is None else fill_from_row(node, KEY_NAME, row, self._book.rules, {})

    def _counted(self, key: Text, value: Node) -> Node:
        if key == "count" and isinstance(value, Text) and PLACEHOLDER.fullmatch(value):
            return value.with_value(self._book.rules.fill(value))
        return value

    def _with_includes(self, owner: Node, chain: tuple[str, ...]) -> Node:
        """A sheet or a section, with each `include` in its `sections` replaced."""
        if not isinstance(owner, Mapping) or not isinstance(own := owner.get(_SECTIONS), Sequence):
            return owner
        sections = [one for section in own for one in self._sections_for(section, chain)]
        return _mapping([*owner.items(), (_SECTIONS, _sequence(sections, own.span))], owner.span)

    def _sections_for(self, section: Node, chain: tuple[str, ...]) -> list[Node]:
        if not isinstance(section, Mapping) or _INCLUDE not in section:
            return [self._with_includes(section, chain)]
        name = section[_INCLUDE]
        if not isinstance(name, Text) or not name:
            raise fault("`include` takes one file's name", name.span, "give each file a section")
        included = self._read(name, chain)
        if len(section) == 1:
            return included
        if _SECTIONS in section:
            hint = "list `- include:` among the `sections`"
            raise fault("one section has `include` and `sections`", name.span, hint)
        others = [pair for pair in section.items() if pair[0] != _INCLUDE]
        return [_mapping([*others, (_SECTIONS, _sequence(included, name.span))], section.span)]

    def _read(self, name: Text, chain: tuple[str, ...]) -> list[Node]:
        path = self._book.location.path(name)
        self._includes += 1
        if path in chain:
            raise fault(f"`{name}` includes itself", name.span, "remove this `include`")
        if self._includes > MAX_INCLUDES:
            raise fault(f"a sheet may include up to {MAX_INCLUDES} files", name.span)
        document = parse_yaml(self._book.files.read_text(path, name.span))
        document = self._filled(translated_document(document, self._book.rules.wording, "sheet"))
        sections, lets = document, None
        if isinstance(document, Mapping):
            for key in (key for key in document if key not in (_LET, _SECTIONS)):
                hint = "it may have only `sections` and `let`"
                raise fault(f"an included file cannot have `{key}`", key.span, hint)
            sections, lets = document.get(_SECTIONS, document), document.get(_LET)
        if not isinstance(sections, Sequence) or not sections:
            raise fault(f"`{name}` has no sections", name.span, "list them under `sections` there")
        if lets:
            self._add_lets(lets)
        return [one for section in sections for one in self._sections_for(section, (*chain, path))]

    def _add_lets(self, lets: Node) -> None:
        if not isinstance(lets, Mapping):
            raise fault("`let` takes `name: formula` pairs", lets.span)
        for name, formula in lets.items():
            if self._lets.setdefault(name, formula) != formula:
                message = f"two included files give `{name}` different formulas"
                raise fault(message, name.span, "rename one of them")


def _mapping(pairs: Iterable[tuple[Text, Node]], span: Span) -> Mapping:
    mapping = Mapping(pairs)
    mapping.span = span
    return mapping


def _sequence(items: Iterable[Node], span: Span) -> Sequence:
    sequence = Sequence(items)
    sequence.span = span
    return sequence
